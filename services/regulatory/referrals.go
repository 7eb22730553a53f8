package regulatory

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/rpcerr"
	"github.com/countersign/countersign/services/regulatory/internal/records"
	"github.com/countersign/countersign/services/regulatory/internal/referral"
)

const defaultPageSize = 100

// Observe is ObserveBatch for one question.
func (s *Service) Observe(ctx context.Context, req *pb.ObserveRequest) (*pb.ObserveResponse, error) {
	if _, err := s.ObserveBatch(ctx, &pb.ObserveBatchRequest{Observations: []*pb.ObserveRequest{req}}); err != nil {
		return nil, err
	}
	return &pb.ObserveResponse{}, nil
}

// ObserveBatch files the referrals that some questions call for. It makes one write whether or not there are any,
// so that its failure says nothing of them.
func (s *Service) ObserveBatch(ctx context.Context, req *pb.ObserveBatchRequest) (*pb.ObserveBatchResponse, error) {
	now, law, rules := s.now(), s.law.Get(), s.cfg.rules()
	var referrals []*pb.Referral
	for _, observed := range req.GetObservations() {
		at := now
		if observed.GetAt() != nil {
			at = observed.GetAt().AsTime()
		}
		referrals = append(referrals, rules.Examine(referral.Observation{Request: observed, At: at, Watched: law.InForce(at).Watched}, now)...)
	}
	if s.store.File(ctx, referrals...) == nil {
		return &pb.ObserveBatchResponse{}, nil
	}
	// That error could name a referral's key. The same write with nothing to file cannot.
	// A caller that has gone away says nothing of the store.
	if err := s.store.File(ctx); err != nil && !errors.Is(err, context.Canceled) {
		slog.ErrorContext(ctx, "the compliance records cannot be written", "error", err.Error())
	}
	return nil, rpcerr.New(pb.ErrorReason_ERROR_REASON_STORE_UNAVAILABLE, "the compliance records cannot be written; it is safe to send again")
}

// ReadReferrals returns a page of referrals, newest first, once it has recorded who read them.
func (s *Service) ReadReferrals(ctx context.Context, req *pb.ReadReferralsRequest) (*pb.ListReferralsResponse, error) {
	reader, err := officer(req.GetCaller())
	if err != nil {
		return nil, err
	}
	customerID, below := req.GetRequest().GetCustomerId(), req.GetRequest().GetPageToken()
	if below != "" && !records.ValidID(below) {
		return nil, rpcerr.New(pb.ErrorReason_ERROR_REASON_INVALID_REQUEST, "page_token is not one that this service gave")
	}
	size := cmp.Or(max(int(req.GetRequest().GetPageSize()), 0), defaultPageSize)
	// One more than a page tells whether another follows.
	referrals, err := s.store.Referrals(ctx, customerID, below, size+1)
	if err != nil {
		return nil, errRecords
	}
	for _, flag := range s.onFile {
		if (customerID == "" || flag.GetCustomerId() == customerID) && (below == "" || flag.GetId() < below) {
			referrals = append(referrals, proto.CloneOf(flag))
		}
	}
	slices.SortFunc(referrals, func(a, b *pb.Referral) int { return strings.Compare(b.GetId(), a.GetId()) })

	page := &pb.ListReferralsResponse{Referrals: referrals}
	if len(referrals) > size {
		page.Referrals, page.NextPageToken = referrals[:size], referrals[size-1].GetId()
	}
	if err := s.store.AddDismissals(ctx, page.GetReferrals()...); err != nil {
		return nil, errRecords
	}
	if err := s.store.RecordRead(ctx, reader, customerID, page.GetReferrals()); err != nil {
		return nil, errRecords
	}
	return page, nil
}

// RecordDismissal marks a referral as unfounded, and journals who did and why.
func (s *Service) RecordDismissal(ctx context.Context, req *pb.RecordDismissalRequest) (*pb.DismissReferralResponse, error) {
	who, err := officer(req.GetCaller())
	if err != nil {
		return nil, err
	}
	id, reason := req.GetRequest().GetReferralId(), strings.TrimSpace(req.GetRequest().GetReason())
	if reason == "" {
		return nil, rpcerr.New(pb.ErrorReason_ERROR_REASON_INVALID_REQUEST, "a dismissal needs a reason")
	}
	stored, err := s.store.ByID(ctx, id)
	if err != nil {
		return nil, errRecords
	}
	known := slices.Concat(stored, s.onFile)
	at := slices.IndexFunc(known, func(r *pb.Referral) bool { return r.GetId() == id })
	if at < 0 {
		return nil, rpcerr.New(pb.ErrorReason_ERROR_REASON_NOT_FOUND, "there is no referral with that ID")
	}
	found := proto.CloneOf(known[at])
	dismissal := &pb.Dismissal{Reason: reason, DismissedBy: who, DismissedAt: timestamppb.New(s.now())}
	if s.store.Dismiss(ctx, found, dismissal) != nil || s.store.AddDismissals(ctx, found) != nil {
		return nil, rpcerr.New(pb.ErrorReason_ERROR_REASON_STORE_UNAVAILABLE, "the dismissal may not have been recorded; it is safe to send again")
	}
	return &pb.DismissReferralResponse{Referral: found}, nil
}

// errRecords is the same whatever failed, since errors are logged and the step that failed could show that a referral exists.
var errRecords = rpcerr.New(pb.ErrorReason_ERROR_REASON_STORE_UNAVAILABLE,
	"the compliance records could not be read: Redis is down, or a newer release wrote them")
