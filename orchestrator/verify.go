package orchestrator

import (
	"context"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/mask"
	"github.com/countersign/countersign/orchestrator/internal/runner"
)

// verify runs the graph for one evaluation. A specialist's reply comes with its ticket.
func verify(ctx context.Context, r *runner.Runner, req *pb.VerifyRequest, resolves *pb.TicketBrief) (*pb.VerifyResponse, error) {
	if isBlank(req.GetDraft()) {
		return nil, blank("draft")
	}
	started := verification(ctx, req)
	started.Resolves, started.Visitor = resolves, isVisitor(req.GetCustomerId())
	result, err := run(ctx, r, started, "", nil)
	if err != nil {
		return nil, err
	}
	cycle := result.State.LastCycle()
	return &pb.VerifyResponse{
		Verdict:   result.State.Verdict(),
		Findings:  cycle.GetFindings(),
		Undecided: cycle.GetUndecided(),
		Checks:    cycle.GetChecks(),
		Supports:  cycle.GetSupports(),
		Judge:     cycle.GetJudgement().GetStanding(),
		Notice:    noticeOf(result.State.Understood.GetNeeds()),
		RunId:     result.Response.GetRunId(),
		TraceId:   result.Response.GetTraceId(),
	}, nil
}

// verification starts a run that ends after one evaluation.
func verification(ctx context.Context, req *pb.VerifyRequest) *pb.Started {
	return &pb.Started{
		Verify:       true,
		CustomerId:   req.GetCustomerId(),
		AccountId:    req.GetAccountId(),
		Caller:       auth.Caller(ctx),
		Question:     mask.Text(strings.TrimSpace(req.GetQuestion())),
		EarlierTurns: maskedTurns(req.GetEarlierTurns()),
		// Masking keeps every byte in its place, so spans fit the caller's own text.
		Draft: mask.Text(req.GetDraft()),
	}
}

// maskedTurns keeps the words alone of the end of a conversation that a caller sent. It goes back only so far,
// since all that it keeps is masked, read and recorded: the last turn whole, and others while there is room.
func maskedTurns(turns []*pb.Turn) []*pb.Turn {
	const roomForQuestions, roomForAnswers = 6 << 10, 24 << 10
	var (
		masked             []*pb.Turn
		questions, answers int
	)
	for _, turn := range slices.Backward(turns) {
		questions, answers = questions+len(turn.GetQuestion()), answers+len(turn.GetAnswer())
		if len(masked) > 0 && (questions > roomForQuestions || answers > roomForAnswers) {
			break
		}
		masked = append(masked, &pb.Turn{Question: mask.Text(turn.GetQuestion()), Answer: mask.Text(turn.GetAnswer())})
	}
	slices.Reverse(masked)
	return masked
}

// noticeOf returns the most urgent matter that starts a legal clock.
func noticeOf(needs []*pb.Need) pb.Matter {
	for _, need := range needs {
		if decide.IsUrgent(need.GetMatter()) {
			return need.GetMatter()
		}
	}
	return pb.Matter_MATTER_UNSPECIFIED
}
