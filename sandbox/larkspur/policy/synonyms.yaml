# Words that members use for what the documents call something else.
synonyms:
  - [confirmation letter, proof of payment, receipt]
  - [joint, shared, co-owner, spouse]
  - [power of attorney, POA]
