package inquiry

import (
	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
)

var (
	isUrgent, isRefused, isTerm, getsYesOrNo, needsTicket = decide.IsIncident, decide.IsRefused, decide.IsTerm, decide.GetsYesOrNo, decide.OpensTicket
	aboutOwnAccount, aboutPast, asksNothing, informs      = decide.AboutOwnAccount, decide.AboutPast, decide.AsksNothing, decide.Informs
)

func aboutSending(topic pb.Topic) bool { return decide.AboutSending(&pb.Intent{Topic: topic}) }

func opensTicket(q question) bool { return needsTicket(q.topic) }
