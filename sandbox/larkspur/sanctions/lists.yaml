# The lists in this folder are fictional.
max_age: 7 days
allow_undated: true

# Without these, no payee is clear. OFAC's SDN and ALT files are always required.
required: [CONS_PRIM.CSV, do-not-pay.csv]
