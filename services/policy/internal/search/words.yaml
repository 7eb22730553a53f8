# Words that say nothing of what a question is about. English stop words are left out already.
filler: [
  hi, hello, hey, please, pls, plz, thanks, thank, ok, okay, just, actually, really, exactly, also, still, even, ever,
  tell, know, wonder, wondering, question, quick, explain, curious, ask, say, says, mean, means, happen, happens,
  work, works, want, wanna, need, like, able, possible, possibly, allowed, can, will, may, might, must, shall,
  get, gets, got, go, goes, make, take, takes, use, give, let, way, thing, something, anything, someone, somebody,
  much, many, long, kind, sort, guys, u, ur, im, us, one, policy, rule, rules, usually, normally, typically,
  whats, hows, difference, accept, offer, provide, separate, regarding, currently, now, help, info, information,
  kindly, dear, sir, madam, advise, enquire, inquire, asking, wondered, hypothetically, theoretically, btw, tho,
  lol, yo, hmm, um, sorry, honestly, nothing, anyone, anybody, ppl, folks, gotta, gonna, ive, thats, theres, general, til,
]

# Everyday words that shade a question but are seldom its subject. A passage that lacks one loses little.
general: [
  soon, fast, quickly, slow, slowly, early, late, later, immediately, instantly, straight, away, already, yet, often,
  always, never, sometimes, time, today, tomorrow, instead, well, else, either, whether, whole, entire, full, fully,
  side, end, back, around, per, every, another, different, specific, particular, certain, sure, true, real,
  good, better, best, bad, big, large, small, little, lot, high, low, extra, total, enough, automatically, generally,
  customer, client, people, company, case, reason, process, procedure, option, step, detail, requirement,
  add, put, keep, come, see, look, find, show, try, start, wait, expect, think, understand, hear, read, mention,
  affect, involve, include, require, handle, treat, consider, calculate, decide, depend, matter, stay, remain, last,
  guarantee, promise, pick, choose, bring, run, turn, happy, fine, alright, basically, simply, maybe, perhaps,
  period, window, frame, timeframe, within, far, state, bank, person, future, reference, record, manual, matter,
  apply, exact, precise, actual, roughly, usual, supposed, expected, spot, notice, catch, sit, open, clean, game, afterwards,
  went, clock, ticking, grace, situation,
]

# The words of a group stand for one another when a first search finds nothing.
# A bank adds groups of its own in policy/synonyms.yaml.
synonyms:
  - [fee, cost, charge, price, pricing, pay for, surcharge, expensive, cheap, cheaper]
  - [transfer, payment, transaction, send, pay, remittance]
  - [money, funds]
  - [international, abroad, overseas, foreign, another country, cross-border, global, intl]
  - [domestic, local, within the US]
  - [cancel, stop, undo, reverse, call off, take back, change my mind, called off, back out, undone, revoke, void]
  - [recall, claw back, pull back]
  - [trace, track, locate, track down]
  - [receive, incoming, inbound, coming in]
  - [returned, bounce, sent back, come back]
  - [declined, rejected, refused, failed, denied]
  - [limit, cap, maximum, max, allowance]
  - [minimum, min, smallest, least]
  - [raise, increase, higher, lift, bump]
  - [reset, renew, refresh, start over, start again, roll over, start fresh, wipe, refill, replenish, back to zero]
  - [count, count against, count toward, count towards, eat into, eat up, use up, take up, included in, part of, come out of, go against, apply to]
  - [share, combined, together, pooled, same pot]
  - [in review, under review, being reviewed]
  - [pending, processing, in progress]
  - [report, flag, notify, speak up, tell you, let you know, raise a problem, raising a problem, complain, claim, file]
  - [unauthorized, not authorize, never authorized, not approve, not make, not recognize, bogus, bad, dodgy]
  - [wrong, wrong amount, bad, incorrect, mistaken, erroneous]
  - [cut-off, cutoff, deadline]
  - [deadline, days, time limit]
  - [arrive, land, get there, show up, delivery]
  - [weekend, saturday, sunday]
  - [holiday, christmas, thanksgiving, new year]
  - [exchange rate, conversion rate, FX rate, FX, forex]
  - [convert, conversion, exchange]
  - [margin, markup, mark up, spread]
  - [currency, euro, pound, peso, yen, rupee]
  - [verified, verification, KYC, identity check]
  - [photo ID, passport, driver's license, identification, documents, paperwork]
  - [proof of address, utility bill]
  - [invitation, invite]
  - [join, become, upgrade, qualify, sign up, apply]
  - [hold, held, frozen]
  - [unauthorized, fraud, fraudulent, scam]
  - [error, mistake, problem, wrong, issue, trouble, went wrong, goes wrong, goes sideways, goes astray]
  - [dispute, challenge, contest, report]
  - [investigate, investigation, look into, resolve, sort out, get to the bottom]
  - [provisional, temporary]
  - [specialist, agent, human, person, representative, support, customer service]
  - [all hours, night, overnight, around the clock, any time]
  - [every day, weekend, weekday]
  - [specialist, someone to talk to, talk to someone, speak to someone, anyone there]
  - [all hours, hour, opening hours]
  - [lock, freeze, block]
  - [lost, lose, missing, misplaced]
  - [stolen, stole, theft]
  - [screening, vetting, compliance check, sanctions review, OFAC check]
  - [sanctions, embargo, OFAC, banned, barred, prohibited]
  - [enhanced, extra, additional]
  - [refund, money back, reimburse]
  - [receiving bank, recipient's bank, beneficiary bank, other bank, their bank, intermediary bank]
  - [deduct, take out, take a cut]
  - [account, acct]
  - [reach, contact, talk to, speak to]
