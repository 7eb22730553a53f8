package store

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"strconv"
	"strings"

	"github.com/countersign/countersign/internal/platform/shard"
)

// NewRunID returns an ID that names the customer's shard, such as "run-07-K3M9QZ2AT5WB6XHD".
func NewRunID(customerID string) string {
	return "run-" + shard.Of(customerID).String() + "-" + rand.Text()[:16]
}

// NewTicketID returns an ID that a customer can read out, such as "TKT-07-K3M9QZ2A".
func NewTicketID(customerID string) string {
	return "TKT-" + shard.Of(customerID).String() + "-" + rand.Text()[:8]
}

// NewRecordID returns an ID for an audit record that is not a run's.
func NewRecordID(kind string) string { return kind + "-" + rand.Text()[:16] }

// shardOfID reads the shard from a run or ticket ID, which may be anything that a caller typed.
func shardOfID(id string) (shard.Shard, error) {
	parts := strings.Split(id, "-")
	if len(parts) != 3 {
		return 0, ErrNotFound
	}
	n, err := strconv.ParseUint(parts[1], 10, 8)
	if err != nil || n >= shard.Count {
		return 0, ErrNotFound
	}
	return shard.Shard(n), nil
}

// Digest names some strings without holding them, so that no caller's text can shape a key.
func Digest(parts ...string) string {
	var joined []byte
	for _, part := range parts {
		joined = append(strconv.AppendInt(joined, int64(len(part)), 10), ':')
		joined = append(joined, part...)
	}
	sum := sha256.Sum256(joined)
	return base64.RawURLEncoding.EncodeToString(sum[:18])
}

func runKey(s shard.Shard, runID string) string       { return s.Key("run:" + runID) }
func ticketKey(s shard.Shard, ticketID string) string { return s.Key("ticket:" + ticketID) }
func onceKey(s shard.Shard) string                    { return s.Key("once:" + rand.Text()) }
func leasesKey(s shard.Shard) string                  { return s.Key("leases") }
func pinsKey(s shard.Shard) string                    { return s.Key("pins") }
func queueKey(s shard.Shard) string                   { return s.Key("queue") }
func rankedKey(s shard.Shard) string                  { return s.Key("ranked") }
func waitingKey(s shard.Shard) string                 { return s.Key("waiting") }
func holdersKey(s shard.Shard) string                 { return s.Key("holders") }
func changesKey(s shard.Shard) string                 { return s.Key("changes") }
func outboxKey(s shard.Shard) string                  { return s.Key("audit") }
func observationsKey(s shard.Shard) string            { return s.Key("observations") }

func sessionKey(customerID, sessionID string) string {
	return customerKey("session", customerID, sessionID)
}
func lineKey(customerID, sessionID string) string { return customerKey("line", customerID, sessionID) }
func requestKey(customerID, requestID string) string {
	return customerKey("request", customerID, requestID)
}
func rateKey(customerID string) string          { return customerKey("rate", customerID, "") }
func ticketIndexKey(customerID string) string   { return customerKey("tickets", customerID, "") }
func conversationsKey(customerID string) string { return customerKey("conversations", customerID, "") }

// webhookKeys names a receiver's webhooks by when they are due, and their bodies.
func webhookKeys(s shard.Shard, receiver string) []string {
	return []string{s.Key("webhooks:" + receiver), s.Key("webhook-bodies:" + receiver)}
}

func customerKey(kind, customerID, name string) string {
	return shard.Of(customerID).Key(kind + ":" + Digest(customerID, name))
}
