package provider

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

// chat speaks OpenAI's Chat Completions, as Azure and the local servers do too.
type chat struct {
	service openai.ChatCompletionService
	model   string
	local   bool
}

func newChat(endpoint Endpoint, httpClient *http.Client) *chat {
	options := []option.RequestOption{option.WithHTTPClient(httpClient), option.WithMaxRetries(0), option.WithEnvironmentProduction()}
	if endpoint.BaseURL != "" {
		options = append(options, option.WithBaseURL(endpoint.BaseURL))
	}
	switch {
	case endpoint.Kind == Azure:
		options = append(options, azureOptions(endpoint)...)
	case endpoint.Key != "":
		options = append(options, option.WithAPIKey(endpoint.Key))
	}
	// openai.NewClient would add OPENAI_API_KEY, and send it to every kind of endpoint.
	return &chat{service: openai.NewChatCompletionService(options...), model: endpoint.Model, local: endpoint.Kind == Local}
}

// azureOptions takes a resource's address with or without the API's path, as the portal shows both.
func azureOptions(endpoint Endpoint) []option.RequestOption {
	resource := strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(endpoint.BaseURL, "/"), "/v1"), "/openai")
	key := option.WithHeader("Api-Key", endpoint.Key)
	if endpoint.APIVersion == "" {
		return []option.RequestOption{key, option.WithBaseURL(resource + "/openai/v1/")}
	}
	deployment := resource + "/openai/deployments/" + url.PathEscape(endpoint.Model) + "/"
	return []option.RequestOption{key, option.WithBaseURL(deployment), option.WithQuery("api-version", endpoint.APIVersion)}
}

func (c *chat) send(ctx context.Context, req Request) Reply {
	var response *http.Response
	completion, err := c.service.New(ctx, c.params(req), option.WithResponseInto(&response))
	if apiErr, ok := errors.AsType[*openai.Error](err); ok {
		return failure(ctx, response, apiErr.RawJSON())
	}
	if err != nil || completion == nil || len(completion.Choices) == 0 {
		return failure(ctx, response, "")
	}
	choice := completion.Choices[0]
	reply := Reply{
		Text: choice.Message.Content, ID: completion.ID, Model: completion.Model, FinishReason: choice.FinishReason,
		InputTokens: completion.Usage.PromptTokens, OutputTokens: completion.Usage.CompletionTokens,
	}
	switch {
	case choice.Message.Refusal != "", choice.FinishReason == "content_filter":
		reply.Fault = Refusal
	case choice.FinishReason != "stop":
		reply.Fault = CutOff
	}
	return reply
}

func (c *chat) params(req Request) openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{
		Model:    c.model,
		Messages: []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(req.System), openai.UserMessage(req.User)},
		ResponseFormat: openai.ChatCompletionNewParamsResponseFormatUnion{
			OfJSONSchema: &openai.ResponseFormatJSONSchemaParam{JSONSchema: openai.ResponseFormatJSONSchemaJSONSchemaParam{
				Name: req.SchemaName, Strict: openai.Bool(true), Schema: req.Schema.keywords(c.local),
			}},
		},
	}
	// Ollama knows only the older name, which OpenAI's reasoning models refuse.
	if c.local {
		params.MaxTokens = openai.Int(int64(req.MaxTokens))
	} else {
		params.MaxCompletionTokens = openai.Int(int64(req.MaxTokens))
	}
	if req.Temperature != nil {
		params.Temperature = openai.Float(*req.Temperature)
	}
	return params
}
