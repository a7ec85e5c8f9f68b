package mcpserver

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rea/internal/tool"
)

func client(session *mcp.ServerSession) (c tool.Client) {
	params := session.InitializeParams()
	if params == nil {
		return c
	}
	c.Protocol = params.ProtocolVersion
	if info := params.ClientInfo; info != nil {
		c.Name, c.Version = info.Name, info.Version
	}
	if can := params.Capabilities; can != nil {
		c.Roots, c.Sampling = can.RootsV2 != nil, can.Sampling != nil //nolint:staticcheck // Older clients still declare them.
		if e := can.Elicitation; e != nil {
			c.ElicitationForm, c.ElicitationURL = e.Form != nil || e.URL == nil, e.URL != nil
		}
	}
	return c
}
