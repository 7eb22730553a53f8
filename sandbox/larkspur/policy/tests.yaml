# Policy tests, which `countersign check` runs. Customers come from customers.yaml, and times are the bank's own.
# "expect" describes the best way to send; only what it lists is compared.
at: 2026-12-15 8:00 AM

tests:
  - name: The monthly allowance is used up
    customer: mem-2001
    transfer:
      amount: $400
      rail: same_day_ach
    expect:
      decision: allowed
      fee: $6

  - name: The allowance starts again with the month
    customer: mem-2001
    transfer:
      amount: $400
      rail: same_day_ach
      on: 2027-01-04
    expect:
      decision: allowed
      fee: $0

  - name: The top of the free band
    customer: mem-2001
    transfer:
      amount: $250
      rail: fednow
    expect:
      decision: allowed
      fee: $0

  - name: A flat fee plus a percentage
    customer: mem-2001
    transfer:
      amount: $2,000
      rail: fednow
    expect:
      decision: allowed
      fee: $6

  - name: A rolling limit on one rail
    customer: mem-2001
    transfer:
      amount: $2,800
      rail: fednow
    expect:
      decision: denied
      reasons: [rolling_limit]
      largest_sendable: $2,750

  - name: A wire costs more at a branch
    customer: mem-2001
    transfer:
      amount: $1,000
      rail: wire
      channel: branch
    expect:
      decision: allowed
      fee: $28

  - name: A raised daily limit, and a fee waived above an amount
    customer: mem-2002
    transfer:
      amount: $30,000
      rail: wire
    expect:
      decision: allowed
      fee: $0
      largest_sendable: $30,000

  - name: A wire paid out in euros
    customer: mem-2002
    transfer:
      amount: $2,000
      to: Portugal
      currency: EUR
    expect:
      decision: allowed
      fee: $15

  - name: A wire paid out in dollars
    customer: mem-2002
    transfer:
      amount: $2,000
      to: Portugal
    expect:
      decision: allowed
      fee: $45

  - name: A new account cannot wire abroad, and has a lower limit
    customer: mem-2003
    transfer:
      amount: $6,000
      to: Canada
    expect:
      decision: denied
      reasons: [account_age, daily_limit]

  - name: We close on Christmas Eve
    customer: mem-2004
    at: 2026-12-23 1:30 PM
    transfer:
      amount: $5,000
      rail: wire
    expect:
      decision: allowed
      fee: $12
      leaves: 2026-12-28

  - name: With no rail named, the cheapest that reaches any account
    customer: mem-2004
    transfer:
      amount: $5,000
    expect:
      decision: allowed
      rail: same_day_ach
