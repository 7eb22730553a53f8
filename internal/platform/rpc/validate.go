package rpc

import (
	"context"
	"errors"
	"strings"

	"buf.build/go/protovalidate"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/rpcerr"
)

// maxViolations keeps the message to a line.
const maxViolations = 3

// Validate checks a request against the rules in its proto file. The error names
// each field and its limit, and never quotes a value.
func Validate(request proto.Message) error {
	err := protovalidate.Validate(request, onlyRuled)
	if err == nil {
		return nil
	}
	invalid, ok := errors.AsType[*protovalidate.ValidationError](err)
	if !ok {
		return status.Errorf(codes.Internal, "validate the request: %v", err)
	}
	var faults []string
	for _, violation := range invalid.Violations[:min(len(invalid.Violations), maxViolations)] {
		faults = append(faults, describe(violation))
	}
	return rpcerr.New(pb.ErrorReason_ERROR_REASON_INVALID_REQUEST, strings.Join(faults, "; "))
}

func describe(violation *protovalidate.Violation) string {
	field := protovalidate.FieldPathString(violation.Proto.GetField())
	switch rule := violation.Proto.GetRuleId(); {
	case rule == "required", rule == "string.min_len" && violation.FieldValue.String() == "":
		return field + " is required"
	default:
		return strings.TrimSpace(field + " " + strings.TrimPrefix(violation.Proto.GetMessage(), "value "))
	}
}

func validateUnary(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
	if err := Validate(request.(proto.Message)); err != nil {
		return nil, err
	}
	return handler(ctx, request)
}

func validateStream(server any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handler grpc.StreamHandler) error {
	if isInfrastructure(info.FullMethod) {
		return handler(server, stream)
	}
	return handler(server, validatingStream{stream})
}

type validatingStream struct{ grpc.ServerStream }

func (s validatingStream) RecvMsg(request any) error {
	if err := s.ServerStream.RecvMsg(request); err != nil {
		return err
	}
	return Validate(request.(proto.Message))
}
