package redisconn

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// durableWait bounds the wait for an fsync or for replicas.
const durableWait = 2 * time.Second

// Durable acknowledges a write only once it has reached a disk or replicas. It is safe for concurrent use.
type Durable struct {
	rdb      redis.UniversalClient
	fsync    bool
	replicas int

	mu sync.Mutex
	// waiting bounds the waits, by the master's address.
	waiting map[string]chan struct{}
}

// NewDurable returns a writer that waits for the master's fsync, for some replicas, for both or for neither.
func NewDurable(rdb redis.UniversalClient, fsync bool, replicas int) *Durable {
	return &Durable{rdb: rdb, fsync: fsync, replicas: replicas, waiting: make(map[string]chan struct{})}
}

// Write calls write with the master that holds key, and waits if it says that it wrote.
func (d *Durable) Write(ctx context.Context, key string, write func(redis.Scripter) (wrote bool, err error)) error {
	if !d.fsync && d.replicas == 0 {
		_, err := write(d.rdb)
		return err
	}
	master, err := d.masterOf(ctx, key)
	if err != nil {
		return err
	}
	places := d.waitingPlaces(master)
	select {
	case places <- struct{}{}:
		defer func() { <-places }()
	case <-time.After(durableWait):
		// The write is still made, so that a retry finds it.
		wrote, err := write(d.rdb)
		if err == nil && wrote {
			err = errors.New("too many writes are waiting to be durable")
		}
		return err
	}
	// WAIT covers only the writes of its own connection.
	conn := master.Conn()
	defer conn.Close()
	wrote, err := write(conn)
	if cluster, ok := d.rdb.(*redis.ClusterClient); ok && err != nil {
		cluster.ReloadState(ctx) // A bare connection does not follow a failover by itself.
	}
	if err != nil || !wrote {
		return err
	}
	return d.wait(ctx, conn)
}

// waitingPlaces leaves half of a master's connections free. With a replica gone every wait takes its
// full time, and no other run could otherwise start or be saved.
func (d *Durable) waitingPlaces(master *redis.Client) chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	options := master.Options()
	if d.waiting[options.Addr] == nil {
		d.waiting[options.Addr] = make(chan struct{}, max(options.PoolSize/2, 1))
	}
	return d.waiting[options.Addr]
}

func (d *Durable) masterOf(ctx context.Context, key string) (*redis.Client, error) {
	switch client := d.rdb.(type) {
	case *redis.Client:
		return client, nil
	case *redis.ClusterClient:
		return client.MasterForKey(ctx, key)
	}
	return nil, fmt.Errorf("a %T cannot wait for durability", d.rdb)
}

// wait checks the counts itself, for Redis reports a timeout only by returning too few.
func (d *Durable) wait(ctx context.Context, conn *redis.Conn) error {
	if !d.fsync {
		replicas, err := conn.Wait(ctx, d.replicas, durableWait).Result()
		if err == nil && replicas < int64(d.replicas) {
			err = fmt.Errorf("%d of %d replicas have the write", replicas, d.replicas)
		}
		return forSetting("wait_replicas", err)
	}
	counts, err := conn.Do(ctx, "WAITAOF", 1, d.replicas, durableWait.Milliseconds()).Int64Slice()
	if err == nil && (counts[0] < 1 || counts[1] < int64(d.replicas)) {
		err = fmt.Errorf("%d of 1 masters and %d of %d replicas have synced the write", counts[0], counts[1], d.replicas)
	}
	return forSetting("wait_fsync", err)
}

func forSetting(name string, err error) error {
	if err != nil {
		return fmt.Errorf("%s cannot be met: %w", name, err)
	}
	return nil
}
