package web

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
)

// A Capture is one side of a comparison. Steps and WebMCP may be absent.
type Capture struct {
	Scenario
	WebMCP *WebMCP
	// againstSealed says that the other side has seals.
	againstSealed bool
}

// A Comparison says what differs between two captures.
type Comparison struct {
	Status     string            `json:"status"`     // changed, unchanged or unknown
	Dimensions map[string]string `json:"dimensions"` // each with a status, or not-captured
	Changes    []Change          `json:"changes"`
}

// A Change is a fact that differs.
type Change struct {
	Dimension string `json:"dimension"`
	Key       string `json:"key"`
	// Classification is only-before or only-after when the other capture could have missed it,
	// and unknown when it has hidden values that cannot be compared.
	Classification string `json:"classification"`
	Before         string `json:"before,omitzero"`
	After          string `json:"after,omitzero"`
}

// A dimension yields facts as keys with values, and says whether they were captured, and all of them.
type dimension struct {
	name  string
	facts func(c *Capture, add func(key, value string)) (captured, complete bool)
}

var dimensions = []dimension{
	{"steps", stepFacts}, {"document", documentFacts}, {"text", textFacts}, {"scripts", scriptFacts},
	{"network", networkFacts}, {"shapes", shapeFacts}, {"console", consoleFacts},
	{"storage", storageFacts}, {"stored_values", storedValueFacts}, {"webmcp", toolFacts},
}

// Compare ignores order, timing and each page's own origin, so that
// two deployments can be compared. Normalize rewrites whatever else is expected to vary.
func Compare(before, after *Capture, normalize func(string) string) *Comparison {
	c := &Comparison{Status: "unchanged", Dimensions: map[string]string{}}
	for _, d := range dimensions {
		left, right := d.gather(before, after, normalize), d.gather(after, before, normalize)
		if !left.captured || !right.captured {
			c.Dimensions[d.name] = "not-captured"
			continue
		}
		status := "unchanged"
		both := maps.Clone(left.facts)
		maps.Copy(both, right.facts)
		for _, key := range slices.Sorted(maps.Keys(both)) {
			change := Change{d.name, key, classify(key, left, right), left.facts[key], right.facts[key]}
			if change.Classification == "" {
				continue
			}
			c.Changes = append(c.Changes, change)
			if change.Classification == "unknown" || strings.HasPrefix(change.Classification, "only-") {
				status = worse(status, "unknown")
			} else {
				status = "changed"
			}
		}
		c.Dimensions[d.name], c.Status = status, worse(c.Status, status)
	}
	if !before.Coverage.Complete() || !after.Coverage.Complete() {
		c.Status = worse(c.Status, "unknown")
	}
	return c
}

func worse(a, b string) string {
	if a == "changed" || b == "unchanged" {
		return a
	}
	return b
}

type side struct {
	facts              map[string]string
	captured, complete bool
	// hiding are the keys with a placeholder in them, and keys all of them.
	hiding, keys []string
}

func (d dimension) gather(c, other *Capture, normalize func(string) string) side {
	origin := capture.Origin(c.Target.URL)
	withoutOrigin := strings.NewReplacer(origin+"/", "/", strings.Replace(origin, "http", "ws", 1)+"/", "/")
	plain := func(text string) string {
		if origin != "" {
			text = withoutOrigin.Replace(text)
		}
		return normalize(c.Seals.Against(other.Seals, text))
	}
	own := *c
	own.againstSealed = other.Seals != nil
	values, s := map[string][]string{}, side{facts: map[string]string{}}
	s.captured, s.complete = d.facts(&own, func(key, value string) {
		key = plain(key)
		values[key] = append(values[key], plain(value))
	})
	for key, list := range values {
		slices.Sort(list)
		s.facts[key], s.keys = strings.Join(slices.Compact(list), "; "), append(s.keys, key)
		if redact.Holds(key) {
			s.hiding = append(s.hiding, key)
		}
	}
	return s
}

// mayHave reports whether a key that s lacks may be one of its own, with a value hidden on either side.
func (s side) mayHave(key string) bool {
	candidates := s.hiding
	if redact.Holds(key) {
		candidates = s.keys
	}
	return slices.ContainsFunc(candidates, func(own string) bool { return redact.Compare(key, own) == redact.Undecided })
}

func classify(key string, left, right side) string {
	before, inLeft := left.facts[key]
	after, inRight := right.facts[key]
	verdict := max(redact.Compare(key, key), redact.Compare(before, after))
	switch {
	case inLeft && inRight && verdict == redact.Same:
		return ""
	case inLeft && inRight && verdict == redact.Different:
		return "changed"
	case inLeft && inRight, inLeft && right.mayHave(key), inRight && left.mayHave(key):
		return "unknown"
	case inLeft && right.complete:
		return "removed"
	case inLeft:
		return "only-before"
	case left.complete:
		return "added"
	}
	return "only-after"
}

// whole reports whether the document was read, and every list kept in full.
func (c *Capture) whole() bool { return c.Coverage.Ended == "" && c.Coverage.Dropped == 0 }

// ranThrough reports whether the capture saw all the activity of a scenario. A passive one sees only a window.
func (c *Capture) ranThrough() bool { return c.Status == "passed" && c.Coverage.Complete() }

func stepFacts(c *Capture, add func(key, value string)) (captured, complete bool) {
	for _, s := range c.Steps {
		add(strings.TrimSpace(fmt.Sprint(s.Index, " ", s.Action.Action, " ", cmp.Or(s.Selector, s.Key))), strings.TrimSpace(s.Value+" "+s.Status+" at "+s.URLAfter))
	}
	return len(c.Steps) > 0, true
}

func documentFacts(c *Capture, add func(key, value string)) (captured, complete bool) {
	add("url", c.Target.URL)
	add("title", c.Target.Title)
	for _, address := range c.Frames {
		add("frame "+address, "")
	}
	for _, r := range c.Resources {
		add(r.Type+" "+r.URL, "")
	}
	for _, control := range c.Controls {
		add(strings.TrimSpace(control.Selector+" "+control.Target), control.Type)
	}
	for _, l := range c.Listeners {
		add(l.Event+" listener on "+l.Selector, "")
	}
	return true, c.whole()
}

func textFacts(c *Capture, add func(key, value string)) (captured, complete bool) {
	for _, node := range c.Accessibility {
		add(node.Role+" "+node.Name, "")
	}
	return c.Included.AccessibilityText, c.whole()
}

func scriptFacts(c *Capture, add func(key, value string)) (captured, complete bool) {
	for _, s := range c.Scripts {
		// Code from eval has no name to pair it by, and the engine forgets it at any time.
		if s != nil && s.URL != "" {
			add(s.URL, s.SHA256)
		}
	}
	return true, c.whole()
}

func networkFacts(c *Capture, add func(key, value string)) (captured, complete bool) {
	for _, e := range capture.Surface(c.Requests) {
		if key := e.Method + " " + e.Origin + e.Template; !strings.HasSuffix(key, "/favicon.ico") {
			add(key, strings.TrimSpace(fmt.Sprint(e.Statuses, " ", strings.Join(e.QueryNames, "&"))))
		}
	}
	return true, c.ranThrough()
}

func shapeFacts(c *Capture, add func(key, value string)) (captured, complete bool) {
	for _, e := range capture.Surface(c.Requests) {
		for direction, shape := range map[string]string{" request": e.RequestShape, " response": e.ResponseShape} {
			if shape != "" {
				add(e.Method+" "+e.Origin+e.Template+direction, shape)
			}
		}
	}
	for _, x := range c.Requests {
		origin, path, _ := capture.Split(x.URL)
		for _, m := range x.Messages {
			if m.Shape != "" {
				add(origin+path+" "+m.Direction+" "+m.Shape, "")
			}
		}
	}
	return c.Included.Bodies || c.Included.BodyShapes, c.ranThrough()
}

func consoleFacts(c *Capture, add func(key, value string)) (captured, complete bool) {
	for _, m := range c.Console {
		// A stack's lines move with any change to the code.
		lines := slices.DeleteFunc(strings.Split(m.Text, "\n"), func(line string) bool { return strings.HasPrefix(line, "    at ") })
		add(m.Level+" "+strings.Join(lines, "\n"), "")
	}
	return c.Included.ConsoleText, c.ranThrough()
}

func storageFacts(c *Capture, add func(key, value string)) (captured, complete bool) {
	for _, item := range c.Storage.Items {
		add(item.Area+" "+item.Key, "")
	}
	return c.Included.StorageKeys || c.Included.StorageFingerprints, c.whole()
}

func storedValueFacts(c *Capture, add func(key, value string)) (captured, complete bool) {
	for _, item := range c.Storage.Items {
		// A release without seals gave a secret no fingerprint, and took that of any other value after hiding the secrets in it.
		// So two of its fingerprints may be equal for different values.
		if c.Seals == nil && item.Value == "" && item.Bytes > 0 && (item.Fingerprint == "" || !c.againstSealed) {
			item.Fingerprint += redact.Unsealed
		}
		if item.Fingerprint != "" {
			add(item.Area+" "+item.Key, item.Fingerprint)
		}
	}
	return c.Included.StorageFingerprints, c.whole()
}

func toolFacts(c *Capture, add func(key, value string)) (captured, complete bool) {
	if c.WebMCP == nil || c.WebMCP.Status != "available" {
		return false, false
	}
	for _, t := range c.WebMCP.Tools {
		schema := t.InputSchema.Clone()
		_ = schema.Canonicalize() // an absent one stays empty
		// They are a result of their own, whose placeholders the page's seals do not fit.
		add(redact.Unseal(t.Name+" in "+t.Frame), redact.Unseal(t.Description+" "+string(schema)))
	}
	return true, true
}
