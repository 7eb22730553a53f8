package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/money"
)

func newRunCommand() *cobra.Command {
	c := client{target: target{needsState: true}}
	cmd := &cobra.Command{Use: "run RUN_ID", Short: "Show how a run went, rejected drafts included", Args: oneArgument("run ID")}
	return c.command(cmd, func(ctx context.Context, args []string) error {
		response, err := c.assistant.GetRun(ctx, &pb.GetRunRequest{RunId: args[0]})
		if err != nil {
			return err
		}
		c.show(response, func() { c.out.run(response.GetRun()) })
		return nil
	})
}

func (p *printer) run(run *pb.Run) {
	p.field("Run", run.GetId())
	p.field("Started", moment(run.GetStartedAt()))
	p.field("Caller", run.GetCaller().GetSubject())
	p.field("Customer", run.GetCustomerId())
	p.field("Session", run.GetSessionId())
	p.field("Trace", run.GetTraceId())
	p.field("Question", run.GetInquiry().GetText())
	p.field("Topics", topics(run.GetInquiry()))
	p.evidence(run.GetEvidence())
	p.blank()
	p.rejectedDrafts(run)
	outcome := run.GetOutcome()
	if outcome == nil {
		p.field("Ending", "still running")
		return
	}
	p.field("Answer", outcome.GetAnswer())
	p.field("Decision", word(outcome.GetDecision()))
	p.field("Rating", word(run.GetRating()))
	p.field("Ticket", outcome.GetTicketId())
	p.field("Quality", word(outcome.GetQuality()))
	p.cycles(run)
	p.field("Ending", word(outcome.GetEnding()))
}

// cycles shows each evaluation's verdict, and the repairs between them.
func (p *printer) cycles(run *pb.Run) {
	var verdicts []pb.Verdict
	var repairs []pb.RepairAction
	var judged []string
	for i, cycle := range run.GetCycles() {
		verdicts, repairs = append(verdicts, cycle.GetVerdict()), append(repairs, cycle.GetRepairs()...)
		if j := cycle.GetJudgement(); j != nil {
			judged = append(judged, fmt.Sprintf("draft %d: %s, %d of %d decoys missed", i+1, word(j.GetStanding()), j.GetDecoysMissed(), j.GetDecoys()))
		}
	}
	p.field("Verdicts", words(verdicts))
	p.field("Repairs", words(repairs))
	p.field("Judge", strings.Join(judged, "\n"))
}

func topics(inquiry *pb.Inquiry) string {
	var asked []pb.Topic
	for _, intent := range inquiry.GetIntents() {
		asked = append(asked, intent.GetTopic())
	}
	return words(asked)
}

// evidence shows the outline of what a run knew. --json has all of it.
func (p *printer) evidence(ev *pb.Evidence) {
	if account := ev.GetSnapshot().GetAccount(); account != nil {
		p.field("Account", fmt.Sprintf("ending in %s, %s, %s available of %s%s", account.GetLastFour(), ev.GetSnapshot().GetTier(),
			money.Format(account.GetAvailable()), money.Format(account.GetCurrent()), map[bool]string{true: ", restricted"}[account.GetRestricted()]))
	}
	p.field("Policy", ev.GetRulebook().GetVersion())
	for _, quote := range ev.GetQuotes() {
		var options []string
		for _, option := range quote.GetOptions() {
			var reasons []pb.Reason
			for _, objection := range option.GetObjections() {
				reasons = append(reasons, objection.GetReason())
			}
			options = append(options, strings.TrimSuffix(option.GetRail()+" "+word(option.GetDecision())+": "+words(reasons), ": "))
		}
		p.field("Quote", strings.Join(options, "\n"))
	}
	p.field("Down", words(ev.GetUnavailable()))
}
