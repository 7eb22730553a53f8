package orchestrator

import (
	"errors"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/orchestrator/internal/graph"
)

// Replay takes a recorded run through the graph again, with no service and no model, and returns how it ends.
func Replay(record *pb.RunRecord) (*pb.Outcome, error) {
	outcome := graph.Replay(record.GetEvents()).Outcome()
	if outcome == nil {
		return nil, errors.New("the recorded events do not end the run")
	}
	return outcome, nil
}

// View shows a run to staff. It is nil for a record with no events.
func View(record *pb.RunRecord) *pb.Run {
	if len(record.GetEvents()) == 0 {
		return nil
	}
	state := graph.Replay(record.GetEvents())
	return &pb.Run{
		Id:         state.Started.GetRunId(),
		CustomerId: state.Started.GetCustomerId(),
		SessionId:  state.Started.GetSessionId(),
		Caller:     state.Started.GetCaller(),
		TraceId:    state.Started.GetTraceId(),
		StartedAt:  record.GetEvents()[0].GetAt(),
		Inquiry:    state.Inquiry,
		Evidence:   state.Evidence,
		Cycles:     state.Cycles,
		ModelCalls: state.ModelCalls,
		Outcome:    record.GetOutcome(),
	}
}
