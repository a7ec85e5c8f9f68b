// Package capture holds the tools for saved traffic, traces and API contracts.
package capture

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/live/capture"
	"rea/internal/live/capture/har"
	"rea/internal/session"
	"rea/internal/tool"
	"rea/internal/tool/traffic"
)

// picking is the argument that asks for whole requests, and the part of a result that remembers it.
type picking struct {
	Indices []int `json:"indices,omitzero" help:"Keep only these requests. The command line prints them in full."`
}

func (k picking) pick(requests []capture.Exchange) ([]capture.Exchange, error) {
	if k.Indices == nil {
		return requests, nil
	}
	var picked []capture.Exchange
	for _, index := range k.Indices {
		at := slices.IndexFunc(requests, func(x capture.Exchange) bool { return x.Index == index })
		if at < 0 {
			return nil, fault.Argument("indices", "there is no request %d among the %d recorded", index, len(requests))
		}
		picked = append(picked, requests[at])
	}
	return picked, nil
}

func (k picking) print(p *term.Printer, requests []capture.Exchange) {
	if k.Indices == nil {
		traffic.Print(p, requests)
		return
	}
	for _, x := range requests {
		traffic.PrintExchange(p, x)
	}
}

// A saved file is a capture's bytes, decompressed if need be, and the archive that they are, if any.
type saved struct {
	*session.File
	budget  *container.Budget
	archive *artifact.Container
}

func readSaved(call *tool.Call, path string) (*saved, error) {
	it, err := artifact.Resolve(path, container.Limits{})
	if err != nil {
		return nil, err
	}
	s := &saved{budget: it.Budget}
	s.File, err = session.FileOf(it)
	if err != nil {
		return nil, err
	}
	call.About(s.Path, s.SHA256, artifact.LeafFormat(s.Path, s.Data))
	if !artifact.IsContainer(s.Data) {
		return s, nil
	}
	s.archive, err = it.Open()
	if err == nil && s.archive != nil && len(s.archive.Members) == 1 {
		s.Data, err = s.archive.Read(&s.archive.Members[0])
	}
	return s, err
}

func (s *saved) bodies() har.Bodies { return har.Bodies{Attached: s.member, Budget: s.budget} }

// member returns nil for what is absent or damaged, which its reader reports in context.
func (s *saved) member(name string) []byte {
	if s.archive == nil {
		return nil
	}
	m, _, err := s.archive.Find(name)
	if m == nil || err != nil {
		return nil
	}
	data, err := s.archive.Read(m)
	if err != nil {
		return nil
	}
	return data
}

// unsupported words a parser's error, unless it is a cancellation.
func unsupported(path, kind string, err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return fault.New(fault.UnsupportedTarget, "%s is not %s: %v", path, kind, err).Try("Give the path of %s.", kind)
}

// limitBy adds the first few of a reader's problems to the record's limitations.
func limitBy(call *tool.Call, problems []string) {
	const shown = 5
	call.Limit(problems[:min(len(problems), shown)]...)
	if len(problems) > shown {
		call.Limit(fmt.Sprintf("%d more such problems are listed in the result.", len(problems)-shown))
	}
}

// Tools are this package's tools.
var Tools tool.Set
