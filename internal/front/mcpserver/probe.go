package mcpserver

import (
	"context"
	"fmt"
	"os/exec"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rea/internal/tool"
)

// An Offer is what a server advertised to a client.
type Offer struct {
	Tools, Prompts []string
	// Digest is the catalog's combined one, or "" when the server has no tool that reports it.
	Digest string
}

// Probe starts a server as a client would, and reads what it offers.
func Probe(ctx context.Context, server *exec.Cmd) (o Offer, err error) {
	var complaint strings.Builder
	server.Stderr = &complaint
	client, err := mcp.NewClient(&mcp.Implementation{Name: "rea-doctor", Version: "1"}, nil).Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		return o, fmt.Errorf("%w: %s", err, strings.Join(strings.Fields(complaint.String()), " "))
	}
	defer client.Close()
	var identifies bool
	for t, err := range client.Tools(ctx, nil) {
		if err != nil {
			return o, err
		}
		o.Tools, identifies = append(o.Tools, t.Name), identifies || t.Name == tool.StatusTool
	}
	if client.InitializeResult().Capabilities.Prompts != nil {
		for p, err := range client.Prompts(ctx, nil) {
			if err != nil {
				return o, err
			}
			o.Prompts = append(o.Prompts, p.Name)
		}
	}
	if !identifies {
		return o, nil
	}
	reply, err := client.CallTool(ctx, &mcp.CallToolParams{Name: tool.StatusTool})
	if err != nil {
		return o, err
	}
	var status struct {
		Result struct {
			Identity struct {
				Catalog struct {
					Digests tool.Digests `json:"digests"`
				} `json:"catalog"`
			} `json:"server_identity"`
		} `json:"result"`
	}
	data, err := json.Marshal(reply.StructuredContent)
	if err == nil {
		err = json.Unmarshal(data, &status)
	}
	if o.Digest = status.Result.Identity.Catalog.Digests.Combined; err == nil && o.Digest == "" {
		err = fmt.Errorf("%s gave no catalog digest", tool.StatusTool)
	}
	return o, err
}
