package composer

import (
	"fmt"
	"testing"
)

const screening = "Sanctions screening may add 1 to 2 business days. "

func timingTo(country, rest string) string {
	return fmt.Sprintf(`intents {topic: TOPIC_TIMING order {place {country: %q}} %s}`, country, rest)
}

func TestADeadlineIsAnsweredFirstAndAllowsForDelays(t *testing.T) {
	const sentToday = "If you send an international wire today, it arrives by Dec 22. The cut-off for an international wire is 3:00 PM ET. " + screening
	const atLatest, onlyWay = "In that case, it would arrive by Dec 24.", " It is the only way that reaches there."
	talk(t, "cust-55017",
		exchange{inquiry: timingTo("GB", `arrive_by: "2026-12-24"`), answer: "Yes, it should be there in time. " + sentToday + atLatest},
		exchange{inquiry: timingTo("NG", `arrive_by: "2026-12-24"`), answer: "I can't confirm that it arrives in time. " + sentToday +
			"Transfers to Nigeria get an enhanced review, which may add up to 3 business days. In that case, it would arrive by Dec 30." + onlyWay},
		exchange{inquiry: timingTo("GB", `arrive_by: "2026-12-16"`), answer: "It would not be there in time. " + sentToday + atLatest + onlyWay},
	)
}

// Seven business days before Jan 4, with Christmas and New Year's Day left out, is Dec 22.
func TestTheLastDayToSendAllowsForHolidaysAndScreening(t *testing.T) {
	talk(t, "cust-66209", exchange{inquiry: timingTo("GB", `text: "how late can it go, at the latest" arrive_by: "2027-01-04"`),
		answer: "If you send an international wire on Dec 22, it arrives by Dec 30. That is the last day to send it and be in time, allowing for the usual delays. " +
			"The cut-off for an international wire is 3:00 PM ET. Sanctions screening may add 1 to 2 business days."})
}

func TestANamedDayIsOrIsNotABusinessDay(t *testing.T) {
	const on = `intents {topic: TOPIC_TIMING text: "is the bank open then" aspects: ASPECT_CUTOFF order {rails: "domestic_wire" date: %q}}`
	const cutoff = "The cut-off for a domestic wire is 4:00 PM ET."
	talk(t, "cust-66209",
		exchange{inquiry: fmt.Sprintf(on, "2026-12-24"), answer: "That day is a business day. " + cutoff},
		exchange{inquiry: fmt.Sprintf(on, "2026-12-25"), answer: "That day is not a business day. If you send a domestic wire on Dec 25, it leaves on Dec 28. " + cutoff},
	)
}

func TestARailIsNotTimedToAPlaceThatItDoesNotReach(t *testing.T) {
	talk(t, "cust-31877", exchange{inquiry: `intents {topic: TOPIC_TIMING aspects: ASPECT_ARRIVAL order {rails: "instant_ach" place {country: "PH"}}}`,
		answer: "An instant ACH only reaches accounts in the United States. An international wire arrives in 2 to 5 business days. " +
			"Sanctions screening may add 1 to 2 business days."},
		exchange{inquiry: `intents {topic: TOPIC_TIMING aspects: ASPECT_ARRIVAL order {rails: "instant_ach"}}`,
			answer: "An instant ACH arrives within 30 minutes. An instant ACH only reaches accounts in the United States."})
}

func TestAHoldThatLiftsInTimeIsToldFirst(t *testing.T) {
	talk(t, "cust-73120", exchange{inquiry: `intents {topic: TOPIC_CAN_SEND order {amount {cents: 400000 currency: "USD"} rails: "domestic_wire" date: "2026-12-21"}}`,
		answer: "That should be possible on that day, once the money on hold has been released. Until then, you can't send $4,000 by domestic wire. " +
			"Your available balance is $3,020. You have a $2,000 card authorization hold, which is released on Dec 18."})
}
