package web

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"rea/internal/base/fault"
	"rea/internal/live/capture/redact"
	"rea/internal/live/web/cdp"
)

const (
	// A step is over when the network has been quiet for a while. A page that polls never is,
	// and one that holds a request open never finishes.
	quiet         = 300 * time.Millisecond
	longestBusy   = 1500 * time.Millisecond
	longestSettle = 5 * time.Second
)

// An Action is one thing that a user would do.
type Action struct {
	Action   string `json:"action" enum:"goto,click,fill,select,press,wait_for,wait,reload" help:"What to do."`
	URL      string `json:"url,omitzero" help:"For goto: an http or https URL."`
	Selector string `json:"selector,omitzero" redact:"code" help:"CSS for the element, which is waited for until it is visible. Open shadow roots are searched too."`
	Text     string `json:"text,omitzero" help:"Text that the element must contain."`
	Value    string `json:"value,omitzero" help:"For fill, the text to type; for select, an option's value or label."`
	Key      string `json:"key,omitzero" help:"For press: Enter, Tab, Escape, Backspace, Delete, Space or an arrow such as ArrowDown."`
	Duration int    `json:"duration_ms,omitzero" min:"0" max:"60000" help:"For wait."`
}

// A Step is an action and what followed it.
type Step struct {
	Index int `json:"index"`
	Action
	Status   string `json:"status"` // passed, failed or skipped
	Error    string `json:"error,omitzero"`
	URLAfter string `json:"url_after,omitzero"`
	Requests []int  `json:"requests,omitzero"`
}

// A Scenario is a page after a run of actions.
type Scenario struct {
	Status string `json:"status"` // passed or failed
	Steps  []Step `json:"steps"`
	Page
}

// Check finds what is wrong with an action before any is performed.
func (s Scope) Check(a Action) error {
	switch {
	case a.Action == "goto" && !strings.HasPrefix(a.URL, "http://") && !strings.HasPrefix(a.URL, "https://"):
		return errors.New("goto needs an http or https url")
	case a.Action == "goto" && !s.Allows(a.URL):
		return errors.New("its url is outside allowed_origins")
	case a.Action == "press" && keyCodes()[a.Key] == 0:
		return fmt.Errorf("press does not know the key %.40q", a.Key)
	case a.Selector == "" && slices.Contains([]string{"click", "fill", "select", "wait_for"}, a.Action):
		return fmt.Errorf("%s needs a selector", a.Action)
	}
	return nil
}

// NewTab attaches to a blank tab in a fresh browser context, which shares no cookies with the user's.
// The browser discards the context when the returned function is called, or if this process dies.
func (s Scope) NewTab(ctx context.Context, options Options, redactor *redact.Redactor) (o *Observer, discard func(), err error) {
	version, err := s.Endpoint.Version(ctx)
	if err != nil {
		return nil, nil, err
	}
	noTabs := fault.New(fault.UnsupportedTarget, "%s cannot open a private tab", s.Endpoint).Try("Give the target_id of a page to drive.")
	if version.WebSocketDebuggerURL == "" {
		return nil, nil, noTabs
	}
	browser, err := s.Endpoint.Dial(ctx, version.WebSocketDebuggerURL)
	if err != nil {
		return nil, nil, err
	}
	var made struct{ BrowserContextID, TargetID string }
	err = browser.Call(ctx, "Target.createBrowserContext", cdp.Params{"disposeOnDetach": true}, &made)
	if err == nil {
		err = browser.Call(ctx, "Target.createTarget", cdp.Params{"url": "about:blank", "browserContextId": made.BrowserContextID}, &made)
	}
	if err == nil {
		o, err = Scope{Endpoint: s.Endpoint}.Attach(ctx, made.TargetID, options, redactor)
	} else if cdp.Optional(err) == nil {
		err = noTabs
	}
	if err != nil {
		browser.Close()
		return nil, nil, err
	}
	o.scope, o.ownsTab, o.others = s, true, nil
	return o, func() {
		o.Close()
		_ = browser.Call(ctx, "Target.disposeBrowserContext", cdp.Params{"browserContextId": made.BrowserContextID}, nil) // detaching does it too, only later
		browser.Close()
	}, nil
}

// Run performs actions until one fails, and then reads the page. Each may take up to timeout.
func (o *Observer) Run(ctx context.Context, actions []Action, timeout time.Duration) (*Scenario, error) {
	if err := o.requirePage(); err != nil {
		return nil, err
	}
	if err := o.start(ctx); err != nil {
		return nil, err
	}
	if o.driving = true; o.ownsTab {
		o.Contexts, o.Coverage = nil, Coverage{} // those of the blank page
	}
	// A tab that is not in front would otherwise get no focus events.
	if err := cdp.Optional(o.conn.Call(ctx, "Emulation.setFocusEmulationEnabled", cdp.Params{"enabled": true}, nil)); err != nil {
		return nil, err
	}
	s := &Scenario{Status: "passed"}
	for i, action := range actions {
		step := Step{Index: i, Action: action, Status: "skipped"}
		if s.Status == "passed" {
			if err := o.step(ctx, &step, timeout); err != nil {
				return nil, err
			}
			s.Status = step.Status
		}
		if action.Action == "fill" && step.Status != "passed" && step.Value == action.Value {
			step.Value = o.redactor.Hide(step.Value) // its field may never have been seen
		}
		s.Steps = append(s.Steps, step)
	}
	if o.Coverage.Ended != "" {
		s.Included, s.Recording = o.options, *o.finish()
		return s, nil
	}
	page, err := o.page(ctx)
	if err != nil {
		return nil, err
	}
	s.Page = *page
	return s, nil
}

// A stepFailure is the page's doing, and ends the scenario without losing its recording.
type stepFailure string

func (f stepFailure) Error() string { return string(f) }

func (o *Observer) step(ctx context.Context, step *Step, timeout time.Duration) error {
	first := len(o.hops)
	o.note("step", fmt.Sprintf("%d %s", step.Index, step.Action.Action), nil)
	err := o.perform(ctx, &step.Action, timeout)
	if err == nil {
		err = o.settle(ctx, first, timeout)
	}
	if o.Coverage.Ended != "" {
		err = stepFailure("the page left the allowed origins")
	}
	step.Status, step.URLAfter = "passed", o.Target.URL
	for i := first; i < len(o.hops); i++ {
		step.Requests = append(step.Requests, i)
	}
	if errors.As(err, new(stepFailure)) || errors.As(err, new(*cdp.Refusal)) {
		step.Status, step.Error, err = "failed", err.Error(), nil
	}
	return err
}

// settle waits for the document, and then for the requests from first on.
func (o *Observer) settle(ctx context.Context, first int, timeout time.Duration) error {
	began := time.Now()
	o.active = began
	isQuiet := func() bool {
		idle := time.Since(o.active) > quiet || time.Since(began) > longestBusy
		return idle && !o.loading && !slices.ContainsFunc(o.hops[first:], func(h *hop) bool { return !h.finished })
	}
	if err := o.wait(ctx, longestSettle, isQuiet); err != nil || !o.loading {
		return err
	}
	return o.wait(ctx, timeout-longestSettle, isQuiet)
}
