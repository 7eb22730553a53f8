// Package provider makes one request to one model through its maker's SDK, and names what went wrong.
// It never retries, and passes on nothing from an error's body, which may repeat the key or the prompt.
package provider

import (
	"context"
	"errors"
	"net/http"
	"strings"
)

// Kind is a kind of provider.
type Kind string

// The kinds of provider.
const (
	OpenAI    Kind = "openai"
	Azure     Kind = "azure"
	Anthropic Kind = "anthropic"
	// Local is an OpenAI-compatible server such as llama.cpp, vLLM or Ollama.
	Local Kind = "local"
)

// Endpoint says where a model is served.
type Endpoint struct {
	Kind    Kind
	Model   string
	BaseURL string
	// APIVersion selects Azure's older, versioned API.
	APIVersion string
	Key        string
}

// Request asks for one JSON reply.
type Request struct {
	// System is the same from call to call, so that providers can cache it.
	System, User string
	SchemaName   string
	Schema       Schema
	// Temperature is not sent when it is nil.
	Temperature *float64
	MaxTokens   int
}

// Reply is what came of a request. A reply with a fault may still have cost tokens.
type Reply struct {
	Text                      string
	Fault                     Fault
	Status                    int
	ID, Model, FinishReason   string
	InputTokens, OutputTokens int64
}

// Fault says why a reply is of no use. It is empty for a good one.
type Fault string

// The faults.
const (
	Timeout      Fault = "timeout"
	Cancelled    Fault = "cancelled"
	Unreachable  Fault = "unreachable"
	RateLimited  Fault = "rate_limited"
	OutOfQuota   Fault = "out_of_quota"
	ServerError  Fault = "server_error"
	Unauthorized Fault = "unauthorized"
	NotFound     Fault = "not_found"
	// Garbled means that the HTTP reply was not in the provider's format, or was too large.
	Garbled Fault = "garbled"
	// BadRequest means that the provider rejected this request, as it does a prompt that is too long.
	BadRequest         Fault = "bad_request"
	TemperatureRefused Fault = "temperature_refused"
	Refusal            Fault = "refusal"
	CutOff             Fault = "cut_off"
	InvalidJSON        Fault = "invalid_json"
)

// Client talks to one model. It is safe for concurrent use.
type Client struct {
	send func(context.Context, Request) Reply
	key  string
}

// New returns a client. It reads no environment variable and calls nothing.
func New(endpoint Endpoint, httpClient *http.Client) *Client {
	if endpoint.Kind == Anthropic {
		return &Client{send: newMessages(endpoint, httpClient).send, key: endpoint.Key}
	}
	return &Client{send: newChat(endpoint, httpClient).send, key: endpoint.Key}
}

// Local servers are given stand-in keys such as "none", which are words and no secret.
const shortestKey = 12

// Send makes one request.
func (c *Client) Send(ctx context.Context, req Request) Reply {
	reply := c.send(ctx, req)
	if len(c.key) >= shortestKey {
		for _, field := range []*string{&reply.Text, &reply.ID, &reply.Model, &reply.FinishReason} {
			*field = strings.ReplaceAll(*field, c.key, "[key]")
		}
	}
	return reply
}

// failure names the fault of a request that an SDK failed. errorBody is only searched.
func failure(ctx context.Context, response *http.Response, errorBody string) Reply {
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return Reply{Fault: Timeout}
	case ctx.Err() != nil:
		return Reply{Fault: Cancelled}
	case response == nil:
		return Reply{Fault: Unreachable}
	}
	return Reply{Fault: faultOf(response.StatusCode, errorBody), Status: response.StatusCode}
}

func faultOf(status int, errorBody string) Fault {
	switch {
	case status < http.StatusBadRequest:
		return Garbled
	case status >= http.StatusInternalServerError:
		return ServerError
	case status == http.StatusRequestTimeout:
		return Timeout
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return Unauthorized
	case status == http.StatusNotFound:
		return NotFound
	case status == http.StatusPaymentRequired, strings.Contains(errorBody, "insufficient_quota"):
		return OutOfQuota
	case status == http.StatusTooManyRequests:
		return RateLimited
	case strings.Contains(errorBody, "content_filter"):
		return Refusal
	case strings.Contains(errorBody, "temperature"):
		return TemperatureRefused
	}
	return BadRequest
}
