// Package auth decides who is calling the orchestrator, and what they may call and see.
package auth

import (
	"context"
	"slices"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// identity is what a token proved. Calls share it, so it is never changed.
type identity struct {
	caller *pb.Caller
	// customer is the only one that the caller may act for; empty means any.
	customer string
	// expires is zero where there was no token.
	expires time.Time
}

type callerKey struct{}

// Caller returns who made the call, or nil outside a guarded one. It must not be changed.
func Caller(ctx context.Context) *pb.Caller {
	caller, _ := ctx.Value(callerKey{}).(*pb.Caller)
	return caller
}

// WithCaller returns a context in which Caller gives caller.
func WithCaller(ctx context.Context, caller *pb.Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// Has reports whether the caller has any of the roles.
func Has(caller *pb.Caller, roles ...pb.Role) bool {
	return slices.ContainsFunc(caller.GetRoles(), func(role pb.Role) bool { return slices.Contains(roles, role) })
}

// IsStaff reports whether the caller has a role other than channel.
func IsStaff(caller *pb.Caller) bool { return Has(caller, staff...) }
