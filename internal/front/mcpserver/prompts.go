package mcpserver

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rea/internal/base/fault"
	"rea/internal/tool"
)

// maxCompletions is the protocol's limit.
const maxCompletions = 100

func invalidParams(message string) *jsonrpc.Error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: message}
}

func (s *server) addPrompt(p *tool.Prompt) {
	listed := &mcp.Prompt{Name: p.Name, Title: p.Title, Description: p.Objective}
	for _, a := range p.Arguments {
		listed.Arguments = append(listed.Arguments, &mcp.PromptArgument{Name: a.Name, Description: a.Description, Required: a.Required})
	}
	s.AddPrompt(listed, func(_ context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		text, err := p.Render(request.Params.Arguments)
		if err != nil {
			refusal := invalidParams(err.Error())
			refusal.Data, _ = json.Marshal(fault.From(err).Details) // the message says it all too
			return nil, refusal
		}
		return &mcp.GetPromptResult{Description: p.Objective, Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, nil
	})
}

func (s *server) complete(ctx context.Context, request *mcp.CompleteRequest) (*mcp.CompleteResult, error) {
	params := request.Params
	prompt := s.dispatcher.Catalog.Prompt(params.Ref.Name)
	if params.Ref.Type != "ref/prompt" || prompt == nil {
		return nil, invalidParams("ref names no prompt; call prompts/list and choose one that it names")
	}
	var chosen map[string]string
	if params.Context != nil {
		chosen = params.Context.Arguments
	}
	all := prompt.Complete(ctx, s.dispatcher.Session, params.Argument.Name, params.Argument.Value, chosen)
	return &mcp.CompleteResult{Completion: mcp.CompletionResultDetails{
		Values: append([]string{}, all[:min(len(all), maxCompletions)]...), Total: len(all), HasMore: len(all) > maxCompletions,
	}}, nil
}
