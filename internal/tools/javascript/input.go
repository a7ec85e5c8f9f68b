// Package javascript holds the tools that analyse, trace and compare JavaScript applications without running them.
package javascript

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/lang/appgraph"
	"rea/internal/lang/js/app"
	"rea/internal/lang/js/script"
	"rea/internal/session"
	"rea/internal/tool"
	"rea/internal/tools/artifacts"
	"rea/internal/tools/records"
)

// Tools are this package's tools.
var Tools tool.Set

// maxText bounds what is held at once, since a script takes about fifteen times its size.
const maxText = 256 << 20

// An Input says which files were analysed.
type Input struct {
	Path   string `json:"input_path"`
	Format string `json:"format"`
	SHA256 string `json:"root_artifact_sha256"`
	// Prefix, followed by any path in the result, is that file's path as other tools accept it.
	Prefix         string   `json:"path_prefix"`
	Selection      []string `json:"source_selection,omitzero"`
	Contradictions []string `json:"integrity_contradictions"`

	asars    int
	problems []string
	unread   []string
	// damage is the error of the first script or source that cannot be read.
	damage error
}

// scan reads the files under a path that wanted accepts, at any depth of containers.
func scan(ctx context.Context, path string, lenient bool, selection []string, wanted func(name string, data []byte) bool) (in Input, files []app.File, err error) {
	it, err := artifact.Resolve(path, container.Limits{}.Until(ctx.Done()))
	if err != nil {
		return in, nil, err
	}
	if !it.IsDirectory() && script.Recognise(it.Path, it.Data) {
		return single(it)
	}
	var held atomic.Int64
	root, err := artifact.Scan(ctx, it, artifact.ScanOptions{Visit: func(name string, n *artifact.Node, data []byte) (any, error) {
		switch slashed := filepath.ToSlash(name); {
		case !selects(selection, it.Relative(name)):
			return nil, nil
		case !wanted(slashed, data):
			return foreignCode(it.Relative(slashed)), nil
		case n.Mismatch != nil:
			return nil, nil
		}
		if filepath.Ext(name) == ".node" {
			data = nil
		}
		if held.Add(int64(len(data))) > maxText {
			return nil, fault.New(fault.ResourceConstraint, "%s holds more than %d MiB of scripts and source maps", it.Path, maxText>>20).Try("Choose a part of it with source_paths.")
		}
		kept, err := memory.Clone("holding the scripts", data)
		return app.File{Data: kept, SHA256: hex.EncodeToString(n.SHA256[:])}, err
	}})
	switch {
	case err != nil:
		return in, nil, err
	case root.Inside == nil:
		return in, nil, fault.New(fault.UnsupportedTarget, "%s is not a script, a page, a directory or an archive", it.Path).Try("Find out what it is with inspect_artifact.")
	case !lenient && root.Contradiction() != nil:
		return in, nil, root.Contradiction()
	}
	in = Input{Path: it.Path, Format: root.Format, Prefix: root.Inside.Prefix, Selection: selection}
	in.problems, _ = artifacts.Problems(root)
	for p := range root.All() {
		if p.Damage != nil && in.damage == nil && wanted("/"+p.Logical, nil) {
			in.damage = artifact.Unreadable(p.Logical, p.Damage)
		}
	}
	files = in.gather(root)
	return in, files, nil
}

// gather lists what a scan kept, and gives the input its digest.
func (in *Input) gather(root *artifact.Node) (files []app.File) {
	listing := sha256.New()
	inArchives := map[string]bool{}
	for p := range root.All() {
		if p.Mismatch != nil {
			in.Contradictions = append(in.Contradictions, p.Logical)
		}
		if p.Format == "asar" && p.Parent != nil {
			in.asars++
		}
		// What lies beside an archive is also read through it, if its header names it.
		if p.Unpacked != nil && *p.Unpacked && p.Hashed {
			inArchives[strings.TrimSuffix(p.Logical, artifact.Separator+p.Path)+".unpacked/"+p.Path] = true
		}
		if f, ok := p.Value.(app.File); ok && !inArchives[p.Logical] {
			f.Path = p.Logical
			files = append(files, f)
			fmt.Fprintf(listing, "%q %s\n", f.Path, f.SHA256)
		}
	}
	in.unread = unread(root, in.Selection)
	if in.SHA256 = hex.EncodeToString(listing.Sum(nil)); root.Hashed {
		in.SHA256 = hex.EncodeToString(root.SHA256[:])
	}
	return files
}

func single(it *artifact.Item) (Input, []app.File, error) {
	file, err := session.FileOf(it)
	if err != nil {
		return Input{}, nil, err
	}
	name := filepath.Base(file.Path)
	return Input{Path: file.Path, Format: "file", SHA256: file.SHA256, Prefix: strings.TrimSuffix(file.Path, name)},
		[]app.File{{Path: name, Data: file.Data, SHA256: file.SHA256, Beside: file.Input().Beside}}, nil
}

func selects(selection []string, name string) bool {
	return selection == nil || slices.ContainsFunc(selection, func(chosen string) bool {
		rest, ok := strings.CutPrefix(strings.TrimSuffix(name, ".map"), strings.Trim(strings.TrimPrefix(chosen, "./"), "/"))
		return ok && (rest == "" || rest[0] == '/' || rest[0] == '!')
	})
}

func (in Input) describe(call *tool.Call) {
	format := in.Format
	if format == "file" {
		format = "javascript-bundle"
	}
	artifacts.About(call, in.Path, in.SHA256, format)
}

// load parses what is at a path.
func load(ctx context.Context, path string, lenient bool, selection []string) (Input, *app.Application, error) {
	in, files, err := scan(ctx, path, lenient, selection, app.Relevant)
	if err != nil {
		return in, nil, err
	}
	code, err := app.Load(ctx, files)
	if err != nil {
		return in, nil, err
	}
	code.Unread = in.unread
	if len(code.Scripts) == 0 {
		cause := strings.TrimSpace(fmt.Sprintf("%s holds no script or page that can be read. %s", in.Path, strings.Join(code.UnreadSummary(), " ")))
		return in, nil, fault.New(fault.UnsupportedTarget, "%s", strings.TrimSuffix(cause, ".")).Try("See what it holds with inspect_artifact, and check source_paths.")
	}
	return in, code, nil
}

// A subject is an application, named by its record or by its path.
type subject struct {
	*Analysis
	evidenceID string
	code       *app.Application // nil until it is needed
}

type subjectInput struct {
	Application jsontext.Value `json:"application,omitzero" help:"A record of analyze_javascript_application or its summary: whole, or as {kind:retained-evidence,evidence_id} or {kind:evidence-file,path}."`
	Path        string         `json:"input_path,omitzero" format:"path" help:"The application itself, instead."`
}

func (in subjectInput) resolve(ctx context.Context, call *tool.Call, operations ...string) (s *subject, err error) {
	switch {
	case (in.Application == nil) == (in.Path == ""):
		return nil, fault.Argument("application", "exactly one of application and input_path is needed")
	case in.Path != "":
		s, err = subjectAt(ctx, in.Path)
	default:
		s, err = subjectOf(ctx, call, "application", in.Application, operations...)
	}
	if err == nil && s.SHA256 != "" {
		s.describe(call)
	}
	return s, err
}

func subjectAt(ctx context.Context, path string) (*subject, error) {
	return analyze(ctx, path, false, nil)
}

// A projection is the result of another platform's graph tool.
type projection struct {
	Graph *appgraph.Graph `json:"graph"`
}

func subjectOf(ctx context.Context, call *tool.Call, argument string, value jsontext.Value, operations ...string) (*subject, error) {
	record, err := records.Given(ctx, call, argument, value, append(operations, AnalyzeTool)...)
	if err != nil {
		return nil, err
	}
	call.Record.Links = append(call.Record.Links, record.ID)
	var a Analysis
	if record.Operation == AnalyzeTool {
		a, err = tool.Decode[Analysis](record.Result)
	} else {
		var p projection
		p, err = tool.Decode[projection](record.Result)
		a.Graph = p.Graph
	}
	if err == nil && a.Graph == nil {
		err = fault.Argument(argument, "%s holds no graph", argument)
	}
	return &subject{Analysis: &a, evidenceID: record.ID}, err
}

// parsed returns the code. A record holds none, so its files are read again and must be the same.
func (s *subject) parsed(ctx context.Context) (*app.Application, error) {
	if s.code != nil {
		return s.code, nil
	}
	if s.Path == "" {
		return nil, fault.New(fault.UnsupportedTarget, "the record is not of JavaScript")
	}
	in, code, err := load(ctx, s.Path, true, s.Selection)
	if err == nil && in.SHA256 != s.SHA256 {
		err = fault.New(fault.ArtifactChanged, "%s has changed since it was analysed", s.Path).Try("Analyse it again.")
	}
	if err == nil {
		s.code = code
	}
	return s.code, err
}

// surveyed is parsed for a tool that also needs the calls.
func (s *subject) surveyed(ctx context.Context) error {
	code, err := s.parsed(ctx)
	if err != nil || code.Graph != nil {
		return err
	}
	return code.Survey(ctx)
}
