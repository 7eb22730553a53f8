# Rewordings that banks may have made of the released templates.
customer:
  send_total: Including the fee, the total amounts to {total}.
  against_limit_left: That would exceed your {limit}, as you only have {left} remaining[ {window}].
  against_tier: A {rail} isn't available on the {tier} tier.
  balance: Our system shows that your available balance is {available}.
  balance_and_current: You have {available} available to spend, and your current balance sits at {current}.
  transfer_completed: "{transfer} has gone through successfully."
  transfer_in_review: "{transfer} is being reviewed by our compliance team."
  ticket_joined: Your ticket {ticket} is in good hands with a specialist.
  needs_specialist: That's outside my area, I'm afraid.
  sorry: I'm terribly sorry for the disruption.
  ask_transfer: Which transfer are you referring to?
  greeting: Welcome back to {bank}! What can I do for you today?
  anything_else: Can I lend a hand with anything else?
  limit_used: You have sent {used} toward your {limit}[ {window}].
  limit_ceiling: A specialist can raise your {limit} to as much as {ceiling}.
  rail_maximum: The per-transfer limit for a {rail} is {maximum}.
  against_account_age: Your account must be at least {age} old for a {rail}.
  hold: "{amount} is on hold[ for a {kind}][ until {date}]."
