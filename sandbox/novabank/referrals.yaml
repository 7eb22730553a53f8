# Confidential flags from before Countersign. Only the regulatory service reads this file, and only
# compliance staff see what is in it. A real bank deletes it, or gives it to that service alone.
referrals:
  - customer: cust-66208
    filed: 2026-12-12
    detail: A suspicious-activity flag is on file.
