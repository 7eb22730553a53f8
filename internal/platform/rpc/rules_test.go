package rpc_test

import (
	"strings"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/rpc"
)

func writeRequest(currency string) *pb.WriteRequest {
	return &pb.WriteRequest{Inquiry: &pb.Inquiry{Intents: []*pb.Intent{{Order: &pb.Order{Amount: &pb.Money{Cents: 100, Currency: currency}}}}}}
}

func TestValidateReachesARuleUnderFieldsThatHaveNone(t *testing.T) {
	if err := rpc.Validate(writeRequest("USD")); err != nil {
		t.Error(err)
	}
	const field = "inquiry.intents[0].order.amount.currency"
	if err := rpc.Validate(writeRequest("dollars")); err == nil || !strings.Contains(err.Error(), field) {
		t.Errorf("got %v, want an error that names %s", err, field)
	}
}
