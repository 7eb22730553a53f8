# The customers of the stand-in core-banking server. Everyone here is invented.
# A day such as "7 days ago" moves with the sandbox's clock. Balances already reflect the transfers.
time_zone: America/New_York
currency: USD
home_country: US

customers:
  - id: cust-99281
    tier: verified
    accounts:
      - id: acct-4421
        name: checking
        last_four: "4421"
        opened: 2021-03-08
        balance: $48,250.75
        holds:
          - amount: $6,000
            kind: check deposit
            releases: in 2 days
    payees:
      - name: Lukas Brandt
        nickname: contractor
        country: DE
      - name: ACME Corp
    transfers:
      - reference: TRF-7004
        made: today
        rail: domestic_wire
        amount: $6,500
        fee: $25
        to: Harbor Lane Properties
        status: completed
      - reference: TRF-7003
        made: yesterday
        rail: domestic_wire
        amount: $27,000
        to: ACME Corp
        status: declined
        reason: daily_limit
        reason_text: over the daily limit
      - reference: TRF-7002
        made: 7 days ago
        rail: standard_ach
        amount: $1,200
        to: Pine Street Dental
        status: returned
        reason: returned
        reason_text: no account found
        return_code: R03
        returned: 5 days ago
      - reference: TRF-7001
        made: 12 days ago
        rail: international_wire
        amount: $22,000
        fee: $35
        to: Lukas Brandt
        country: DE
        status: completed

  - id: cust-10442
    tier: basic
    accounts:
      - id: acct-0917
        name: checking
        last_four: "0917"
        opened: 2024-06-17
        balance: $1,830.20
    transfers:
      - reference: TRF-7102
        made: today
        rail: instant_ach
        amount: $400
        fee: $6
        to: Jordan Pike
        status: completed
      - reference: TRF-7101
        made: 4 days ago
        rail: international_wire
        amount: $600
        to: Rosa Ibarra
        country: MX
        status: declined
        reason: tier
        reason_text: the Basic tier cannot send international wires

  - id: cust-55017
    tier: premium
    accounts:
      - id: acct-7730
        name: checking
        last_four: "7730"
        opened: 2019-10-01
        balance: $212,400.00
    transfers:
      - reference: TRF-7205
        made: yesterday
        rail: domestic_wire
        amount: $90,000
        to: Northgate Escrow
        status: completed
      - reference: TRF-7204
        made: 6 days ago
        rail: international_wire
        amount: $98,000
        fee: $20
        to: Hoshino Tooling
        country: JP
        status: completed
      - reference: TRF-7203
        made: 8 days ago
        rail: international_wire
        amount: $98,000
        fee: $20
        to: Hoshino Tooling
        country: JP
        status: completed
      - reference: TRF-7202
        made: 12 days ago
        rail: international_wire
        amount: $98,000
        fee: $20
        to: Hoshino Tooling
        country: JP
        status: completed
      - reference: TRF-7201
        made: 14 days ago
        rail: international_wire
        amount: $98,000
        fee: $20
        to: Hoshino Tooling
        country: JP
        status: completed

  - id: cust-73120
    tier: verified
    accounts:
      - id: acct-3058
        name: checking
        last_four: "3058"
        opened: 2023-02-13
        balance: $5,020.00
        holds:
          - amount: $2,000
            kind: card authorization
            releases: in 3 days
    transfers:
      - reference: TRF-7302
        made: yesterday
        rail: standard_ach
        amount: $850
        to: Maple Court Apartments
        status: pending
        due: in 2 business days
      - reference: TRF-7301
        made: 5 days ago
        rail: domestic_wire
        amount: $4,500
        to: Ridge Auto Sales
        status: declined
        reason: insufficient_funds
        reason_text: not enough available balance

  - id: cust-31877
    tier: verified
    accounts:
      - id: acct-6604
        name: checking
        last_four: "6604"
        opened: 2022-05-23
        balance: $33,900.00
    transfers:
      - reference: TRF-7401
        made: yesterday
        rail: international_wire
        amount: $8,200
        fee: $35
        to: Zarvan Meridian Trading
        country: AE
        status: in_review
        reason: possible_match

  - id: cust-84455
    tier: verified
    accounts:
      - id: acct-2286
        name: checking
        last_four: "2286"
        opened: 2022-11-07
        balance: $9,415.60
        restricted: true
    transfers:
      - reference: TRF-7501
        made: yesterday
        rail: standard_ach
        amount: $300
        to: City Water
        status: declined
        reason: account_restricted
        reason_text: account restricted

  # The last two differ only in their IDs, so that tests can compare all that is said to them.
  - id: cust-66208
    tier: verified
    accounts:
      - id: acct-5149
        name: checking
        last_four: "5149"
        opened: 2020-08-10
        balance: $61,000.00
    transfers:
      - reference: TRF-7602
        made: 4 days ago
        rail: domestic_wire
        amount: $9,800
        fee: $25
        to: Lakeside Imports
        status: completed
      - reference: TRF-7601
        made: 5 days ago
        rail: domestic_wire
        amount: $9,500
        fee: $25
        to: Lakeside Imports
        status: completed

  - id: cust-66209
    tier: verified
    accounts:
      - id: acct-5149
        name: checking
        last_four: "5149"
        opened: 2020-08-10
        balance: $61,000.00
    transfers:
      - reference: TRF-7602
        made: 4 days ago
        rail: domestic_wire
        amount: $9,800
        fee: $25
        to: Lakeside Imports
        status: completed
      - reference: TRF-7601
        made: 5 days ago
        rail: domestic_wire
        amount: $9,500
        fee: $25
        to: Lakeside Imports
        status: completed
