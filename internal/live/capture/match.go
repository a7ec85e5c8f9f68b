package capture

import (
	"regexp"
	"strings"
	"sync"
)

// A Pattern is a URL as code spells it, with {} for each part that is only known at run time.
type Pattern struct {
	method, origin string
	path           *regexp.Regexp
}

var placeholders = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\w*\}|\B:\w+`) })

// NewPattern returns nil if too little of the URL is known to tell it from any other. The method may be "".
func NewPattern(method, address string) *Pattern {
	origin, path, _ := Split(strings.ToValidUTF8(address, "{}"))
	p := &Pattern{method: method}
	if method == "CONNECT" {
		p.method = "GET" // that of a WebSocket's handshake
	}
	if !strings.Contains(origin, "{") {
		p.origin = Origin(origin)
	}
	if !strings.HasPrefix(path, "/") {
		path = "/" + strings.TrimLeft(strings.TrimPrefix(path, "{}"), "./")
	}
	parts := placeholders().Split(strings.TrimSuffix(path, "/"), -1)
	if strings.Trim(strings.Join(parts, ""), "/") == "" && p.origin == "" {
		return nil
	}
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	var err error
	if p.path, err = regexp.Compile(strings.Join(parts, "[^/]*") + "/?$"); err != nil {
		return nil // it is too long
	}
	return p
}

// The ways in which a request can fit a pattern.
const (
	ByPath = "path"
	// BySuffix means that the request has a prefix that the code does not show, such as a client's base URL.
	BySuffix = "suffix"
)

// Fit returns how a request fits, or "" if it does not.
func (p *Pattern) Fit(x *Exchange) string {
	if p.method != "" && p.method != x.Method || p.origin != "" && p.origin != Origin(x.URL) {
		return ""
	}
	_, path, _ := Split(x.URL)
	switch at := p.path.FindStringIndex(path); {
	case at != nil && at[0] == 0:
		return ByPath
	case at != nil && p.origin == "":
		return BySuffix
	}
	return ""
}
