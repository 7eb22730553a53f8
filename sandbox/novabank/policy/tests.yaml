# Policy tests, which `countersign check` runs. Customers come from customers.yaml, and times are the bank's own.
# "expect" describes the best way to send; only what it lists is compared.
at: 2026-12-15 11:00 AM

tests:
  - name: A wire abroad within every limit
    customer: cust-99281
    transfer:
      amount: $15,000
      to: Germany
    expect:
      decision: allowed
      rail: international_wire
      fee: $35
      largest_sendable: $18,500
      leaves: 2026-12-15
      arrives_by: 2026-12-22

  - name: One cent over what is left today
    customer: cust-99281
    transfer:
      amount: $18,500.01
      rail: domestic_wire
    expect:
      decision: denied
      reasons: [daily_limit]

  - name: The daily limit resets tomorrow
    customer: cust-99281
    transfer:
      amount: $25,000
      rail: domestic_wire
      on: 2026-12-16
    expect:
      decision: allowed
      leaves: 2026-12-16

  - name: After the cut-off a wire leaves the next day
    customer: cust-99281
    at: 2026-12-15 4:01 PM
    transfer:
      amount: $1,000
      rail: domestic_wire
    expect:
      decision: allowed
      leaves: 2026-12-16

  - name: Christmas and the weekend are not business days
    customer: cust-99281
    at: 2026-12-24 6:00 PM
    transfer:
      amount: $500
      rail: standard_ach
    expect:
      decision: allowed
      fee: $0
      leaves: 2026-12-28
      arrives_by: 2026-12-31

  - name: The balance must cover the fee too
    customer: cust-73120
    transfer:
      amount: $3,000
      rail: domestic_wire
    expect:
      decision: denied
      reasons: [insufficient_funds]
      largest_sendable: $2,995

  - name: The instant fee stops at its maximum
    customer: cust-10442
    transfer:
      amount: $1,500
      rail: instant_ach
    expect:
      decision: allowed
      fee: $15
      largest_sendable: $1,815.20

  - name: Basic cannot wire abroad
    customer: cust-10442
    transfer:
      amount: $600
      to: Mexico
    expect:
      decision: denied
      reasons: [tier]

  - name: Premium wires are free at home, but count toward the month
    customer: cust-55017
    transfer:
      amount: $20,000
      rail: domestic_wire
    expect:
      decision: denied
      reasons: [monthly_limit]
      fee: $0
      largest_sendable: $18,000

  - name: A sanctioned region of a country that is served
    customer: cust-55017
    transfer:
      to: Crimea
    expect:
      decision: denied
      reasons: [embargo]

  - name: Enhanced review has a cap of its own
    customer: cust-31877
    transfer:
      amount: $8,000
      to: Nigeria
    expect:
      decision: denied
      reasons: [destination_limit]
      largest_sendable: $7,500

  - name: A restricted account sends nothing
    customer: cust-84455
    transfer:
      amount: $10
    expect:
      decision: denied
      reasons: [account_restricted]
