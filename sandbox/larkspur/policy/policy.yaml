# A credit union whose rules use banded fees, channels, allowances, rolling windows and account ages.
bank: Larkspur Credit Union
version: "2026-A"
effective: 2026-01-01
time_zone: America/Los_Angeles
time_zone_names: [PT, Pacific, Pacific Time, PST, PDT]
currency: USD
home_country: US
holidays:
  federal_reserve: true
  also_closed: [2026-11-27, 2026-12-24, 2027-11-26, 2027-12-24]
# The first is assumed when a member names none.
channels: [online, phone, branch]
documents: [sending.md, member-help.md]

sections:
  reach: "1.7"
  funds: "1.7"
  business_days: "1.7"
  usage: "2.5"
  ceilings: "2.6"
  screening: "3.4"

tiers:
  - id: member
    name: Everyday
    section: "2.1"
  - id: plus
    name: Plus
    aliases: [Larkspur Plus]
    section: "2.2"
  - id: business
    name: Business
    section: "2.3"

rails:
  - id: member_transfer
    name: member transfer
    aliases: [member-to-member transfer, internal transfer]
    section: "1.1"
    reach: domestic
    named_only: true
    fees:
      - fee: free
    cutoff: none
    arrives: within 5 minutes
    cancellation: never

  - id: ach
    name: regular ACH
    aliases: [standard ACH, normal ACH]
    family: ACH
    section: "1.2"
    reach: domestic
    fees:
      - channels: [phone, branch]
        fee: $3
      - fee: free
    cutoff: 2:30 PM
    arrives: 1 to 2 business days
    cancellation: until_cutoff

  - id: same_day_ach
    name: same-day ACH
    aliases: [same day ACH, express ACH]
    family: ACH
    section: "1.3"
    reach: domestic
    fees:
      - tiers: [plus, business]
        fee: $4
        free_per_month: 5
      - fee: $6
        free_per_month: 2
    maximum: $25,000
    cutoff: 10:30 AM
    arrives: same business day
    cancellation: until_cutoff

  - id: fednow
    name: FedNow payment
    aliases: [FedNow, instant payment, instant transfer]
    section: "1.4"
    reach: domestic
    fees:
      - up_to: $250
        fee: free
      - up_to: $1,000
        fee: $1
      - fee: $1 + 0.25%
        max: $8
    maximum: $5,000
    cutoff: none
    arrives: within 2 minutes
    cancellation: never

  - id: wire
    name: domestic wire
    aliases: [Fedwire, US wire]
    family: wire
    section: "1.5"
    reach: domestic
    fees:
      - from: $25,000
        fee: free
      - channels: [phone, branch]
        fee: $28
      - tiers: [business]
        fee: $12
      - fee: $18
    minimum: $50
    cutoff: 1:00 PM
    arrives: same business day
    cancellation: never

  - id: global_wire
    name: global wire
    aliases: [international wire, international transfer, overseas wire, SWIFT]
    family: wire
    section: "1.6"
    reach: international
    tiers: [plus, business]
    min_account_age: 30 days
    fees:
      - currencies: [USD]
        fee: $45
      - currencies: [EUR, GBP, CAD, MXN]
        fee: $15
      - fee: $30
    minimum: $200
    cutoff: 11:30 AM
    arrives: 1 to 4 business days
    cancellation: within_window

limits:
  - id: per_transfer
    name: per-transfer limit
    per: transfer
    amount:
      member: $7,500
      plus: $30,000
      business: $150,000

  - id: daily
    name: daily limit
    per: day
    amount:
      member: $10,000
      plus: $35,000
      business: $200,000
    ceiling:
      member: $20,000
      plus: $125,000
      business: $750,000

  - id: weekly_fednow
    name: 7-day FedNow limit
    per: rolling 7 days
    rails: [fednow]
    amount:
      member: $3,000
      plus: $12,000
      business: $30,000

  - id: rolling_30
    name: 30-day limit
    per: rolling 30 days
    amount:
      member: $30,000
      plus: $175,000
      business: $900,000
    ceiling:
      member: $60,000
      plus: $400,000
      business: $2,000,000

  - id: monthly_count
    name: monthly transfer count
    per: month
    count:
      member: 40
      plus: 120
      business: unlimited

  - id: new_account
    name: new-account limit
    section: "2.4"
    per: day
    first: 90 days
    amount:
      member: $1,500
      plus: $5,000
      business: $15,000

destinations:
  - section: "3.1"
    treatment: sanctioned
    places: [CU, IR, KP, UA-43, UA-14, UA-09]
  - section: "3.2"
    treatment: not_served
    places: [Belarus, Russia, Somalia, Yemen]
  - section: "3.3"
    treatment: enhanced_review
    places: [Haiti, Lebanon]
    maximum: $4,000
    delay: 2 to 4 business days

terms:
  - kind: exchange_margin
    name: exchange margin
    section: "1.8"
    rails: [global_wire]
    percent: 1.75%
  - kind: limit_review_time
    name: limit review
    section: "2.6"
    period: up to 5 business days
  - kind: screening_delay
    name: sanctions screening
    section: "3.4"
    rails: [global_wire]
    period: up to 2 business days
  - kind: cancel_window
    name: cancellation window
    section: "4.1"
    rails: [global_wire]
    period: within 30 minutes
  - kind: recall_fee
    name: wire recall
    section: "4.2"
    rails: [wire, global_wire]
    amount: $22
  - kind: trace_fee
    name: wire trace
    section: "4.2"
    rails: [wire, global_wire]
    amount: $9
  - kind: receiving_fee
    name: incoming domestic payment
    section: "4.3"
    rails: [member_transfer, ach, same_day_ach, fednow, wire]
    amount: $0
  - kind: receiving_fee
    name: incoming global wire
    section: "4.3"
    rails: [global_wire]
    amount: $7
  - kind: return_fee
    name: returned ACH
    section: "4.4"
    rails: [ach, same_day_ach]
    amount: $5
  - kind: report_window
    name: error report
    section: "4.5"
    period: within 60 days
  - kind: investigation_time
    name: error investigation
    section: "4.5"
    period: within 10 business days
  - kind: other
    name: wire confirmation letter
    section: "4.6"
    amount: $2.50
