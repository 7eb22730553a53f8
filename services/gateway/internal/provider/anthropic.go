package provider

import (
	"context"
	"errors"
	"net/http"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
)

// messages speaks Anthropic's Messages API.
type messages struct {
	service anthropic.MessageService
	model   string
}

func newMessages(endpoint Endpoint, httpClient *http.Client) *messages {
	options := []option.RequestOption{
		option.WithHTTPClient(httpClient), option.WithMaxRetries(0), option.WithEnvironmentProduction(), option.WithAPIKey(endpoint.Key),
		// The SDK's own span would count each call twice, and has a switch of its own for recording content.
		option.WithoutOpenTelemetry(),
	}
	if endpoint.BaseURL != "" {
		options = append(options, option.WithBaseURL(endpoint.BaseURL))
	}
	// anthropic.NewClient would also look for credentials in the environment and in profile files.
	return &messages{service: anthropic.NewMessageService(options...), model: endpoint.Model}
}

func (m *messages) send(ctx context.Context, req Request) Reply {
	var response *http.Response
	options := []option.RequestOption{option.WithResponseInto(&response)}
	if req.Temperature != nil {
		// The SDK has no field for it, since only the older models take one.
		options = append(options, option.WithJSONSet("temperature", *req.Temperature))
	}
	message, err := m.service.New(ctx, anthropic.MessageNewParams{
		Model:        m.model,
		MaxTokens:    int64(req.MaxTokens),
		System:       []anthropic.TextBlockParam{{Text: req.System, CacheControl: anthropic.NewCacheControlEphemeralParam()}},
		Messages:     []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(req.User))},
		OutputConfig: anthropic.OutputConfigParam{Format: anthropic.JSONOutputFormatParam{Schema: req.Schema.keywords(false)}},
	}, options...)
	if apiErr, ok := errors.AsType[*anthropic.Error](err); ok {
		return failure(ctx, response, apiErr.Message)
	}
	if err != nil || message == nil || message.StopReason == "" {
		return failure(ctx, response, "")
	}

	usage := message.Usage
	reply := Reply{
		ID: message.ID, Model: message.Model, FinishReason: string(message.StopReason),
		InputTokens:  usage.InputTokens + usage.CacheCreationInputTokens + usage.CacheReadInputTokens,
		OutputTokens: usage.OutputTokens,
	}
	for _, block := range message.Content {
		reply.Text += block.Text // Thinking blocks have none.
	}
	switch message.StopReason {
	case anthropic.StopReasonEndTurn:
	case anthropic.StopReasonRefusal:
		reply.Fault = Refusal
	case anthropic.StopReasonSchemaEnforcementFailed:
		reply.Fault = InvalidJSON
	default:
		reply.Fault = CutOff
	}
	return reply
}
