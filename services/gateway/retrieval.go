package gateway

import (
	"context"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/services/gateway/internal/prompt"
)

// Understand has a model name the topics of a message.
func (s *Service) Understand(ctx context.Context, req *pb.UnderstandRequest) (*pb.UnderstandResponse, error) {
	topics, calls := ask(ctx, s, prompt.Understand(req), req.GetBudget())
	return &pb.UnderstandResponse{Topics: topics, ModelCalls: calls}, nil
}

// GradePassages has a model say which passages answer a question.
func (s *Service) GradePassages(ctx context.Context, req *pb.GradePassagesRequest) (*pb.GradePassagesResponse, error) {
	if len(req.GetPassages()) == 0 {
		return &pb.GradePassagesResponse{}, nil
	}
	relevant, calls := ask(ctx, s, prompt.Grade(req), req.GetBudget())
	return &pb.GradePassagesResponse{Relevant: relevant, ModelCalls: calls}, nil
}

// RewriteQuery has a model reword a search.
func (s *Service) RewriteQuery(ctx context.Context, req *pb.RewriteQueryRequest) (*pb.RewriteQueryResponse, error) {
	query, calls := ask(ctx, s, prompt.Rewrite(req), req.GetBudget())
	return &pb.RewriteQueryResponse{Query: query, ModelCalls: calls}, nil
}
