package web

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
	"rea/internal/live/web/cdp"
)

// WebMCP is the tools that a page offers to agents.
type WebMCP struct {
	Target Target `json:"target"`
	// Status is unavailable when the browser cannot report tools, and they are then unknown.
	Status string       `json:"status"`
	Tools  []WebMCPTool `json:"tools"`
	redact.Sealed
}

// A WebMCPTool is the page's own claim about a tool.
type WebMCPTool struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	InputSchema jsontext.Value `json:"input_schema,omitzero"`
	Annotations jsontext.Value `json:"annotations,omitzero"`
	Declarative bool           `json:"declarative"` // a form, not a script
	Frame       string         `json:"frame_url"`
	Registered  string         `json:"registered_at,omitzero"`

	frameID string
}

type toolsEvent struct {
	Tools []struct {
		Name, Description, FrameID string
		InputSchema, Annotations   jsontext.Value
		BackendNodeID              int
		StackTrace                 capture.Stack
	}
}

func (o *Observer) toolsEvent(name string, e *toolsEvent) {
	for _, t := range e.Tools {
		o.tools = slices.DeleteFunc(o.tools, func(old WebMCPTool) bool { return old.Name == t.Name && old.frameID == t.FrameID })
		if name == "toolsAdded" && len(o.tools) < maxRows {
			o.tools = append(o.tools, WebMCPTool{
				Name: t.Name, Description: t.Description, InputSchema: t.InputSchema, Annotations: t.Annotations,
				Declarative: t.BackendNodeID != 0, Registered: capture.Initiator{Stack: t.StackTrace}.String(), frameID: t.FrameID,
			})
		}
	}
}

// Discover lists the tools that are registered after a while. It calls none of them.
func (o *Observer) Discover(ctx context.Context, duration time.Duration) (*WebMCP, error) {
	if err := o.requirePage(); err != nil {
		return nil, err
	}
	if err := o.conn.Call(ctx, "WebMCP.enable", nil, nil); err != nil {
		return &WebMCP{Target: o.Target, Status: "unavailable"}, cdp.Optional(err)
	}
	if err := o.wait(ctx, duration, nil); err != nil {
		return nil, err
	}
	tree, err := o.frames(ctx)
	if err != nil {
		return nil, err
	}
	urls := map[string]string{}
	for queue := []frameTree{*tree}; len(queue) > 0; queue = append(queue[1:], queue[0].ChildFrames...) {
		urls[queue[0].Frame.ID] = brief(queue[0].Frame.URL)
	}
	found := &WebMCP{Target: o.Target, Status: "available"}
	for _, t := range o.tools {
		if t.Frame = urls[t.frameID]; t.Frame != "" && o.scope.Allows(t.Frame) {
			found.Tools = append(found.Tools, t)
		}
	}
	slices.SortFunc(found.Tools, func(a, b WebMCPTool) int { return cmp.Or(cmp.Compare(a.Frame, b.Frame), cmp.Compare(a.Name, b.Name)) })
	return found, nil
}
