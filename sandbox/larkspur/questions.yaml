# More ways in which Larkspur's members ask things, added to the built-in examples.
topics:
  balance:
    - How much is in my share draft?
    - What's my share draft balance?
  policy:
    - Can my trustee send transfers for the trust?
    - Do you send a confirmation letter for wires?
  out_of_scope:
    - When is the annual members' meeting?
    - What dividend does a share certificate pay?
