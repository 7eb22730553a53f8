# The members of the stand-in core-banking server. Everyone here is invented.
# A day such as "7 days ago" moves with the sandbox's clock. Balances already reflect the transfers.
time_zone: America/Los_Angeles
currency: USD
home_country: US

customers:
  # Two accounts, incoming transfers, and two same-day ACH transfers in the last week.
  - id: mem-2001
    tier: member
    accounts:
      - id: acct-8810
        name: checking
        last_four: "8810"
        opened: 2018-04-16
        balance: $7,420.15
        holds:
          - amount: $120
            kind: card authorization
            releases: tomorrow
      - id: acct-8827
        name: savings
        last_four: "8827"
        opened: 2018-04-16
        balance: $15,300.00
    payees:
      - name: Tamarack Lofts
        nickname: landlord
    transfers:
      - reference: LK-1106
        made: today
        rail: fednow
        amount: $250
        to: Noor Haddad
        status: completed
      - reference: LK-1105
        made: yesterday
        rail: ach
        amount: $2,860.40
        from: Alder Grove Schools
        status: completed
      - reference: LK-1104
        made: 4 days ago
        rail: same_day_ach
        amount: $1,450
        to: Tamarack Lofts
        status: completed
      - reference: LK-1103
        made: 6 days ago
        rail: same_day_ach
        amount: $310
        to: Coastline Power
        status: completed
      - reference: LK-1102
        account: acct-8827
        made: 20 days ago
        rail: ach
        amount: $900
        to: Foxglove College Fund
        status: completed
      - reference: LK-1101
        account: acct-8827
        made: 40 days ago
        rail: wire
        amount: $5,000
        from: Beatriz Quental
        status: completed

  # A specialist has raised this member's daily limit.
  - id: mem-2002
    tier: plus
    raised_limits:
      - limit: daily
        amount: $80,000
    accounts:
      - id: acct-3364
        name: checking
        last_four: "3364"
        opened: 2021-09-20
        balance: $86,900.00
    payees:
      - name: Ines Valadares
        nickname: sister
        country: PT
    transfers:
      - reference: LK-1203
        made: today
        rail: wire
        amount: $9,000
        fee: $18
        to: Sandpiper Title
        status: completed
      - reference: LK-1202
        made: 8 days ago
        rail: global_wire
        amount: $1,200
        fee: $7
        from: Ines Valadares
        country: PT
        status: completed
      - reference: LK-1201
        made: 25 days ago
        rail: global_wire
        amount: $3,500
        fee: $15
        to: Ines Valadares
        country: PT
        status: completed

  # Too young an account for a global wire, and under the limit for new accounts.
  - id: mem-2003
    tier: plus
    accounts:
      - id: acct-0452
        name: checking
        last_four: "0452"
        opened: 12 days ago
        balance: $11,750.00
    transfers:
      - reference: LK-1302
        made: yesterday
        rail: global_wire
        amount: $800
        to: Anselm Okoro
        country: GB
        status: declined
        reason: account_age
        reason_text: the account is too new
      - reference: LK-1301
        made: 11 days ago
        rail: ach
        amount: $11,750
        from: Juniper Savings
        status: completed

  - id: mem-2004
    tier: business
    accounts:
      - id: acct-7196
        name: operating
        last_four: "7196"
        opened: 2016-01-11
        balance: $264,180.50
      - id: acct-7203
        name: payroll
        last_four: "7203"
        opened: 2016-01-11
        balance: $38,000.00
    payees:
      - name: Kestrel Packaging
        nickname: supplier
        country: CA
    transfers:
      - reference: LK-1404
        account: acct-7203
        made: yesterday
        rail: ach
        amount: $18,400
        to: Bluestem Payroll
        status: pending
        due: in 1 business day
      - reference: LK-1403
        made: 5 days ago
        rail: wire
        amount: $52,000
        from: Harrow Street Grocers
        status: completed
      - reference: LK-1402
        made: 7 days ago
        rail: ach
        amount: $2,150
        to: Mallow Freight
        status: cancelled
      - reference: LK-1401
        made: 13 days ago
        rail: global_wire
        amount: $24,000
        fee: $15
        to: Kestrel Packaging
        country: CA
        status: completed
