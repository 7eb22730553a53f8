package graph

import pb "github.com/countersign/countersign/gen/countersign/v1"

// Effect is work for the runner, which answers it with an event.
type Effect interface{ isEffect() }

type (
	// Understand reads the message in the light of its session. It is answered by Understood.
	Understand struct{}

	// OpenTickets opens or joins a ticket for each need. It is answered by Ticketed.
	OpenTickets struct{ Needs []*pb.Need }

	// Retrieve reads sources in parallel. It is answered by Retrieved or Refused.
	Retrieve struct{ Origins []pb.Origin }

	// Quote binds the inquiry to the evidence and decides on its orders. It is answered by Quoted.
	Quote struct{}

	// Write asks a writer for a draft. It is answered by Drafted.
	Write struct{ Writer pb.Writer }

	// Evaluate has the five evaluators check the draft. It is answered by Evaluated.
	Evaluate struct{}

	// Notify asks for the hand-off notice of a ticket, or with none for the outage notice.
	// It is answered by Drafted.
	Notify struct{ Ticket *pb.TicketBrief }

	// Finish is the run's one exit. No event changes a finished run.
	Finish struct{ Outcome *pb.Outcome }
)

func (Understand) isEffect()  {}
func (OpenTickets) isEffect() {}
func (Retrieve) isEffect()    {}
func (Quote) isEffect()       {}
func (Write) isEffect()       {}
func (Evaluate) isEffect()    {}
func (Notify) isEffect()      {}
func (Finish) isEffect()      {}
