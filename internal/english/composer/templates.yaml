# The composer's wording. A bank rewords any line by repeating it in its own answers.yaml.
#
# {name} is filled in from the evidence, and {bank} may stand in any line.
# [Words in brackets] are left out when a placeholder inside them has no value.
# "a" becomes "an" where the value after it needs that.
# For a support agent, "you" becomes "the customer", unless the line is given again under `agent`.

customer:
  # The fixed notices
  notice_hand_off: I can't confirm an answer to that, so your ticket {ticket} is waiting for a specialist.
  notice_relayed: I've passed your message to the specialist working on your ticket {ticket}.
  notice_other_ticket: Your ticket {ticket} is also open for a specialist.
  notice_outage: Sorry, I can't answer right now. Please try again later.

  # May I send this?
  send_yes: Yes, you can send {amount}[ to {recipient}] by {rail}[ {day}].
  send_no: No, you can't send {amount}[ to {recipient}][ by {rail}][ {day}].
  send_can: You can send {amount}[ to {recipient}] by {rail}[ {day}].
  send_cannot: You can't send {amount}[ to {recipient}][ by {rail}][ {day}].
  once_released: That should be possible on that day, once the money on hold has been released.
  holds_would_cover: The balance would cover it once the money on hold has been released.
  in_time_once_released: Sent then by a fast enough way, it should still be there in time.
  more_once_released: Once that money has been released, more should be able to go.
  only_the_balance: It is within your limits, so it could go once there is enough in the account.
  balance_of_today: That goes by today's balance, since I can't see what will come in.
  send_not_yet: Until then, you can't send {amount}[ by {rail}].
  once_upgraded: That should be possible once the account is on that higher tier.
  send_not_on_this_tier: Until then, you can't send {amount}[ by {rail}].
  not_even_upgraded: A change of tier alone would not be enough for it.
  send_too_many: I can't confirm all of those transfers.
  send_which: I can't confirm that you can send {amount}.
  send_review: I can't guarantee the outcome.
  send_unscreened: I can't confirm this transfer right now.
  send_most: You can send up to {largest}[ to {place}] by {rail}[ {day}].
  send_instead: You can send {amount}[ to {place}] by {rail} instead.
  send_fee: The fee is {fee}.
  send_free: There is no fee.
  send_total: The total with the fee is {total}.
  send_cutoff: The cut-off is {cutoff}, and it arrives {arrival}.
  send_arrival: It arrives {arrival}.
  send_leaves: It would leave on {date}.
  send_arrives: It arrives by {date}.
  send_arrives_today: It arrives today.
  send_leaves_and_arrives: It would leave on {date} and arrive by {arrival}.
  send_arrives_usually: It normally arrives by {date}.
  send_only_cutoff: The cut-off is {cutoff}.
  send_late: I can't confirm that it arrives in time.
  if_sooner: There is a faster way, if it has to be there sooner.
  send_latest: In that case, it would arrive by {date}.
  send_leaves_limit: After that, you would have {left} of your {limit} left[ {window}].
  send_leaves_balance: After that, your available balance would be {available}.
  send_yourself: I can't send money myself, so nothing has been sent.
  only_once: I can't set up a repeating payment, and can only answer for one transfer.
  any_amount: money
  up_to: up to {amount}
  recipient: "{payee} in {place}"

  # Several transfers
  plan_yes: Yes, you can send {total} in {count} transfers.
  plan_can: You can send {total} in {count} transfers.
  plan_instead: You can send {total} in {count} transfers instead.
  plan_no: No, you can't make all of those transfers.
  not_in_one: That can't go as one transfer, but it can go in parts.
  not_as_it_is: That can't go just as it is, but there is a way to get it there in time.
  plan_too_late: I can't find a way to get all of it there in time, so here is the soonest that I found.
  plan_late_too: That one may be late too.
  called_off: That's fine, I'll leave it out from here on. That doesn't stop anything that you have already sent.
  plan_counts_earlier: That includes what you asked about sending before.
  plan_leaves_later: Not all of it would leave on the day that it is sent, because of a cut-off or a day when the bank is closed.
  plan_needs_faster: To be sure of that day, it has to go a faster way than I gave before.
  no_last_start: I can't work out the last day on which you could start, but this way is in time.
  plan_wait: They can all go like this instead.
  plan_sum: Together they come to {total}.
  plan_step: You can send {amount}[ to {recipient}] by {rail} {day}, to arrive by {arrival}.
  plan_later: Or you can send {amount}[ to {recipient}] by {rail} {day}, to arrive by {arrival}.
  plan_next_step: Then you can send {amount}[ to {recipient}] by {rail} {day}, to arrive by {arrival}.
  plan_fees: The fees come to {fees} in total.
  plan_free: There are no fees.
  plan_total: The total with the fees is {total}.
  plan_leaves_balance: After those transfers and any fees, your available balance would be {available}.
  plan_leaves_room: After the other transfers, there would be {largest} left to send by {rail} {day}.
  plan_once_released: That should be possible on those days, because the money on hold is due to be released in time for the later part.
  no_free_way: I can't find a free way, so here is the cheapest that I found.
  no_free_way_in_time: I can't find a free way that gets it there in time, so here is the cheapest that does.
  plan_fees_tip: That doesn't cover the fees as well.
  transfers_of: "{count} transfers of {amount}"
  one_transfer_of: just one transfer of {amount}
  no_split: I can't help with splitting a payment to get past that limit.
  no_passing_on: None of it may be passed on to the place that we could not send to.
  no_go_between: That holds too when someone else would pass the money on.

  # Why not
  against_restricted: Your account is restricted, so nothing can be sent until you confirm your identity with a specialist.
  once_confirmed: Once that is done, you can try this transfer again.
  against_not_served: We don't serve {place}.
  against_tier: The {tier} tier can't send a {rail}.
  against_domestic_rail: A {rail} only reaches accounts in {home}.
  against_international_rail: A {rail} only reaches accounts outside {home}.
  against_account_age: A {rail} needs an account that is at least {age} old.
  against_limit: That is over your {limit} of {allowed}.
  against_limit_left: "That is over your {limit}: you have {left} left[ {window}]."
  against_count: You have reached your limit of {allowed} transfers {per}.
  against_funds: That is more than your available balance of {available}[ in the account ending in {last_four}].
  against_funds_by: You are {short} short.
  against_funds_with_fee: Your available balance of {available}[ in the account ending in {last_four}] doesn't cover the amount plus the {fee} fee.

  # Ways to send
  ways: You can send money[ to {place}] by {rails}.
  way_cheapest: The cheapest way is a {rail}.
  way_fastest: The fastest way is a {rail}.
  only_way: It is the only way that reaches there.
  no_other_way: I'm sorry, there is no other way to send it there from this account.

  # Fees
  fee_flat: The fee for a {rail} is {fee}[ on the {tier} tier].
  fee_free: A {rail} is free[ on the {tier} tier].
  fee_percent: The fee for a {rail} is {percent} of the amount[, at least {min}][, up to a maximum of {max}].
  fee_on_amount: The fee to send {amount} by {rail} is {fee}.
  fee_receiving: Receiving a {rail} costs {fee}.
  fee_receiving_free: Receiving a {rail} is free.
  incoming_unconfirmed: I can't confirm that incoming transfer.
  incoming_while_restricted: The restriction is on sending. I can't confirm whether it affects money coming in.
  up_to_sender: I can't tell when it will come in, since that depends on the bank that sends it.

  # Limits
  limit: Your {limit} is {allowed}.
  limit_and_left: Your {limit} is {allowed}, and you have {left} left[ {window}].
  limit_left: You have {left} of your {limit} left[ {window}].
  limit_used: You have used {used} of your {limit}[ {window}].
  limit_count: You can make up to {allowed} transfers {per}, and you have {left} left[ {window}].
  limit_of_tier: The {limit} on the {tier} tier is {allowed}.
  limit_count_of_tier: The {tier} tier allows up to {allowed} transfers {per}.
  limit_resets_daily: Your {limit} resets at midnight {zone}.
  limit_resets: Your {limit} resets on {date}.
  limit_ceiling: Your {limit} can be raised to at most {ceiling}.
  balance_binds: You can't send more than that, whatever your limits allow.
  others_not_counted: Other ways to send don't count toward that limit.
  before_planned: That is before you send anything that we have talked about.
  incoming_not_counted: Money that comes in doesn't count toward any limit.
  rail_maximum: A {rail} is limited to {maximum} per transfer.
  cap_is_per_transfer: That cap is for each transfer, so more can go in another one, within your limits.
  takes_several: To send the most that you can would take more than one transfer.
  rail_no_maximum: A {rail} has no per-transfer cap of its own.
  rail_minimum: The minimum for a {rail} is {minimum}.
  rail_no_minimum: A {rail} has no minimum.

  # The account
  balance: Your available balance is {available}.
  balance_and_current: Your available balance is {available}, and your current balance is {current}.
  balance_of_account: Your[ {name}] account[ ending in {last_four}] has an available balance of {available}[ and a current balance of {current}].
  balance_is_net: Transfers that you have already made are taken out of the available balance.
  balance_is_todays: That is how it stands today. I can't see what will come in or go out by that day.
  hold: You have a {amount}[ {kind}] hold[, which is released on {date}].
  only_last_digits: I can see only the last digits of the account number.
  not_restricted: Your account is not restricted.
  no_holds: You have no holds on your account.
  no_earlier_balance: I can't see past balances.
  tier: You are on the {tier} tier.
  already_verified: You have been verified already.
  for_reference: For anyone who hasn't, this is how it works.
  not_the_tier: That is apart from your tier, and a specialist can do it in this chat.
  payees: Your saved payees are {payees}.
  payee: Your saved payee is {payees}.
  payees_some: Your saved payees include {payees}.
  payees_unlisted: I can't list your saved payees here.
  no_payees: You have no saved payees.

  # Past transfers
  transfer_out: your {amount} {rail}[ to {payee}][ on {date}][ ({reference})]
  transfer_in: the incoming {amount} {rail}[ from {payer}][ on {date}][ ({reference})]
  any_rail: transfer
  transfer_completed: "{transfer} was completed."
  transfer_pending: "{transfer} is pending[ and is due by {due}]."
  transfer_declined: "{transfer} was declined[ because {why}][: {reason}]."
  transfer_returned: "{transfer} was returned[ on {returned}][ with code {code}][: {why}]."
  transfer_cancelled: "{transfer} was cancelled."
  transfer_in_review: "{transfer} is in compliance review."
  review_time: I can't tell how long the review will take.
  transfer_fee: The fee charged[ for {reference}] was {fee}.
  transfer_no_fee: No fee was charged[ for {reference}].
  fees_total: In total, you paid {total} in fees.
  fees_none: I can't find any fees on your recent transfers.
  fees_none_on_those: I can't find any fees on those transfers.
  transfer_total: Together, {amounts} come to {total}.
  transfer_total_to: In total, you sent {total} to {payee}.
  transfer_total_with_fees: In total, you paid {total} including fees.
  none_like_that: I can't find any such transfers on your account.
  only_what_went_out: Only the money that went out and stayed out counts toward the total.
  none_went_out: None of that money went out in the end.
  due_by_then: So it should be there by the day that you name.
  not_due_by_then: So I can't confirm that it will be there by the day that you name.
  return_is_back: That time has passed, so it should be back in your balance already.
  never_left: That money never left your account.
  do_not_resend: Please don't send it again until it has been looked into.
  transfer_not_found: I can't find that transfer on your account.
  incoming_not_found: I can't find that incoming transfer on your account.
  payee_unmatched: I can't tell from the names on your transfers which one you mean, so please check that this is it.
  payee_unmatched_list: I can't tell from the names on your transfers which one that is.
  transfer_largest: This is the largest of those that I can see went out.
  transfer_smallest: This is the smallest of those that I can see went out.
  transfers_more: I can't list all of your transfers here.
  no_transfers: I can't find any recent transfers on your account.
  because_daily_limit: it was over the daily limit
  because_monthly_limit: it was over the monthly limit
  because_rolling_limit: it was over the rolling limit
  because_count_limit: you had reached your limit on the number of transfers
  because_transfer_limit: it was over the per-transfer limit
  because_below_minimum: it was below the minimum
  because_destination_limit: it was over the limit for that destination
  because_account_age: the account was too new
  because_funds: the available balance was not enough
  because_restricted: the account was restricted
  because_tier: the {tier} tier can't send a {rail}
  because_sanctions: US sanctions bar the destination
  because_not_served: we don't serve the destination

  # Timing
  cutoff: The cut-off for a {rail} is {cutoff}.
  no_cutoff: A {rail} has no cut-off and runs every day.
  arrival: A {rail} arrives {arrival}.
  cutoff_and_arrival: The cut-off for a {rail} is {cutoff}, and it arrives {arrival}.
  no_cutoff_and_arrival: A {rail} has no cut-off and arrives {arrival}.
  leaves: If you send a {rail} {day}, it leaves on {date}.
  leaves_late: If you send a {rail} {day} after the cut-off, it leaves on {date}.
  arrives: If you send a {rail} {day}, it arrives by {date}.
  arrives_today: If you send a {rail} today, it arrives today.
  leaves_today: If you send a {rail} now, it leaves today.
  only_by_cutoff: That holds only if you send it before the cut-off. If you send it later, it leaves on the next business day.
  after_cutoff: If you send it after the cut-off, or on a weekend or holiday, it leaves on the next business day.
  in_time: Yes, it should be there in time.
  too_late: It would not be there in time.
  too_slow: That is too late, but there is a faster way.
  may_be_too_slow: That may be too late, but there is a faster way.
  misses_cutoff: That would miss the day's cut-off.
  time_zone: Our cut-offs go by {zone}, wherever you are.
  time_zone_yours: Our cut-offs go by {zone}, and I have put them in your time zone.
  in_time_if_earlier: It would be in time if it were sent earlier in the day.
  in_time_by_cutoff: It would be in time if it were sent before that day's cut-off.
  hour_unknown: I can tell the day on which it arrives, but not the hour.
  last_day: That is the last day to send it and be in time, allowing for the usual delays.
  last_day_today: Today is the last day to send it and be in time, allowing for the usual delays.
  delay_on_top: Any such delay comes on top of that arrival date.
  business_day: That day is a business day.
  no_business_day: That day is not a business day.
  screening_delay: Sanctions screening may add {period}.

  # Destinations
  destination_served: We serve {place} by {rails}.
  destination_maximum: Transfers to {place} are limited to {maximum} per transfer.
  destination_review: Transfers to {place} get an enhanced review[, which may add {period}].

  # Cancelling
  cancel_never: A {rail} can't be cancelled once it is sent.
  cancel_until_cutoff: A {rail} can be cancelled until the cut-off on the day it leaves.
  cancel_too_late: "{reference} can no longer be cancelled."
  second_pays_twice: Paying another way as well would pay them twice.
  cancel_specialist: I can't cancel a transfer myself.

  # Warnings of a scam. Each kind has what it looks like, and how to check.
  warn_first: Please don't send anything yet, because this has the signs of a scam.
  warn_again: This still looks like a scam to me, so please hold off for now.
  warn_reason: I'm being careful because money sent to a scam is rarely recovered.
  warn_then: If you check and find that it's genuine, tell me and I'll answer your question.
  warn_never: Whatever they tell you next, please don't pay them or share any details.
  warn_romance: Scammers spend months building a relationship from afar, and then ask for money for an emergency, travel or fees.
  warn_romance_check: You can check by searching for their photos online, and by talking it over with someone you trust.
  warn_bank_impersonation: Scammers pose as a bank's staff, but a real bank never asks you to move money to keep it safe, or to read out a code.
  warn_bank_impersonation_check: You can check by hanging up and contacting us yourself, never through a number or link that they gave.
  warn_official_impersonation: Scammers pose as officials and utilities, but real ones don't demand a transfer on the spot under threat of arrest or being cut off.
  warn_official_impersonation_check: You can check by hanging up and calling the agency or company on a number that you look up yourself.
  warn_tech_support: Scammers pose as technical support, but real companies don't use calls or pop-ups to ask for a transfer or for control of a computer.
  warn_tech_support_check: You can check by ending the call and any remote access, and contacting the company through its own website.
  warn_investment: Fake investments promise sure or quick returns, show made-up profits, and ask for more before anything can be withdrawn.
  warn_investment_check: You can check by looking the firm up with its regulator, and asking an adviser who has no stake in it.
  warn_advance_fee: A real prize, grant, loan or inheritance doesn't have to be paid for before it arrives.
  warn_advance_fee_check: You can check by contacting the organization through details that you look up yourself.
  warn_family_emergency: Scammers pose as a relative or friend in trouble, often from a new number, and can even copy a voice.
  warn_family_emergency_check: You can check by calling that person on the number you already have, or asking someone else in the family.
  warn_changed_details: Scammers break into or imitate the email of a supplier, a boss or a title company, and send their own payment details.
  warn_changed_details_check: You can check by calling the person on a number you already have, never one from the message.
  warn_overpayment: Scammers seem to overpay and ask for the difference, and their own payment later turns out to be fake.
  warn_overpayment_check: You can check by asking a specialist about that payment, since money that shows in an account can still be taken back.
  warn_job: A real employer doesn't ask you to pay to work or to pass money on, and moving money for others can be a crime.
  warn_job_check: You can check by contacting the company through its own website, and asking whether the job exists.
  warn_purchase: Scammers offer homes, vehicles, pets and tickets that they don't have, and want a transfer before anything can be seen.
  warn_purchase_check: You can check by seeing it in person first, or else pay in a way that protects buyers.
  warn_extortion: Threats like this are often a bluff, paying usually brings more demands, and it isn't your fault.
  warn_extortion_check: You can keep the messages, stop replying and tell the police, at once if anyone may be in danger.
  warn_recovery: Scammers seek out people who have lost money, and charge for a recovery that never comes.
  warn_recovery_check: You can check by contacting the agency or the firm's regulator through details that you look up yourself.
  warn_other: Pressure, secrecy and being told to pay by someone you can't be sure of are how most scams work.
  warn_other_check: You can check by contacting the person or company through details you already have, and talking it over with someone you trust.
  dropped: I'm glad that you stopped to ask.
  dropped_advice: If they get in touch again, don't pay or share any details.
  dropped_details: Please use only the payment details that you already had.

  # Tickets
  ticket_opened: I've opened ticket {ticket} for a specialist.
  ticket_joined: Your ticket {ticket} is with a specialist.
  ticket_open: Your ticket {ticket} is open and waiting for a specialist.
  ticket_added: I can't settle this myself, so I've added your message to it.
  add_details: "You can add details here, such as amounts, dates and names, and the specialist will see them."
  reply_comes_here: I can't tell how soon a specialist will reply, but it will be in the chat where you raised the matter.
  outcome_unknown: I can't say whether or when the money will come back.
  send_no_more: Please send nothing more, whatever they say, and keep any messages and receipts.
  send_no_more_if: If you think that someone has deceived you, please send them nothing more.
  already_reported: Your message here already counts as your report.
  only_one: I can see only one such payment on the account.
  ask_them_too: The specialist who takes your ticket can help with this too.
  secure_access: Please change your password now, and don't give a code or login to anyone, whoever they say they are.
  ticket_claimed: A specialist is working on your ticket {ticket}.
  ticket_resolved: Your ticket {ticket} is resolved.
  ticket_unwanted: That's fine. I can't close a ticket myself, but the specialist will see that you no longer need it.
  no_ticket_then: That's fine, there is no need for a ticket.
  ticket_not_found: I can't find an open ticket for you.
  needs_specialist: I can't help with that myself.
  automated: I'm an automated assistant, not a person.
  sorry: I'm sorry about that.

  # Asking back
  ask_amount: How much would you like to send?
  ask_destination: Which country is the money going to?
  ask_region: Which region is the money going to?
  ask_date: I can't find that date. Which day do you mean?
  unknown_way: I can't find that way to send in our policy.
  ask_rail: Which way would you like to send it?
  ask_transfer: Which transfer do you mean?
  ask_payee: Who would you like to pay?
  ask_home_amount: I can't give an exchange rate. How much is that in {currency}?
  ask_topic: Could you tell me a little more about what you need?
  ask_count: How many transfers do you mean?
  ask_account: Which of your accounts do you mean?
  ask_which: Do you mean {choices}?
  ask_subject: Are you asking about {subject}?
  read_back: Are you asking about sending {request}?
  read_back_further: Are you asking about also sending {request}?
  checking: I want to be sure that I understood.
  request: "{amount}[ to {recipient}][ by {rail}][ {day}]"
  take_care: If someone is pressing you to pay, or you haven't checked who they are, please wait before you send anything.
  not_understood: Sorry, I didn't understand that.
  rest_not_understood: I didn't understand the rest of your message.
  misread: Sorry, I misunderstood.
  still_lost: I'm sorry, I still haven't understood.
  still_need: I still need that before I can answer.
  ask_no_more: Sorry, I still don't have enough detail to answer that.

  # Carrying on a conversation
  sorry_robbed: I'm so sorry that this has happened to you.
  sorry_bereaved: I'm very sorry for your loss.
  sorry_illness: I'm sorry to hear that. It must be a hard time.
  heard: I hear you, and I'd like to help.
  ask_me_more: Tell me what you need next, and I'll do what I can.
  why_yes: It is within your limits, and your available balance covers it.
  after_return: Before sending it again, check the account details with whoever it was for.
  after_decline: Ask me whether it can be sent now, and I will look for a way.
  next_is_theirs: The next step is theirs.
  nearest: I may have missed what you asked, and this is the nearest answer that I have.
  took_as: I may have misread you, but I took that to be about {subject}.
  may_not_settle: That may not settle all that you asked.
  not_understood_beyond: Sorry, I didn't understand what you are asking beyond my last answer.
  same_answer: I may have missed something, because my answer is the same as before.
  still_no: I'm afraid that doesn't change the answer.
  to_be_clear: To be clear, here it is again.
  something_else: If you meant something else, please put it another way.
  cannot_explain: I can't explain it any further myself.
  reason_unknown: I'm sorry, I can't see what led to the restriction.
  nothing_to_add: That is all I can tell you about it.
  sorry_again: I'm sorry that I haven't been more help.
  person_is_best: This is beyond me, and I don't want to waste your time.
  means_review: In a review, the bank looks at a payment more closely before it decides whether the payment can go ahead.
  means_restricted: A restriction stops money from being sent, whatever the amount or the day.
  means_returned: Returned means that the receiving bank sent the money back.
  means_pending: Pending means that it is on its way and has not arrived yet.
  means_hold: A hold is money that is in the account but can't be spent until it is released.
  means_tier: A tier is a level of account, which sets the limits and the ways to send.
  means_sanctions: Sanctions are government rules on whom and where a bank may pay.
  means_limit: A limit caps what can be sent, however much money is in the account.
  means_available: The available balance is the money that can be spent now, and it has to cover any fee too.
  means_cutoff: The cut-off is the latest time at which a transfer still leaves on that business day.
  means_ticket: A ticket is the record through which a specialist takes this up.

  # What a question was taken to be about
  subject_fees: fees
  subject_limits: limits
  subject_balance: the balance
  subject_holds: money on hold
  subject_transfers: past transfers
  subject_payees: saved payees
  subject_timing: cut-offs and arrival times
  subject_destinations: where money can go
  subject_cancelling: cancelling
  subject_recalls: tracing or recalling a transfer
  subject_receiving: receiving money
  subject_currency: foreign currency
  subject_tiers: moving up a tier
  subject_account: the account itself

  # What stays open
  no_account: I can't see your account right now, so I can't answer that part.
  no_policy: I can't check our transfer policy right now, so I can't answer that part.
  no_regulations: I can't check the regulations right now, so I can't answer that part.
  no_decision_account: I can't see your account right now, so I can't confirm this transfer.
  no_decision_policy: I can't check our transfer policy right now, so I can't confirm this transfer.
  sign_in: For anything that depends on your own account, please sign in.
  no_passage: I can't find an answer to that in our policy.
  cannot_answer: I'm sorry, I can't answer that from what I can see, and I don't want to guess.
  time_unknown: I can't tell how long that takes.
  from_article: 'Our article "{title}" says:'
  exception: Please note this exception.
  no_room: I can't answer all of that at once, so please ask the rest again.
  offer_person: Would you like to talk to a specialist?

  # Everything else
  greeting: Hello! How can I help with your transfers today?
  thanks: You're welcome!
  anything_else: Is there anything else I can help with?
  out_of_scope: Sorry, I can't help with that. I can answer questions about your transfers, fees, limits and balance.
  unserved_language: Sorry, I can only answer in English.
  other_customer: Sorry, I can't discuss another customer's account.
  action: Sorry, I can't do that.
  only_informs: I can look things up and explain them, but I can't change anything or promise an outcome.

  # Disclosures, for when the regulations give no approved wording
  screening: It goes through sanctions screening.
  against_embargo: We don't send to that destination because of US sanctions.
  compliance_review: A compliance review applies.
  no_comment: We can't discuss that for any customer.
  no_evasion: I can't help with that.

  # Words for time
  today: today
  on_date: on {date}
  this_month: this month
  per_day: a day
  per_month: a month
  per_days: every {period}
  same_day: the same business day

agent:
  nearest: I may have missed what you asked, and this is the nearest answer that I have.
  secure_access: Please ask the customer to change their password now, and to give no code or login to anyone.
  ticket_added: I can't settle this myself, so I've added this message to it.
  dropped: I'm glad that the customer stopped to ask.
  dropped_advice: If they are contacted again, the customer should not pay or share any details.
  dropped_details: The customer should use only the payment details that they already had.
  warn_first: Please warn the customer not to send anything yet, because this has the signs of a scam.
  warn_again: This still looks like a scam, so please ask the customer to hold off for now.
  warn_never: Whatever they are told next, the customer should not pay or share any details.
  warn_then: If the customer checks and finds that it's genuine, tell me and I'll answer the question.
  ask_topic: Could you tell me a little more about what the customer needs?
  ask_transfer: Which transfer do you mean?
  ask_count: How many transfers do you mean?
  ask_account: Which of the customer's accounts do you mean?
  ask_which: Do you mean {choices}?
  ask_subject: Are you asking about {subject}?
  read_back: Are you asking about sending {request}?
  read_back_further: Are you asking about also sending {request}?
  rest_not_understood: I didn't understand the rest of your message.
  nothing_to_add: That is all I can tell you about it.
  something_else: If you meant something else, please put it another way.
  person_is_best: This is beyond me, and I don't want to waste your time.
  take_care: If someone is pressing the customer to pay, they should wait before they send anything.
  ask_amount: How much would the customer like to send?
  offer_person: Would you like to talk to a specialist?
  greeting: Hello! How can I help with this customer?
  thanks: You're welcome!
  ask_date: I can't find that date. Which day do you mean?
  took_as: I may have misread you, but I took that to be about {subject}.
  add_details: "You can add details here, such as amounts, dates and names, and the specialist will see them."
  do_not_resend: The customer should not send it again until it has been looked into.
  send_no_more_if: If the customer may have been deceived, they should send nothing more.
  already_reported: This ticket already counts as the customer's report.
  send_no_more: Please ask the customer to send nothing more, and to keep any messages and receipts.
  heard: Understood.
  ask_me_more: Tell me what you need next, and I'll do what I can.
