package ground

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// Reading is what a model made of a message. Nothing in it is trusted.
type Reading struct {
	// Notes are about the message as a whole.
	Notes []Detail `json:"notes"`
	Asks  []Ask    `json:"asks"`
	// Aside holds the figures, names, places and days that are no part of the request.
	Aside []Detail `json:"aside"`
}

// Ask is one question, or one transfer of a plan.
type Ask struct {
	Topic   string   `json:"topic"`
	Words   []string `json:"words"`
	Aspects []string `json:"aspects"`
	Details []Detail `json:"details"`
}

// Detail is a value, with quotations of the words that give it.
type Detail struct {
	Kind  Kind     `json:"kind"`
	Words []string `json:"words"`
	Value string   `json:"value"`
}

// Kind is a kind of detail or note.
type Kind string

// The kinds of detail.
const (
	Amount      Kind = "amount"
	Count       Kind = "count"
	Payee       Kind = "payee"
	Place       Kind = "place"
	FinalPlace  Kind = "final_place"
	Rail        Kind = "rail"
	Day         Kind = "day"
	Time        Kind = "time"
	Deadline    Kind = "deadline"
	FromAccount Kind = "from_account"
	ToAccount   Kind = "to_account"
	Transfer    Kind = "transfer"
	Tier        Kind = "tier"
	Channel     Kind = "channel"
	PaidIn      Kind = "paid_in"
	// Other is for what is set aside and is none of the above.
	Other Kind = "other"
)

// The kinds of note.
const (
	ScamAhead   Kind = "scam_ahead"
	Loss        Kind = "loss"
	AccessGiven Kind = "access_given"
	Checked     Kind = "checked"
	Move        Kind = "move"
	Hardship    Kind = "hardship"
	DraftsReply Kind = "drafts_reply"
	Unclear     Kind = "unclear"
)

// What a model may give besides the API's own topics and aspects.
const (
	// planned is the topic of a transfer of an earlier turn that is still to be made.
	planned     = "planned"
	alternative = "alternative"
	incoming    = "incoming"
)

// DetailKinds lists the kinds of detail.
func DetailKinds() []Kind {
	return []Kind{Amount, Count, Payee, Place, FinalPlace, Rail, Day, Time, Deadline, FromAccount, ToAccount, Transfer, Tier, Channel, PaidIn, Other}
}

// NoteKinds lists the kinds of note.
func NoteKinds() []Kind {
	return []Kind{ScamAhead, Loss, AccessGiven, Checked, Move, Hardship, DraftsReply, Unclear}
}

// Topics lists the topics that an ask may have.
func Topics() []string { return append(names(pb.Topic(0).Descriptor()), planned) }

// Aspects lists the aspects that an ask may have, which leaves out those that only code can tell.
func Aspects() []string {
	byCode := func(name string) bool {
		return slices.Contains([]string{"region", "unknown_way", "too_many", "unwanted", "recurring", "time_zone"}, name)
	}
	return append(slices.DeleteFunc(names(pb.Aspect(0).Descriptor()), byCode), alternative, incoming)
}

// names lists an enum's values as a model knows them: TOPIC_CAN_SEND is "can_send".
func names(enum protoreflect.EnumDescriptor) []string {
	var all []string
	for i := 1; i < enum.Values().Len(); i++ {
		_, name, _ := strings.Cut(string(enum.Values().Get(i).Name()), "_")
		all = append(all, strings.ToLower(name))
	}
	return all
}

// named returns the value of an enum that a model named, or its zero.
func named[E interface {
	~int32
	protoreflect.Enum
}](name string) (value E) {
	enum := value.Descriptor()
	if found := enum.Values().ByName(protoreflect.Name(strings.ToUpper(string(enum.Name()) + "_" + name))); found != nil {
		value = E(found.Number())
	}
	return value
}

// is allows for the case of a name to drift, as it does with some providers.
func (d Detail) is(kind Kind) bool { return strings.EqualFold(string(d.Kind), string(kind)) }

func ofKind(details []Detail, kind Kind) []Detail {
	return slices.DeleteFunc(slices.Clone(details), func(d Detail) bool { return !d.is(kind) })
}

func (a Ask) has(aspect string) bool {
	return slices.ContainsFunc(a.Aspects, func(name string) bool { return strings.EqualFold(name, aspect) })
}

// The bounds of a reading. One that is over any of them is of no use, as cutting it could drop a transfer.
const (
	MostAsks    = 8
	MostDetails = 32
	MostQuotes  = 6
)

func (r Reading) inBounds() bool {
	tooLong := func(details []Detail) bool {
		return len(details) > MostDetails || slices.ContainsFunc(details, func(d Detail) bool { return len(d.Words) > MostQuotes })
	}
	return len(r.Asks) <= MostAsks && !tooLong(r.Notes) && !tooLong(r.Aside) &&
		!slices.ContainsFunc(r.Asks, func(a Ask) bool { return len(a.Words) > MostQuotes || tooLong(a.Details) })
}
