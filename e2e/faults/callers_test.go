package faults

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

const (
	attemptTimeout = 20 * time.Second
	retryPause     = 100 * time.Millisecond
	// giveUpAfter only ends a test that has failed already.
	giveUpAfter = 3 * time.Minute
)

// retryable is what docs/state.md tells a caller to send again.
var retryable = []codes.Code{codes.Unavailable, codes.Aborted, codes.DeadlineExceeded, codes.ResourceExhausted}

// callers send requests as a bank's chat backend would, each attempt to the next orchestrator.
type callers struct {
	t        *testing.T
	replicas []pb.AssistantServiceClient

	sent, retries atomic.Int64
}

// converse sends the turns in order, the first of them to the given replica.
func (c *callers) converse(turns conversation, replica int) {
	for _, turn := range turns {
		responses := make([]*pb.AskResponse, 2)
		var twin sync.WaitGroup
		if turn.manner == twinned {
			twin.Go(func() { responses[1] = c.send(turn.AskRequest, replica+1, askAndWait) })
		}
		if turn.manner == abandoned {
			responses[0] = c.send(turn.AskRequest, replica, askAndHangUp)
		} else {
			responses[0] = c.send(turn.AskRequest, replica, askAndWait)
		}
		twin.Wait()
		turn.responses = slices.DeleteFunc(responses, func(r *pb.AskResponse) bool { return r == nil })
		c.sent.Add(1)
		replica++
	}
}

type attempt func(context.Context, pb.AssistantServiceClient, *pb.AskRequest) (*pb.AskResponse, error)

func (c *callers) send(req *pb.AskRequest, replica int, try attempt) *pb.AskResponse {
	for began := time.Now(); c.t.Context().Err() == nil; replica++ {
		ctx, cancel := context.WithTimeout(c.t.Context(), attemptTimeout)
		response, err := try(ctx, c.replicas[replica%len(c.replicas)], req)
		cancel()
		if err == nil || c.t.Context().Err() != nil {
			return response
		}
		if !slices.Contains(retryable, status.Code(err)) || time.Since(began) > giveUpAfter {
			c.t.Errorf("%s was never answered: %v", req.GetRequestId(), err)
			break
		}
		c.retries.Add(1)
		time.Sleep(retryPause)
	}
	return nil
}

func askAndWait(ctx context.Context, client pb.AssistantServiceClient, req *pb.AskRequest) (*pb.AskResponse, error) {
	return client.Ask(ctx, req)
}

// askAndHangUp returns at the first sign that the run has started. There is a response only
// when an earlier attempt had started it.
func askAndHangUp(ctx context.Context, client pb.AssistantServiceClient, req *pb.AskRequest) (*pb.AskResponse, error) {
	stream, err := client.AskStream(ctx, req)
	if err != nil {
		return nil, fmt.Errorf("open the stream: %w", err)
	}
	update, err := stream.Recv()
	return update.GetResponse(), err
}
