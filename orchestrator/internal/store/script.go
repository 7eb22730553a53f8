package store

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"
)

//go:embed lua
var luaFiles embed.FS

var (
	startScript       = script("start")
	turnScript        = script("turn")
	saveScript        = script("save")
	renewScript       = script("renew")
	claimScript       = script("claim")
	finishScript      = script("finish")
	resultScript      = script("result")
	ticketScript      = script("ticket")
	rankScript        = script("rank")
	holdersScript     = script("holders")
	takeWebhookScript = script("webhook")
	endWebhookScript  = script("webhook_end")
	auditScript       = script("audit")
	rateScript        = script("rate")
	learnScript       = script("learn")
	barrierScript     = script("barrier")
)

var errChanged = errors.New("the customer's tickets keep changing")

var refusals = map[string]error{
	"fenced":  ErrFenced,
	"rate":    ErrRateLimited,
	"full":    ErrSessionFull,
	"busy":    ErrSessionBusy,
	"gone":    ErrNotFound,
	"changed": errChanged,
}

func script(name string) *redis.Script {
	var source []byte
	for _, file := range []string{"prelude", name} {
		text, err := luaFiles.ReadFile("lua/" + file + ".lua")
		if err != nil {
			panic(err) // The files are embedded.
		}
		source = append(source, text...)
	}
	return redis.NewScript(string(source))
}

// reply is what a script that is given to run returns: a status, then values.
type reply struct {
	status string
	values []string
}

func run(ctx context.Context, on redis.Scripter, script *redis.Script, keys []string, args ...any) (reply, error) {
	values, err := script.Run(ctx, on, keys, args...).StringSlice()
	if err != nil {
		return reply{}, fmt.Errorf("redis: %w", err)
	}
	return reply{status: values[0], values: values[1:]}, refusals[values[0]]
}

// runDurably runs a script and then waits for the fsync and the replicas that the options ask for.
func (s *Store) runDurably(ctx context.Context, script *redis.Script, keys []string, args ...any) (result reply, err error) {
	err = s.durable.Write(ctx, keys[0], func(on redis.Scripter) (wrote bool, err error) {
		if result, err = run(ctx, on, script, keys, args...); result.status == "" {
			return false, err
		}
		return result.status == "ok", nil // A refusal is no fault of Redis.
	})
	return result, cmp.Or(err, refusals[result.status])
}

func flag(set bool) string {
	if set {
		return "1"
	}
	return "0"
}

func words(items []string) string { return strings.Join(items, " ") }
