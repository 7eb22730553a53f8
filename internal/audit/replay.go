package audit

import (
	"errors"
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// Replay gives a run's events to the graph, and reports an error unless it ends as the record says.
func Replay(run *pb.RunRecord, graph func(*pb.RunRecord) (*pb.Outcome, error)) error {
	recorded := run.GetOutcome()
	if recorded == nil {
		return errors.New("the record has no outcome")
	}
	// The graph is not shown the outcome that it has to reach.
	replayed, err := graph(&pb.RunRecord{Events: run.GetEvents()})
	if err != nil {
		return fmt.Errorf("the events cannot be replayed: %w", err)
	}
	if proto.Equal(recorded, replayed) {
		return nil
	}
	var differences []string
	was, is := recorded.ProtoReflect(), replayed.ProtoReflect()
	for fields, i := was.Descriptor().Fields(), 0; i < fields.Len(); i++ {
		if field := fields.Get(i); !was.Get(field).Equal(is.Get(field)) {
			differences = append(differences, fmt.Sprintf("%s was %q and replays as %q", field.Name(), text(was, field), text(is, field)))
		}
	}
	if len(differences) == 0 {
		return errors.New("the outcome has fields that this release does not know")
	}
	return errors.New(strings.Join(differences, "; "))
}

func text(message protoreflect.Message, field protoreflect.FieldDescriptor) string {
	if enum := field.Enum(); enum != nil && !field.IsList() {
		if value := enum.Values().ByNumber(message.Get(field).Enum()); value != nil {
			return string(value.Name())
		}
	}
	return message.Get(field).String()
}
