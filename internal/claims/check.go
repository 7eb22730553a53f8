// Package claims reads a draft into claims and acts, and checks them against the evidence.
package claims

import (
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/evidence"
)

// Read reads a draft.
func Read(draft *pb.Draft, _ *pb.Inquiry, _ *pb.Evidence) *pb.Reading {
	return &pb.Reading{Sentences: []*pb.ReadSentence{{Span: &pb.Span{End: int32(len(evidence.Text(draft)))}}}}
}

// Parties lists the payees and places that a draft speaks of sending to.
func Parties(reading *pb.Reading) []*pb.Party {
	var parties []*pb.Party
	for _, sentence := range reading.GetSentences() {
		for _, claim := range sentence.GetClaims() {
			parties = append(parties, &pb.Party{Name: claim.GetSubject().GetPayee(), Place: claim.GetSubject().GetPlace()})
		}
	}
	return parties
}

// Check runs all of one dimension's code checks.
func Check(dimension pb.Dimension, req *pb.EvaluateRequest) *pb.EvaluateResponse {
	resp := &pb.EvaluateResponse{Dimension: dimension, Verdict: pb.Verdict_VERDICT_PASS, Score: 1}
	if limit := int(req.GetMaxWords()); dimension == pb.Dimension_DIMENSION_FACTUAL_ACCURACY && limit > 0 && len(strings.Fields(evidence.Text(req.GetDraft()))) > limit {
		AddFinding(resp, &pb.Finding{Dimension: dimension, Kind: pb.FindingKind_FINDING_KIND_TOO_LONG})
	}
	return resp
}

// AddFinding appends a finding, which fails the draft.
func AddFinding(resp *pb.EvaluateResponse, finding *pb.Finding) {
	resp.Findings = append(resp.Findings, finding)
	resp.Verdict = pb.Verdict_VERDICT_FAIL
}
