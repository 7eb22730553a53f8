# Words that say nothing of what a question is about.
filler: [
  i, me, my, myself, mine, we, our, ours, ourselves, you, your, yours, yourself, he, him, his, she, her, hers, it, its,
  itself, they, them, their, theirs, themselves, what, which, who, whom, whose, this, that, these, those, am, is, are,
  was, were, be, been, being, have, has, had, having, do, does, did, doing, would, should, could, ought, cannot, a, an,
  the, and, but, if, or, because, as, until, while, of, at, by, for, with, about, against, between, into, through, thru,
  during, before, after, above, below, to, from, up, down, in, out, "on", "off", over, under, again, further, then, once,
  here, there, when, where, why, how, all, any, both, each, few, more, most, other, some, such, "no", nor, not, only, own,
  same, so, than, too, very, w, since, via,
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
  good, better, best, bad, big, large, small, little, lot, high, low, extra, total, enough, generally,
  customer, client, people, company, case, reason, process, procedure, option, step, detail, requirement,
  add, put, keep, come, see, look, find, show, try, start, wait, expect, think, understand, hear, read, mention,
  affect, involve, include, require, handle, treat, consider, calculate, decide, depend, matter, stay, remain, last,
  guarantee, promise, pick, choose, bring, run, turn, happy, fine, alright, basically, simply, maybe, perhaps,
  period, window, frame, timeframe, within, far, state, bank, person, future, reference, record, manual, matter,
  apply, exact, precise, actual, roughly, usual, supposed, expected, spot, notice, catch, sit, open, clean, game, afterwards,
  went, clock, ticking, grace, situation, next, week, tonight, yesterday, ago, bucks, dollars, guy, stuff, new, normal,
  plain, regular, current, hidden, remaining, left, higher, lower, damn, stupid, flat, max, cheapest, lowest, fastest,
  deal, amount,
]

# What each built-in topic answers, beside what the rules' own sections say. An article takes a question
# from a topic only when it has more of the question than these words and any one of those sections.
topics:
  every: [money, account, transfer, send, payment, pay, paid, wire, ach, day, daily, month, monthly, weekly, amount, tier, checking, savings,
    outgoing, domestic, international, recipient, payee, branch, online, standard, instant, spending, move]
  fees: [fee, free, waive, service]
  ways_to_send: [fee, cheap, arrive]
  limits: [limit, minimum, reset, raise, count]
  timing: [cutoff, arrive, weekend, holiday, business, hours]
  balance: [balance, available, ledger, spend, hold]
  holds: [hold, release, available, balance, deposit, check, pending, clear, authorization, card]
  transfer_status: [pending, declined, returned, review, arrive, status, fail, delay, stuck, complete, fee, deposit, paycheck, bill]
  history: [history, recent, list, spent, fee, deposit, paycheck]
  payees: [saved, contact, list]
  account: [restricted, level, status, verified, name, digit, ending, four]
  receiving: [receive, fee, deposit, paycheck]
  cancelling: [cancel, cancelable, refund]
  trace_or_recall: [trace, recall, fee]
  exchange_rate: [exchange, rate, currency, convert, margin, fee]

# A question that has one of these is about banking, even when nothing answers it.
banking: [
  bank, account, card, loan, mortgage, fee, savings, checking, deposit, interest, APY, APR, overdraft, ATM, branch,
  checkbook, cheque, cashier, CD, IRA, notary, notarize, routing, SWIFT, IBAN, statement, login, password, PIN,
]

# The words of a group stand for one another.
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
  - [report, flag, notify, speak up, tell you, tell us, let you know, raise a problem, raising a problem, complain, claim, file]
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
  - [specialist, your hours, your opening hours, you open]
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
  - [APY, interest, yield, interest rate]
  - [APR, interest, interest rate]
  - [fee, penalty]
  - [limit, ceiling, highest, biggest, largest]
  - [maximum, max, at most, up to]
  - [check, cheque]
  - [mobile, phone]
  - [customer service number, support number, phone number, telephone number, number to call, call you, call us, contact us]
  - [annual, yearly, year]
  - [monthly, month]
  - [daily, day]
  - [paycheck, wages, salary, payday, payroll, direct deposit]
  - [recurring, repeating, scheduled, automatic, standing order, autopay]
  - [withdraw, withdrawal, take out, pull out, cash out]
  - [ATM, cash machine, machine]
  - [waive, avoid, waiver]
  - [refer, referral, invite a friend]
  - [reward, bonus]
  - [cashback, cash back]
  - [edit, change, modify]
  - [remove, delete]
  - [enroll, sign up, register, set up, get started, getting started]
  - [link, connect]
  - [credit score, FICO]
  - [discount, money off]
  - [replace, replacement, new one]
  - [photograph, photo, picture, pic]
  - [child, kid, teen, minor]
  - [insurance, coverage, insured]
  - [overdraft, overdrawn, overdraw]
  - [same day, rush, expedited]
  - [limit, up to]
  - [hours, are open, opening hours]
  - [nearest, closest, find a]
  - [automatic transfer, recurring transfer, scheduled transfer, repeating transfer, standing order]
