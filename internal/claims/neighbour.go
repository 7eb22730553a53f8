package claims

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

var qualifiers = []struct {
	cue       cue
	qualifier pb.Qualifier
}{
	{"about", pb.Qualifier_QUALIFIER_ABOUT},
	{"just_over", pb.Qualifier_QUALIFIER_OVER},
	{"just_under", pb.Qualifier_QUALIFIER_UNDER},
	{"upto", pb.Qualifier_QUALIFIER_UP_TO},
}

// disambiguate settles the words whose meaning depends on a neighbour.
func disambiguate(ts terms) terms {
	for i, t := range ts {
		switch {
		case t.is("figure"):
			settleFigure(ts, i)
		case t.is("no", "yes"):
			settleAnswer(t, ts.at(i+1))
		case t.is("rail"):
			settleRail(t, ts.at(i-1), ts.at(i+1))
		default:
			settleWord(ts, i)
		}
	}
	return ts
}

func settleFigure(ts terms, i int) {
	t, next := ts[i], ts.at(i+1)
	last := i + 1
	if next.is("to") {
		last++
	}
	switch {
	case t.is("count") && next != nil && slices.Contains(enumerated, next.word):
		t.cues, t.figure = []cue{"glue"}, nil
		return
	case t.is("count") && ts.at(last).is("count") && !ts.at(last+1).is("noun") && ts[last].figure.GetNumber() > t.figure.GetNumber():
		// A bare range, as in "the usual 2 to 5", counts business days.
		period := &pb.Period{Min: int32(t.figure.GetNumber() / 100), Max: int32(ts[last].figure.GetNumber() / 100), Unit: pb.TimeUnit_TIME_UNIT_BUSINESS_DAYS}
		t.cues, t.figure, t.end = []cue{"figure", "period"}, &pb.Figure{Kind: kindPeriod, Period: period}, ts[last].end
		ts[last].cues, ts[last].figure = []cue{"glue"}, nil
	case t.is("clock") && next.is("your"):
		t.figure.Text = "LOCAL"
	case t.is("period") && next.is("from", "of", "after"):
		// What a period runs from is part of the rule, and must be found in a passage.
		next.cues = []cue{"glue"}
		for _, start := range ts[i+2 : max(min(i+7, len(ts)), i+2)] {
			if start.is("to", "soft", "hard", "stop", "break") {
				break
			}
			if start.is("sent", "due", "statement", "leave", "left", "arrive") {
				start.lose("noun")
				start.gain("start")
			}
		}
	}
	qualify(t, ts.at(i-1))
}

// settleAnswer tells an answer, which stands alone, from "no fee".
func settleAnswer(t, next *term) {
	switch {
	case next == nil || next.is("stop", "break", "hard") || next.is("soft") && len(next.word) == 1 || next.word == "!" || next.word == ".":
		t.lose("not", "none", "guarantee")
	case t.is("not", "neutral"):
		t.lose("no", "yes")
	case t.word == "not":
		t.cues = []cue{"not"}
	}
}

// settleRail tells the rail in "a wire" from the verb in "you can wire".
func settleRail(t, previous, next *term) {
	isVerb := next.is("take", "arrive", "fee") && strings.HasSuffix(next.word, "s")
	switch {
	case t.is("adjective") && next != nil && (next.cues == nil || next.is("noun", "screening", "sanctions", "in_review", "amount", "period") && !next.is("glue") && !isVerb):
		t.meaning = meaning{cues: []cue{"noun"}}
	case !t.is("transfer"):
	case previous.is("modal", "to", "subject", "not") && !t.is("plural"), next.is("amount", "upto") && !previous.is("article") && t.is("send"):
		t.gain("send")
		t.lose("transfer")
	default:
		t.lose("send", "deed")
	}
}

func settleWord(ts terms, i int) {
	t, previous, next := ts[i], ts.at(i-1), ts.at(i+1)
	switch {
	case t.word == "'s" && (previous.is("glue") && !previous.is("we") || next.is("article", "glue", "not") || next != nil && next.word == "been"):
		t.lose("article")
	case t.word == "'s" && t.is("be"):
		t.lose("verb", "be")
	case t.is("status", "in_review") && isGeneric(ts, i):
		t.lose("status")
		t.gain("generic")
	case t.word == "/" && previous.is("figure") && next.is("figure"):
		t.cues = []cue{"glue", "of"}
	case t.is("until") && (next.is("date", "clock", "cutoff") || next.is("article") && ts.at(i+2).is("date", "clock", "cutoff")):
		t.cues = []cue{"glue", "until", "before"}
	case t.is("through") && isCheck(ts[i+1:min(i+5, len(ts))]):
		t.cues = []cue{"noun"}
	case t.is("add") && next.is("upto") && ts.at(i+2).is("amount"):
		t.cues, next.cues = []cue{"noun", "total"}, []cue{"glue"}
	case t.is("available") && (ts[max(i-3, 0):i].has("specialist") || ts.at(i+2).is("invitation")):
		t.cues = []cue{"glue"}
	}
}

func qualify(figure, previous *term) {
	for _, q := range qualifiers {
		if previous.is(q.cue) && figure.qualifier == 0 {
			figure.qualifier, previous.spent = q.qualifier, true
		}
	}
	switch {
	case previous.is("only"):
		previous.spent = true
	case previous.is("within") && figure.is("period"):
		previous.cues = []cue{"glue"}
		if figure.qualifier == 0 {
			figure.qualifier = pb.Qualifier_QUALIFIER_UP_TO
		}
	case previous.is("more") && figure.is("period"):
		previous.cues = []cue{"glue"}
	}
}

// isGeneric tells the status in "declined transfers" or "a returned ACH" from that of a particular transfer.
func isGeneric(ts terms, at int) bool {
	next := at + 1
	for next < at+6 && ts.at(next).is("status", "soft") {
		next++
	}
	attributive := ts.at(next).is("transfer") && !ts.at(next-1).is("soft") && !ts.at(at-1).is("definite", "verb")
	return attributive && (ts.at(next).is("plural") || ts.at(at-1).is("indefinite")) || ts[at].is("in_review") && ts.at(at-1).is("plural")
}

// enumerated are the things that a draft counts only to lay out what follows: "two options".
var enumerated = []string{"options", "ways", "choices", "things", "steps", "different", "main", "quick"}

// isCheck tells "go through screening" from "go through once the screening ends".
func isCheck(object terms) bool {
	at := object.index("screening", "in_review", "enhanced", "review", "sanctions")
	return at >= 0 && !object[:at].has("hard", "soft", "after", "stop")
}
