package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// durableWait bounds the wait for an fsync or for replicas.
const durableWait = 2 * time.Second

//go:embed lua
var luaFiles embed.FS

var (
	startScript   = script("start")
	turnScript    = script("turn")
	saveScript    = script("save")
	claimScript   = script("claim")
	finishScript  = script("finish")
	resultScript  = script("result")
	ticketScript  = script("ticket")
	auditScript   = script("audit")
	learnScript   = script("learn")
	barrierScript = script("barrier")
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

// reply is what every script returns: a status, then values.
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
func (s *Store) runDurably(ctx context.Context, script *redis.Script, keys []string, args ...any) (reply, error) {
	if !s.opt.Fsync && s.opt.Replicas == 0 {
		return run(ctx, s.rdb, script, keys, args...)
	}
	master, err := s.masterOf(ctx, keys[0])
	if err != nil {
		return reply{}, err
	}
	places := s.waitingPlaces(master)
	select {
	case places <- struct{}{}:
		defer func() { <-places }()
	case <-time.After(durableWait):
		// The write is still made, so that its run ends and a retry finds it.
		result, err := run(ctx, s.rdb, script, keys, args...)
		if err == nil && result.status == "ok" {
			err = errors.New("too many writes are waiting to be durable")
		}
		return result, err
	}
	// WAIT covers only the writes of its own connection.
	conn := master.Conn()
	defer conn.Close()
	result, err := run(ctx, conn, script, keys, args...)
	if err != nil {
		if cluster, ok := s.rdb.(*redis.ClusterClient); ok && result.status == "" {
			cluster.ReloadState(ctx) // A bare connection does not follow a failover by itself.
		}
		return result, err
	}
	if result.status != "ok" {
		return result, nil
	}
	return result, s.wait(ctx, conn)
}

// waitingPlaces leaves half of a master's connections free. With a replica gone every wait takes its
// full time, and leases would otherwise run out for want of a connection on which to renew them.
func (s *Store) waitingPlaces(master *redis.Client) chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	options := master.Options()
	if s.waiting[options.Addr] == nil {
		s.waiting[options.Addr] = make(chan struct{}, max(options.PoolSize/2, 1))
	}
	return s.waiting[options.Addr]
}

func (s *Store) masterOf(ctx context.Context, key string) (*redis.Client, error) {
	switch client := s.rdb.(type) {
	case *redis.Client:
		return client, nil
	case *redis.ClusterClient:
		return client.MasterForKey(ctx, key)
	}
	return nil, fmt.Errorf("a %T cannot wait for durability", s.rdb)
}

// wait checks the counts itself, for Redis reports a timeout only by returning too few.
func (s *Store) wait(ctx context.Context, conn *redis.Conn) error {
	if !s.opt.Fsync {
		replicas, err := conn.Wait(ctx, s.opt.Replicas, durableWait).Result()
		if err == nil && replicas < int64(s.opt.Replicas) {
			err = fmt.Errorf("%d of %d replicas have the write", replicas, s.opt.Replicas)
		}
		return err
	}
	counts, err := conn.Do(ctx, "WAITAOF", 1, s.opt.Replicas, durableWait.Milliseconds()).Int64Slice()
	if err == nil && (counts[0] < 1 || counts[1] < int64(s.opt.Replicas)) {
		err = fmt.Errorf("%d of 1 masters and %d of %d replicas have synced the write", counts[0], counts[1], s.opt.Replicas)
	}
	return err
}

// Ping checks that Redis answers.
func (s *Store) Ping(ctx context.Context) error {
	return s.rdb.Ping(ctx).Err()
}

func flag(set bool) string {
	if set {
		return "1"
	}
	return "0"
}

func words(items []string) string { return strings.Join(items, " ") }
