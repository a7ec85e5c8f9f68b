package javascript

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/base/binread"
	"rea/internal/base/fault"
	"rea/internal/lang/appgraph"
	"rea/internal/lang/js/app"
	"rea/internal/session"
	"rea/internal/tool"
	"rea/internal/tool/cite"
	"rea/internal/tool/excerpt"
)

const (
	maxNativeListings = 3
	nativeBytes       = 3000
)

// A handoff is where a trace leaves JavaScript for an add-on.
type handoff struct {
	NodeID    string         `json:"native_node_id"`
	SHA256    string         `json:"artifact_sha256,omitzero"`
	Path      string         `json:"artifact_path,omitzero"`
	NodeIDs   []string       `json:"export_node_ids"`
	Exports   []string       `json:"requested_exports"`
	Status    string         `json:"status"` // decompiled, evidence-linked or requires-provider-analysis
	Providers []string       `json:"providers"`
	Evidence  []string       `json:"evidence_ids"`
	Tools     []string       `json:"recommended_tools"`
	Functions []nativeExport `json:"functions"`
}

type nativeExport struct {
	Export string `json:"export"`
	// Basis says how the function was tied to the export.
	Basis string `json:"basis"`
	listing
}

func (t *trace) handOff(ctx context.Context, call *tool.Call, s *subject, observations []jsontext.Value) error {
	if t.Graph == nil {
		return nil
	}
	for _, n := range t.Graph.Nodes {
		if n.Kind != app.AddonKind && n.Kind != app.ExportKind {
			continue
		}
		id := appgraph.IDOf(appgraph.Node{Kind: app.AddonKind, Identity: strings.TrimSuffix(n.Identity, "#"+n.Label)})
		i := slices.IndexFunc(t.Handoffs, func(h handoff) bool { return h.NodeID == id })
		if i < 0 {
			i, t.Handoffs = len(t.Handoffs), append(t.Handoffs, handoff{NodeID: id, SHA256: n.SHA256, Status: "requires-provider-analysis", Tools: []string{"open_binary", "procedure_pseudo_code"}})
		}
		h := &t.Handoffs[i]
		if n.Path != "" {
			h.Path = s.Prefix + n.Path
		}
		if n.Kind == app.ExportKind {
			h.NodeIDs, h.Exports = append(h.NodeIDs, n.ID), append(h.Exports, n.Label)
		}
	}
	if err := t.link(ctx, call, observations); err != nil {
		return err
	}
	t.Summary.Handoffs = len(t.Handoffs)
	room := maxNativeListings
	for i := range t.Handoffs {
		h := &t.Handoffs[i]
		if h.Path == "" {
			continue
		}
		shown := h.Exports[:min(len(h.Exports), room)]
		if room -= len(shown); len(shown) < len(h.Exports) {
			t.Limitations = append(t.Limitations, "Not every export of "+h.Path+" is decompiled; give one as a native-export seed.")
		}
		if len(shown) > 0 {
			if err := h.decompile(ctx, call, shown); err != nil {
				t.Limitations = append(t.Limitations, fmt.Sprintf("%s: %s.", h.Path, fault.From(err).Message))
			}
		}
	}
	return ctx.Err()
}

// link ties records to the add-ons whose bytes they are about.
func (t *trace) link(ctx context.Context, call *tool.Call, observations []jsontext.Value) error {
	for _, value := range observations {
		var source cite.Source
		if json.Unmarshal(value, &source) != nil || source.Kind == "" {
			source = cite.Source{Kind: "inline", Evidence: value}
		}
		record, err := source.Resolve(ctx, call)
		if err != nil {
			return err
		}
		for i := range t.Handoffs {
			if h := &t.Handoffs[i]; record.Subject != nil && record.Subject.Digest.SHA256 == h.SHA256 {
				h.Status, h.Evidence, h.Providers = "evidence-linked", append(h.Evidence, record.ID), slices.Compact(append(h.Providers, record.Provider.ID))
				call.Record.Links = append(call.Record.Links, record.ID)
			}
		}
	}
	return nil
}

func (h *handoff) decompile(ctx context.Context, call *tool.Call, exports []string) error {
	file, err := session.ReadFile(h.Path)
	if err != nil {
		return err
	}
	if file.SHA256 != h.SHA256 {
		return fault.New(fault.ArtifactChanged, "it has changed since it was analysed")
	}
	target, err := call.Session.Borrow(ctx, file)
	if err != nil {
		return err
	}
	if !target.Can(analysis.CanRead | analysis.CanList | analysis.CanFollow | analysis.CanDecompile) {
		return fault.New(fault.CapabilityUnavailable, "its provider cannot decompile it")
	}
	var missing []string
	for _, name := range exports {
		p, basis, err := registered(ctx, target, name)
		if err != nil {
			return err
		} else if p == nil {
			missing = append(missing, name)
			continue
		}
		code, err := target.Decompile(ctx, p.Entry)
		if err != nil {
			return err
		}
		e := excerpt.Around(code.Code, nil, nativeBytes)
		h.Functions = append(h.Functions, nativeExport{name, basis, listing{Name: p.Name, Path: h.Path, Address: p.Entry, Code: e.Text, Folded: e.Folded}})
		if h.Evidence == nil {
			h.Status, h.Providers = "decompiled", []string{target.Profile.Provider.ID}
		}
	}
	if missing != nil {
		return fault.New(fault.UnsupportedTarget, "no function was found to be registered as %s", strings.Join(missing, ", "))
	}
	return nil
}

// registered finds the function behind an export. An add-on names its exports in strings, which it
// puts beside the functions in a table of descriptors, or passes along with them in a call.
func registered(ctx context.Context, target *session.Target, name string) (*analysis.Procedure, string, error) {
	texts, err := nameAddresses(ctx, target, name)
	if err != nil {
		return nil, "", err
	}
	var mentions []analysis.Reference
	for _, text := range texts {
		references, err := target.ReferencesTo(ctx, analysis.At(text))
		if err != nil {
			return nil, "", err
		}
		mentions = append(mentions, references...)
	}
	for _, r := range mentions {
		if p := described(ctx, target, r); p != nil {
			return p, "a property descriptor holds both", nil
		}
	}
	for _, r := range mentions {
		if p := takenBeside(ctx, target, r); p != nil {
			return p, "inferred: its address is taken nearest to the name's", nil
		}
	}
	procedures, err := target.Procedures(ctx)
	for i, p := range procedures {
		if own, _, _ := strings.Cut(p.Name, "("); !p.External && strings.EqualFold(own[strings.LastIndexByte(own, ':')+1:], name) {
			return &procedures[i], "inferred: it has the same name", nil
		}
	}
	return nil, "", err
}

// nameAddresses finds a name as a whole string or, since linkers share tails, as the end of one.
func nameAddresses(ctx context.Context, target *session.Target, name string) (addresses []analysis.Address, err error) {
	segments, err := target.Segments(ctx)
	for _, segment := range segments {
		if segment.FileOffset > uint64(len(target.Data)) {
			continue
		}
		data := target.Data[segment.FileOffset:]
		text := string(data[:min(segment.Stored, uint64(len(data)))])
		for at := 0; len(addresses) < 64; at++ {
			i := strings.Index(text[at:], name+"\x00")
			if i < 0 {
				break
			}
			at += i
			addresses = append(addresses, segment.Start+analysis.Address(at))
		}
	}
	return addresses, err
}

// described reads a napi_property_descriptor: the name, a value for the name, the method and the getter.
func described(ctx context.Context, target *session.Target, name analysis.Reference) *analysis.Procedure {
	if name.Kind != analysis.Points {
		return nil
	}
	word := target.Header().WordSize
	data, _ := target.Read(ctx, name.From, 4*word)
	for at := 2 * word; at+word <= len(data); at += word {
		if p := entryAt(ctx, target, analysis.Address(binread.View(data).Uint(binary.LittleEndian, at, word))); p != nil {
			return p
		}
	}
	return nil
}

func takenBeside(ctx context.Context, target *session.Target, name analysis.Reference) (nearest *analysis.Procedure) {
	const reach = 96
	if name.Kind == analysis.Points {
		return nil
	}
	least := analysis.Address(reach)
	references, _ := target.ReferencesFrom(ctx, analysis.Range{Start: name.From - min(name.From, reach), End: name.From + reach})
	for _, r := range references {
		if p, distance := entryAt(ctx, target, r.To), max(r.From, name.From)-min(r.From, name.From); p != nil && r.Kind == analysis.TakesAddress && distance <= least {
			nearest, least = p, distance
		}
	}
	return nearest
}

func entryAt(ctx context.Context, target *session.Target, address analysis.Address) *analysis.Procedure {
	if p, _ := target.Containing(ctx, address); p != nil && p.Entry == address && !p.External {
		return p
	}
	return nil
}
