package orchestrator

import (
	"context"
	"fmt"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/platform/rpcerr"
)

func (s assistantServer) GetAccount(ctx context.Context, req *pb.GetAccountRequest) (*pb.GetAccountResponse, error) {
	if isVisitor(req.GetCustomerId()) {
		return nil, rpcerr.New(pb.ErrorReason_ERROR_REASON_UNKNOWN_CUSTOMER, "this visitor is not signed in, and may be anyone")
	}
	reading, cancel := context.WithTimeout(ctx, s.runner.CallTimeout)
	defer cancel()
	reply, err := s.runner.Account.GetSnapshot(reading, &pb.GetSnapshotRequest{CustomerId: req.GetCustomerId(), AccountId: req.GetAccountId()})
	switch reason := rpcerr.Reason(err); {
	case reason == pb.ErrorReason_ERROR_REASON_UNKNOWN_CUSTOMER:
		return nil, rpcerr.New(reason, fmt.Sprintf("unknown customer %q", req.GetCustomerId()))
	case reason == pb.ErrorReason_ERROR_REASON_UNKNOWN_ACCOUNT:
		return nil, rpcerr.New(reason, fmt.Sprintf("customer %q has no account %q", req.GetCustomerId(), req.GetAccountId()))
	case err != nil:
		return nil, rpcerr.New(pb.ErrorReason_ERROR_REASON_SOURCE_UNAVAILABLE, "core banking cannot be read; try again")
	}
	look := s.runner.Tickets.Record(auth.Caller(ctx), req.GetCustomerId(), &pb.StaffAction{Action: "GetAccount"})
	if err := s.runner.Store.Audit(ctx, look); err != nil {
		return nil, statusOf(ctx, s.runner.Log, err, "customer", req.GetCustomerId())
	}

	book := s.runner.Books.Latest(ctx).GetRulebook()
	if book == nil {
		policy, _ := s.runner.Policy.GetPolicy(reading, &pb.GetPolicyRequest{}) // The account is of use without the names.
		book = policy.GetRulebook()
	}
	response := &pb.GetAccountResponse{Snapshot: reply.GetSnapshot(), RailNames: map[string]string{}, TierNames: map[string]string{}}
	for _, rail := range book.GetRails() {
		response.RailNames[rail.GetId()] = rail.GetName()
	}
	for _, tier := range book.GetTiers() {
		response.TierNames[tier.GetId()] = tier.GetName()
	}
	return response, nil
}
