package rpc

import (
	"sync"

	"buf.build/gen/go/bufbuild/protovalidate/protocolbuffers/go/buf/validate"
	"buf.build/go/protovalidate"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// onlyRuled keeps protovalidate out of the fields in which it could find nothing. Left to itself it
// walks every nested message, such as each claim of a draft, once for each evaluator.
var onlyRuled = protovalidate.WithFilter(new(ruledFields))

// ruledFields remembers, for each field, whether it or anything inside it has a rule.
type ruledFields struct{ known sync.Map }

// ShouldValidate implements protovalidate.Filter.
func (r *ruledFields) ShouldValidate(_ protoreflect.Message, descriptor protoreflect.Descriptor) bool {
	field, ok := descriptor.(protoreflect.FieldDescriptor)
	if !ok {
		return true
	}
	ruled, ok := r.known.Load(field)
	if !ok {
		ruled = hasRules(field, make(map[protoreflect.FullName]bool))
		r.known.Store(field, ruled)
	}
	return ruled.(bool)
}

func hasRules(field protoreflect.FieldDescriptor, seen map[protoreflect.FullName]bool) bool {
	if proto.HasExtension(field.Options(), validate.E_Field) {
		return true
	}
	message := field.Message()
	if message == nil || seen[message.FullName()] {
		return false
	}
	seen[message.FullName()] = true
	if proto.HasExtension(message.Options(), validate.E_Message) {
		return true
	}
	for i := range message.Oneofs().Len() {
		if proto.HasExtension(message.Oneofs().Get(i).Options(), validate.E_Oneof) {
			return true
		}
	}
	for i := range message.Fields().Len() {
		if hasRules(message.Fields().Get(i), seen) {
			return true
		}
	}
	return false
}
