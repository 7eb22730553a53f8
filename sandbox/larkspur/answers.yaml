# Larkspur's own wording. Every other sentence keeps its built-in text.
customer:
  tier: You are a {tier} member.
  against_tier: "{tier} members can't send a {rail}."
  against_not_served: "{bank} doesn't serve {place}."
  offer_person: Would you like me to connect you with a specialist?
  notice_outage: Sorry, I can't help right now. Please try again later.
