// Package playwright reads the trace archives that Playwright records.
package playwright

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/savedtext"
	"rea/internal/format/artifact/container"
	"rea/internal/live/capture"
	"rea/internal/live/capture/har"
	"rea/internal/live/capture/redact"
)

// The versions of the format that have before and after events.
const oldestVersion, newestVersion = 4, 10

// A Trace is what a script did to a browser, and what came of it.
type Trace struct {
	Version     int                `json:"trace_version"`
	Playwright  string             `json:"playwright_version"`
	Browser     string             `json:"browser"`
	Title       string             `json:"title,omitzero"`
	Actions     []*Action          `json:"actions"`
	Console     []Message          `json:"console"`
	Requests    []capture.Exchange `json:"requests"`
	Resources   []Resource         `json:"resources"`
	Diagnostics []string           `json:"diagnostics"`
}

// An Action is one call of Playwright's API. Times count from the start of the trace.
type Action struct {
	Index      int            `json:"index"`
	Name       string         `json:"name"`
	Subject    string         `json:"subject,omitzero"` // its selector or URL
	Parameters jsontext.Value `json:"parameters,omitzero"`
	Status     string         `json:"status"` // passed, failed or unfinished
	Error      string         `json:"error,omitzero"`
	StartMS    int            `json:"start_ms"`
	EndMS      int            `json:"end_ms,omitzero"`
	Caller     string         `json:"caller,omitzero" redact:"code"`
	// Requests are those that began between this action's start and the next one's.
	Requests []int    `json:"requests,omitzero"`
	Log      []string `json:"log,omitzero"`
	Source   string   `json:"source"`

	start float64
}

// A Message is a line of the console or an uncaught error.
type Message struct {
	Level    string `json:"level"`
	Text     string `json:"text"`
	Location string `json:"location,omitzero"`
	TimeMS   int    `json:"time_ms"`
	Source   string `json:"source"`
}

// A Resource is a member of the archive that holds a body, a screenshot or source code.
type Resource struct {
	Path  string `json:"path"`
	Bytes int    `json:"bytes"`
}

type failure struct {
	Message string
	Error   struct{ Message string }
}

type event struct {
	Type, CallID, Class, Method, APIName    string
	Title, Message, MessageType, Text       string
	BrowserName, PlaywrightVersion          string
	Version                                 int
	Time, StartTime, EndTime, MonotonicTime float64
	Params, Snapshot, Options               jsontext.Value
	Error                                   *failure
	Location                                capture.CallFrame
	Stack                                   []struct {
		File string
		Line int
	}
}

type request struct {
	capture.Exchange
	began float64
}

type reader struct {
	*Trace
	read     func(name string) []byte
	budget   *container.Budget
	redactor *redact.Redactor
	origin   float64
	calls    map[string]*Action
	requests []request
}

// Parse reads a trace from the members of its archive. It hides typed secrets itself, since
// only the action shows that they are such; the caller sweeps the rest.
func Parse(ctx context.Context, members []Resource, bodies har.Bodies, redactor *redact.Redactor) (*Trace, error) {
	r := &reader{Trace: &Trace{}, read: bodies.Attached, budget: bodies.Budget, redactor: redactor, calls: map[string]*Action{}}
	var stacks []string
	for _, m := range members {
		switch {
		case strings.Contains(m.Path, "/"):
			r.Resources = append(r.Resources, m)
		case strings.HasSuffix(m.Path, ".stacks"):
			stacks = append(stacks, m.Path)
		case strings.HasSuffix(m.Path, ".trace") || strings.HasSuffix(m.Path, ".network"):
			if err := r.events(ctx, m); err != nil {
				return nil, err
			}
		}
	}
	if r.Version == 0 {
		return nil, errors.New("it has no .trace member that states a version")
	} else if r.Version < oldestVersion {
		return nil, fmt.Errorf("its format is version %d, and the oldest that is read is %d", r.Version, oldestVersion)
	} else if r.Version > newestVersion {
		r.diagnose("The format is version %d, newer than %d, so events may be missed.", r.Version, newestVersion)
	}
	for _, name := range stacks {
		r.callers(name)
	}
	r.arrange()
	return r.Trace, nil
}

func (r *reader) diagnose(format string, args ...any) {
	r.Diagnostics = append(r.Diagnostics, fmt.Sprintf(format, args...))
}

func (r *reader) events(ctx context.Context, m Resource) error {
	data, number := r.read(m.Path), 0
	if len(data) == 0 && m.Bytes > 0 {
		r.diagnose("%s cannot be read.", m.Path)
	}
	for line := range bytes.Lines(savedtext.UTF8(data)) {
		number++
		if err := ctx.Err(); err != nil {
			return err
		} else if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var e event
		source := m.Path + ":" + strconv.Itoa(number)
		err := capture.Decode(line, &e)
		if err == nil {
			err = r.event(&e, source)
		}
		if err != nil {
			r.diagnose("%s is left out: %v.", source, capture.Explain(line, err))
		}
	}
	return nil
}

func (r *reader) event(e *event, source string) error {
	action := r.calls[e.CallID]
	switch {
	case e.Type == "context-options":
		r.Version, r.Title = max(r.Version, e.Version), cmp.Or(r.Title, e.Title)
		r.Browser, r.Playwright = cmp.Or(r.Browser, e.BrowserName), cmp.Or(r.Playwright, e.PlaywrightVersion)
		if r.origin == 0 || e.MonotonicTime < r.origin {
			r.origin = e.MonotonicTime
		}
		r.redactor.Read(&e.Options) // they may hold HTTP credentials and saved cookies
	case e.Type == "before":
		r.begin(e, source)
	case e.Type == "log" && action != nil:
		action.Log = append(action.Log, strings.TrimSpace(e.Message))
	case e.Type == "after" && action != nil:
		action.Status, action.EndMS = "passed", int(e.EndTime)
		if e.Error != nil {
			action.Status, action.Error = "failed", cmp.Or(e.Error.Message, e.Error.Error.Message)
		}
	case e.Type == "console":
		r.Console = append(r.Console, Message{e.MessageType, e.Text, e.Location.String(), int(e.Time), source})
	case e.Type == "event" && e.Method == "pageError":
		var thrown struct{ Error failure }
		if err := capture.Decode(e.Params, &thrown); err != nil {
			return err
		}
		r.Console = append(r.Console, Message{Level: "exception", Text: thrown.Error.Error.Message, TimeMS: int(e.Time), Source: source})
	case e.Type == "resource-snapshot":
		x, err := har.Entry(e.Snapshot, har.Bodies{Attached: r.attachment, Budget: r.budget})
		var timing struct{ MonotonicTime float64 }
		if err = cmp.Or(err, capture.Decode(e.Snapshot, &timing)); err != nil {
			return err
		}
		x.Source = source
		r.requests = append(r.requests, request{x, timing.MonotonicTime})
	}
	return nil
}

// attachment allows for older versions, which name a body without its directory.
func (r *reader) attachment(name string) []byte {
	return r.read("resources/" + strings.TrimPrefix(name, "resources/"))
}

func (r *reader) begin(e *event, source string) {
	a := &Action{Name: cmp.Or(e.APIName, e.Title, e.Class+"."+e.Method), Status: "unfinished", Source: source, start: e.StartTime}
	var subject struct{ Selector, URL string }
	if capture.Decode(e.Params, &subject) == nil && len(e.Params) > len("{}") {
		a.Subject, a.Parameters = cmp.Or(subject.Selector, subject.URL), e.Params
		if a.Parameters.Format(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(false)) != nil {
			a.Parameters = nil
		}
	}
	if len(e.Stack) > 0 {
		a.Caller = e.Stack[0].File + ":" + strconv.Itoa(e.Stack[0].Line)
	}
	r.Actions, r.calls[e.CallID] = append(r.Actions, a), a
}

// callers reads {"files": [name], "stacks": [[call, [[file, line, column, function]]]]}.
func (r *reader) callers(name string) {
	var table struct {
		Files  []string
		Stacks [][2]jsontext.Value
	}
	if data := r.read(name); capture.Decode(data, &table) != nil {
		r.diagnose("%s cannot be read, so actions have no callers.", name)
	}
	for _, stack := range table.Stacks {
		var frames [][]jsontext.Value
		id := strings.Trim(string(stack[0]), `"`)
		action := cmp.Or(r.calls[id], r.calls["call@"+id])
		if action == nil || capture.Decode(stack[1], &frames) != nil || len(frames) == 0 || len(frames[0]) < 2 {
			continue
		}
		if file, err := strconv.Atoi(string(frames[0][0])); err == nil && file >= 0 && file < len(table.Files) {
			action.Caller = table.Files[file] + ":" + string(frames[0][1])
		}
	}
}

// arrange puts the actions of all contexts in order, and gives each the requests that followed it.
func (r *reader) arrange() {
	slices.SortStableFunc(r.Actions, func(a, b *Action) int { return cmp.Compare(a.start, b.start) })
	origin := int(r.origin)
	for i, a := range r.Actions {
		a.Index, a.StartMS, a.EndMS = i, int(a.start)-origin, max(a.EndMS-origin, 0)
		r.hideSecrets(a)
	}
	for i := range r.Console {
		r.Console[i].TimeMS -= origin
	}
	// Requests are written as they end.
	slices.SortStableFunc(r.requests, func(a, b request) int { return cmp.Compare(a.began, b.began) })
	for i, x := range r.requests {
		x.Index = i
		r.Requests = append(r.Requests, x.Exchange)
		next, _ := slices.BinarySearchFunc(r.Actions, x.began, func(a *Action, t float64) int { return cmp.Compare(a.start, t) })
		if next > 0 {
			r.Actions[next-1].Requests = append(r.Actions[next-1].Requests, i)
		}
	}
}
