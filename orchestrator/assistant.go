package orchestrator

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"unicode/utf8"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/english/mask"
	"github.com/countersign/countersign/internal/platform/rpcerr"
	"github.com/countersign/countersign/orchestrator/internal/runner"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

const (
	// visitorPrefix keeps a visitor's sessions and tickets apart from those of a customer whose ID the channel may have given them.
	visitorPrefix = "visitor-"
	// maxVisitorID leaves room for the prefix in the customer_id of other requests.
	maxVisitorID = 64 - len(visitorPrefix)
)

type assistantServer struct {
	pb.UnimplementedAssistantServiceServer
	runner *runner.Runner
	guard  GuardMode
}

func (s assistantServer) Ask(ctx context.Context, req *pb.AskRequest) (*pb.AskResponse, error) {
	return s.ask(ctx, req, nil)
}

func (s assistantServer) AskStream(req *pb.AskRequest, stream grpc.ServerStreamingServer[pb.AskStreamResponse]) error {
	response, err := s.ask(stream.Context(), req, func(progress *pb.Progress) {
		// The run goes on when its caller has gone.
		_ = stream.Send(&pb.AskStreamResponse{Update: &pb.AskStreamResponse_Progress{Progress: progress}})
	})
	if err != nil {
		return err
	}
	return stream.Send(&pb.AskStreamResponse{Update: &pb.AskStreamResponse_Response{Response: response}})
}

func (s assistantServer) ask(ctx context.Context, req *pb.AskRequest, progress func(*pb.Progress)) (*pb.AskResponse, error) {
	if isBlank(req.GetQuestion()) {
		return nil, blank("question")
	}
	started := &pb.Started{
		CustomerId:   req.GetCustomerId(),
		AccountId:    req.GetAccountId(),
		SessionId:    cmp.Or(req.GetSessionId(), "session-"+rand.Text()[:16]),
		RequestId:    req.GetRequestId(),
		Caller:       auth.Caller(ctx),
		Audience:     cmp.Or(req.GetAudience(), pb.Audience_AUDIENCE_CUSTOMER),
		Question:     mask.Text(req.GetQuestion()),
		Draft:        mask.Text(strings.TrimSpace(req.GetDraft())),
		EarlierTurns: maskedTurns(req.GetEarlierTurns()),
	}
	if req.GetVisitor() {
		if utf8.RuneCountInString(req.GetCustomerId()) > maxVisitorID {
			return nil, rpcerr.New(pb.ErrorReason_ERROR_REASON_INVALID_REQUEST, fmt.Sprintf("a visitor's customer_id must be at most %d characters", maxVisitorID))
		}
		started.Visitor, started.CustomerId, started.AccountId = true, visitorPrefix+req.GetCustomerId(), ""
	}
	content := []string{started.GetQuestion(), started.GetDraft(), req.GetSessionId(), started.GetAccountId(), started.GetAudience().String()}
	for _, turn := range started.GetEarlierTurns() {
		content = append(content, turn.GetQuestion(), turn.GetAnswer())
	}
	result, err := run(ctx, s.runner, started, store.Digest(content...), progress)
	if err != nil {
		return nil, err
	}
	if result.Response.GetAnswer() == "" {
		return nil, status.Errorf(codes.Internal, "run %s reached its step limit with no answer", result.Response.GetRunId())
	}
	return result.Response, nil
}

func (s assistantServer) Verify(ctx context.Context, req *pb.VerifyRequest) (*pb.VerifyResponse, error) {
	return verify(ctx, s.runner, req, nil)
}

func (s assistantServer) GetRun(ctx context.Context, req *pb.GetRunRequest) (*pb.GetRunResponse, error) {
	record, err := s.runner.Store.Run(ctx, req.GetRunId())
	if err != nil {
		return nil, statusOf(ctx, s.runner.Log, err, "run", req.GetRunId())
	}
	view := View(record)
	if view.Rating, err = s.runner.Store.Rating(ctx, req.GetRunId()); err != nil {
		return nil, statusOf(ctx, s.runner.Log, err, "run", req.GetRunId())
	}
	s.runner.Explain(ctx, view)
	return &pb.GetRunResponse{Run: view}, nil
}

func (s assistantServer) GetSession(ctx context.Context, req *pb.GetSessionRequest) (*pb.GetSessionResponse, error) {
	turns, err := s.runner.Store.Session(ctx, req.GetCustomerId(), req.GetSessionId())
	if err != nil {
		return nil, statusOf(ctx, s.runner.Log, err, "session", req.GetSessionId())
	}
	return &pb.GetSessionResponse{Turns: spoken(turns)}, nil
}

func (assistantServer) GetCaller(ctx context.Context, _ *pb.GetCallerRequest) (*pb.GetCallerResponse, error) {
	return &pb.GetCallerResponse{Caller: auth.Caller(ctx)}, nil
}

// spoken drops what turns hold only for understanding follow-ups.
func spoken(turns []*pb.Turn) []*pb.Turn {
	for _, turn := range turns {
		turn.Inquiry, turn.PayeesInReview = nil, nil
	}
	return turns
}

// run takes a request through the graph, and turns every way of not getting through into a status.
func run(ctx context.Context, r *runner.Runner, started *pb.Started, digest string, progress func(*pb.Progress)) (runner.Result, error) {
	result, err := r.Run(ctx, started, digest, progress)
	if err != nil {
		return result, statusOf(ctx, r.Log, err, "request", started.GetRequestId())
	}
	return result, refusalOf(result.State)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func isVisitor(customerID string) bool { return strings.HasPrefix(customerID, visitorPrefix) }
