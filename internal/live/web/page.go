package web

import (
	"cmp"
	"context"
	"strings"
	"time"

	"rea/internal/live/web/cdp"
)

// A Page is a recording, and the state of the document at its end.
type Page struct {
	Recording
	Included      Options    `json:"included"`
	Frames        []string   `json:"frames"`
	Resources     []Resource `json:"resources"`
	Elements      int        `json:"element_count"`
	Controls      []Control  `json:"controls"`
	Listeners     []Listener `json:"listeners"`
	Accessibility []Landmark `json:"accessibility"`
	Storage       Storage    `json:"storage"`
	// Related are the workers and out-of-process frames at the endpoint, which are targets of their own.
	Related []Target `json:"related_targets"`
}

// A Resource is a file that a frame has loaded.
type Resource struct {
	URL  string `json:"url"`
	Type string `json:"type"`
}

// A Landmark is a node of the accessibility tree.
type Landmark struct {
	Role string `json:"role"`
	Name string `json:"name"`
}

type frame struct{ ID, URL, URLFragment, UnreachableURL, SecurityOrigin string }

type frameTree struct {
	Frame       frame
	ChildFrames []frameTree
	Resources   []Resource
}

// frames reads the frame tree, and fails if the page is no longer in scope.
func (o *Observer) frames(ctx context.Context) (*frameTree, error) {
	var reply struct{ FrameTree frameTree }
	if err := o.conn.Call(ctx, "Page.getFrameTree", nil, &reply); err != nil {
		return nil, err
	}
	main := reply.FrameTree.Frame
	if o.mainFrame = main.ID; !o.ownsTab && !o.scope.Allows(cmp.Or(main.UnreachableURL, main.URL)) || o.Coverage.Ended != "" {
		return nil, outOfScope()
	}
	return &reply.FrameTree, nil
}

// Inspect watches a page and then reads it. It runs no code in the page.
func (o *Observer) Inspect(ctx context.Context, duration time.Duration) (*Page, error) {
	if err := o.requirePage(); err != nil {
		return nil, err
	}
	if err := o.start(ctx); err != nil {
		return nil, err
	}
	if err := o.wait(ctx, duration, nil); err != nil {
		return nil, err
	}
	return o.page(ctx)
}

func (o *Observer) page(ctx context.Context) (*Page, error) {
	p := &Page{Included: o.options}
	for _, read := range []func(context.Context, *Page) error{o.resources, o.document, o.accessibility} {
		if err := read(ctx, p); err != nil {
			return nil, err
		}
	}
	var err error
	if p.Storage, err = o.storage(ctx); err != nil {
		return nil, err
	}
	// The page may have navigated while it was being read.
	if _, err := o.frames(ctx); err != nil {
		return nil, err
	}
	for _, t := range o.others {
		if t.Type == "iframe" || strings.HasSuffix(t.Type, "worker") {
			p.Related = append(p.Related, t)
		}
	}
	p.Recording = *o.finish()
	return p, nil
}

func (o *Observer) resources(ctx context.Context, p *Page) error {
	var reply struct{ FrameTree frameTree }
	if err := o.conn.Call(ctx, "Page.getResourceTree", nil, &reply); err != nil {
		return err
	}
	for queue := []frameTree{reply.FrameTree}; len(queue) > 0; queue = queue[1:] {
		if !o.admits(queue[0].Frame.URL, len(p.Frames)) {
			continue
		}
		p.Frames, queue = append(p.Frames, brief(queue[0].Frame.URL)), append(queue, queue[0].ChildFrames...)
		for _, r := range queue[0].Resources {
			if !strings.HasPrefix(r.URL, "data:") && o.admits(r.URL, len(p.Resources)) {
				p.Resources = append(p.Resources, Resource{r.URL, strings.ToLower(r.Type)})
			}
		}
	}
	return nil
}

func (o *Observer) accessibility(ctx context.Context, p *Page) error {
	if !o.options.AccessibilityText {
		return nil
	}
	var reply struct {
		Nodes []struct {
			NodeID     string
			ChildIDs   []string
			Ignored    bool
			Role, Name struct{ Value string }
		}
	}
	if err := o.conn.Call(ctx, "Accessibility.getFullAXTree", nil, &reply); err != nil || len(reply.Nodes) == 0 {
		return cdp.Optional(err)
	}
	unvisited := map[string]int{}
	for i, n := range reply.Nodes {
		unvisited[n.NodeID] = i
	}
	// The nodes come breadth first, and are wanted in reading order.
	for stack := []string{reply.Nodes[0].NodeID}; len(stack) > 0; {
		at, ok := unvisited[stack[len(stack)-1]]
		if stack = stack[:len(stack)-1]; !ok {
			continue
		}
		n := reply.Nodes[at]
		delete(unvisited, n.NodeID)
		repeats := len(p.Accessibility) > 0 && p.Accessibility[len(p.Accessibility)-1].Name == n.Name.Value
		if !n.Ignored && n.Name.Value != "" && n.Role.Value != "InlineTextBox" && (!repeats || n.Role.Value != "StaticText") && o.admits(o.Target.URL, len(p.Accessibility)) {
			p.Accessibility = append(p.Accessibility, Landmark{n.Role.Value, n.Name.Value})
		}
		// Below a text box is what was typed into it.
		for i := len(n.ChildIDs) - 1; i >= 0 && n.Role.Value != "textbox"; i-- {
			stack = append(stack, n.ChildIDs[i])
		}
	}
	return nil
}
