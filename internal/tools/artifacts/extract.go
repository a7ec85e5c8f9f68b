package artifacts

import (
	"context"
	"fmt"
	"slices"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/study/inventory"
	"rea/internal/tool"
)

type outputInput struct {
	OutputRoot string `json:"output_root,omitzero" format:"path" help:"A directory to make, whose parent exists; by default a temporary one."`
}

type extractInput struct {
	inspectInput
	outputInput
	Occurrences []string `json:"occurrence_ids,omitzero" min:"1" help:"Only these files, from inspect_artifact."`
	Glob        string   `json:"glob,omitzero" help:"Only paths that match, as in list_artifact."`
}

type extracted struct {
	ID          string   `json:"artifact_id"`
	Path        string   `json:"relative_path"`
	SHA256      string   `json:"sha256"`
	Bytes       int      `json:"bytes_written"`
	Created     bool     `json:"created"`
	Limitations []string `json:"limitations,omitzero"`
}

type extraction struct {
	Manifest   inventory.Manifest `json:"manifest"`
	Extraction struct {
		ID       string   `json:"extraction_id"`
		Source   string   `json:"source_manifest_id"`
		Selected []string `json:"selected_occurrence_ids"`
		Files    string   `json:"files_sha256"`
		Alias    string   `json:"output_root_alias"`
	} `json:"extraction_manifest"`
	OutputRoot string              `json:"output_root"`
	Artifacts  []extracted         `json:"artifacts"`
	Skipped    []listed            `json:"skipped"`
	Renamed    []artifact.Renaming `json:"renamed,omitzero"`
	Contained  bool                `json:"containment_verified"`
	Cleanup    struct {
		Attempted bool     `json:"attempted"`
		Verified  bool     `json:"verified"`
		Residual  []string `json:"residual_paths"`
	} `json:"cleanup"`
	Coverage       inventory.Coverage        `json:"coverage"`
	Provenance     []string                  `json:"provenance"`
	Contradictions []inventory.Contradiction `json:"integrity_contradictions"`
	Limitations    []string                  `json:"limitations"`
}

var extractionParts = []tool.Part{
	{
		Kind: "artifact-extraction", Path: "artifacts",
		Filters: map[string]string{"paths": "relative_path", "artifact_ids": "artifact_id"},
	},
}

var _ = tool.Declare(&Tools, tool.Spec[extractInput, *extraction]{
	Info: tool.Info{
		Name: "extract_artifact", Family: tool.Artifact, Effects: tool.WritesFiles, Detail: tool.Complete,
		Description: "Unpack the regular files of a container, one level deep, into a new directory. " +
			"Links are not made, a name such as .git that programs act on gets the suffix .inert, " +
			"nothing is written elsewhere, and a failure leaves nothing. " +
			"Other tools need no extraction: they take outer!/inner.",
		Parts:   extractionParts,
		Command: tool.Command{Operands: []string{"path"}},
	},
	Run:  extract,
	Text: printExtraction,
})

func extract(ctx context.Context, call *tool.Call, in extractInput) (*extraction, error) {
	it, root, err := in.scan(ctx, call)
	if err != nil {
		return nil, err
	} else if root.Inside == nil {
		return nil, notContainer(it)
	}
	chosen, err := in.choose(root)
	if err != nil {
		return nil, err
	}
	// The scan kept no content, and has shown that it is within the limits.
	it.Budget.Reset()
	c, err := it.Open()
	if err != nil {
		return nil, err
	}
	out, err := artifact.NewOutput(in.OutputRoot, it)
	if err != nil {
		return nil, err
	}
	x := newExtraction(root, it, out)
	for _, n := range chosen {
		err = ctx.Err()
		if err == nil {
			err = x.copy(c, root, n, out, in.policyInput)
		}
		if err != nil {
			break
		}
	}
	x.finish(call, out)
	return x, out.Finish(err)
}

func (in extractInput) choose(root *artifact.Node) (chosen []*artifact.Node, err error) {
	matches, wanted := compileGlob(in.Glob), map[string]bool{}
	for _, id := range in.Occurrences {
		if wanted[id] {
			return nil, fault.Argument("occurrence_ids", "%s is given twice", id)
		}
		wanted[id] = true
	}
	for i := range root.Inside.Nodes {
		n := &root.Inside.Nodes[i]
		if in.Occurrences != nil {
			id := inventory.OccurrenceID(root, n.Path)
			if !wanted[id] || !n.Kind.HasContent() {
				continue
			}
			delete(wanted, id)
		}
		if n.Kind != container.Directory && matches(n.Path) {
			chosen = append(chosen, n)
		}
	}
	if i := slices.IndexFunc(in.Occurrences, func(id string) bool { return wanted[id] }); i >= 0 {
		return nil, fault.Argument("occurrence_ids", "%s is not a file directly in this container", in.Occurrences[i]).
			Try("Take IDs from inspect_artifact. To unpack a nested archive, give it as path: outer!/inner.")
	}
	if chosen == nil && in.Glob != "" {
		return nil, fault.Argument("glob", "no file matches %q", in.Glob)
	}
	return chosen, nil
}

func newExtraction(root *artifact.Node, it *artifact.Item, out *artifact.Output) *extraction {
	v := inventory.Of(root, it.Budget.Limits)
	return &extraction{
		Manifest: v.Manifest, OutputRoot: out.Path, Contained: true, Coverage: v.Coverage, Provenance: v.Provenance,
		Contradictions: v.Contradictions,
	}
}

// admits reports whether a node has content to write, and notes it as skipped if not.
func (x *extraction) admits(p artifact.Place, policy policyInput) (bool, error) {
	if p.Damage != nil && policy.fails() {
		return false, artifact.Unreadable(p.Logical, p.Damage).
			Try("To extract the rest, call again with integrity_policy record-and-continue.")
	}
	if !p.Hashed {
		x.Skipped = append(x.Skipped, listedOf(p))
	}
	return p.Hashed, nil
}

func (x *extraction) copy(c *artifact.Container, root, n *artifact.Node, out *artifact.Output, policy policyInput) error {
	if ok, err := x.admits(artifact.Place{Node: n, Logical: n.Path}, policy); !ok {
		return err
	}
	var data []byte
	m, _, err := c.Find(n.Path)
	if m != nil {
		data, err = c.Read(m)
	}
	if err != nil || evidence.SHA256(data) != inventory.Digest(n) {
		return fault.New(fault.ArtifactFailed, "%s changed while it was being extracted", n.Path).
			Try("Call again once nothing is writing to it.")
	}
	name, err := out.Write(n.Path, data, n.Executable)
	x.add(inventory.OccurrenceID(root, n.Path), name, n)
	return err
}

func (x *extraction) add(occurrence, name string, n *artifact.Node) {
	x.Extraction.Selected = append(x.Extraction.Selected, occurrence)
	x.Artifacts = append(x.Artifacts, extracted{
		"art_" + inventory.Digest(n), name, inventory.Digest(n), n.Length, true, n.Notes,
	})
}

func (x *extraction) finish(call *tool.Call, out *artifact.Output) {
	call.Limit(out.Limitations()...)
	x.Renamed = out.Renamed
	var files []string
	for _, a := range x.Artifacts {
		files = append(files, a.Path, a.SHA256)
	}
	e := &x.Extraction
	e.Source, e.Files, e.Alias = x.Manifest.ID, inventory.ID("", files...), "$OUTPUT_ROOT"
	e.ID = inventory.ID("aex_", e.Source, e.Files)
	if len(x.Skipped) > 0 {
		call.Limit(fmt.Sprintf("%d links, devices or unreadable entries were not written; they are listed in skipped.",
			len(x.Skipped)))
	}
	x.Limitations = call.Record.Limitations
}

func printExtraction(p *term.Printer, x *extraction) {
	total := 0
	for _, a := range x.Artifacts {
		total += a.Bytes
	}
	p.Line(term.Plain, "Extracted %d files (%s) to %s", len(x.Artifacts), byteSize(total), x.OutputRoot)
}
