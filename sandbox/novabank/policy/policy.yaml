# NovaBank's transfer rules. Each "section" is a numbered heading in the documents, which answers cite and quote.
# `countersign check` reports any figure on which the two disagree.
bank: NovaBank
version: "2026.3"
time_zone: America/New_York
time_zone_names: [ET, Eastern, Eastern Time, EST, EDT]
currency: USD
home_country: US
holidays:
  federal_reserve: true
documents: [transfers.md]

# Where the documents state the rules that belong to no one rail or tier.
sections:
  reach: "1.5"
  funds: "1.5"
  business_days: "1.5"
  usage: "2.4"
  ceilings: "2.5"
  screening: "3.4"

# Lowest first. The IDs are those that core banking uses.
tiers:
  - id: basic
    name: Basic
    section: "2.1"
  - id: verified
    name: Verified
    section: "2.2"
  - id: premium
    name: Premium
    section: "2.3"

# Under "fees", the first line that matches a transfer sets its price.
rails:
  - id: standard_ach
    name: standard ACH
    aliases: [regular ACH, normal ACH, standard transfer, regular transfer]
    family: ACH
    section: "1.1"
    reach: domestic
    fees:
      - fee: free
    maximum: $20,000
    cutoff: 5:00 PM
    arrives: 1 to 3 business days
    cancellation: until_cutoff

  - id: instant_ach
    name: instant ACH
    aliases: [instant transfer, instant payment, instant]
    family: ACH
    section: "1.2"
    reach: domestic
    fees:
      - fee: 1.5%
        min: $0.50
        max: $15
    maximum: $5,000
    cutoff: none
    arrives: within 30 minutes
    cancellation: never

  - id: domestic_wire
    name: domestic wire
    aliases: [US wire, local wire]
    family: wire
    section: "1.3"
    reach: domestic
    fees:
      - tiers: [premium]
        fee: free
      - fee: $25
    cutoff: 4:00 PM
    arrives: same business day
    cancellation: never

  - id: international_wire
    name: international wire
    aliases: [international transfer, international payment, overseas wire, foreign wire, intl wire, SWIFT]
    family: wire
    section: "1.4"
    reach: international
    tiers: [verified, premium]
    fees:
      - tiers: [premium]
        fee: $20
      - fee: $35
    minimum: $100
    cutoff: 3:00 PM
    arrives: 2 to 5 business days
    cancellation: within_window

limits:
  - id: daily
    name: daily limit
    per: day
    amount:
      basic: $2,500
      verified: $25,000
      premium: $100,000

  - id: monthly_wire
    name: monthly wire limit
    per: month
    rails: [domestic_wire, international_wire]
    amount:
      basic: $5,000
      verified: $100,000
      premium: $500,000
    ceiling:
      verified: $250,000
      premium: $1,000,000

  - id: daily_count
    name: daily transfer count
    per: day
    count:
      basic: 5
      verified: 10
      premium: 25

# A country that is not listed is served.
destinations:
  - section: "3.1"
    treatment: sanctioned
    places: [Cuba, Iran, North Korea, Crimea, Donetsk, Luhansk]
  - section: "3.2"
    treatment: not_served
    places: [Afghanistan, Belarus, Myanmar, Russia, Syria]
  - section: "3.3"
    treatment: enhanced_review
    places: [Nigeria, Pakistan, Venezuela]
    maximum: $7,500
    delay: up to 3 business days

# Figures that the documents state and no quote computes.
terms:
  - kind: exchange_margin
    name: exchange margin
    section: "1.6"
    rails: [international_wire]
    percent: 1%
  - kind: limit_review_time
    name: limit review
    section: "2.5"
    period: up to 2 business days
  - kind: verification_time
    name: identity check
    section: "2.6"
    period: 1 business day
  - kind: screening_delay
    name: sanctions screening
    section: "3.4"
    rails: [international_wire]
    period: 1 to 2 business days
  - kind: cancel_window
    name: cancellation window
    section: "4.1"
    rails: [international_wire]
    period: within 30 minutes
  - kind: recall_fee
    name: wire recall
    section: "4.3"
    rails: [domestic_wire, international_wire]
    amount: $30
  - kind: trace_fee
    name: wire trace
    section: "4.3"
    rails: [domestic_wire, international_wire]
    amount: $12
  - kind: receiving_fee
    name: incoming ACH or domestic wire
    section: "4.4"
    rails: [standard_ach, instant_ach, domestic_wire]
    amount: $0
  - kind: receiving_fee
    name: incoming international wire
    section: "4.4"
    rails: [international_wire]
    amount: $10
  - kind: return_fee
    name: returned ACH
    section: "4.5"
    rails: [standard_ach, instant_ach]
    amount: $0
  - kind: return_time
    name: returned ACH
    section: "4.5"
    rails: [standard_ach, instant_ach]
    period: within 2 business days
  - kind: report_window
    name: ACH error report
    section: "5.2"
    rails: [standard_ach, instant_ach]
    period: within 60 days
  - kind: investigation_time
    name: error investigation
    section: "5.2"
    rails: [standard_ach, instant_ach]
    period: within 10 business days
  - kind: report_window
    name: international wire problem report
    section: "5.3"
    rails: [international_wire]
    period: within 180 days
