package versions

import (
	"context"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/tool"
	"rea/internal/tool/cite"
)

type inventoriesInput struct {
	Left              jsontext.Value   `json:"left" help:"A list_procedures record, whole or as {kind:retained-evidence,evidence_id}."`
	Right             jsontext.Value   `json:"right" help:"That of the other build."`
	LeftObservations  []jsontext.Value `json:"left_observations,omitzero" help:"Records of list_names, procedure_info, read_bytes or analyze_function on the same file."`
	RightObservations []jsontext.Value `json:"right_observations,omitzero" help:"Those of the other build."`
}

type member struct {
	ID          string           `json:"function_id"`
	Inventory   string           `json:"inventory_evidence_id"`
	Index       int              `json:"source_index"`
	Address     analysis.Address `json:"address"`
	Name        string           `json:"name"`
	BodySHA256  *string          `json:"body_sha256"`
	BodyBytes   *int             `json:"body_bytes"`
	Structure   *string          `json:"structural_candidate_sha256"`
	Dossier     *string          `json:"dossier_evidence_id"`
	Links       []string         `json:"evidence_links"`
	Limitations []string         `json:"limitations"`
	symbol      bool
	body        body
}

type dossierPair struct {
	Left  cite.Source `json:"left"`
	Right cite.Source `json:"right"`
}

type memberMatch struct {
	ID      string       `json:"match_id"`
	State   string       `json:"state"`
	Basis   *string      `json:"basis"`
	Left    []*member    `json:"left"`
	Right   []*member    `json:"right"`
	Reason  string       `json:"reason"`
	Compare *dossierPair `json:"compare_functions_input"`
}

type inventory struct {
	ID        string `json:"evidence_id"`
	SHA256    string `json:"sha256"`
	Functions int    `json:"functions"`

	free              []*member
	bodies, structure int
}

type sourceCoverage struct {
	Status          string `json:"status"`
	LeftInventory   string `json:"left_inventory_completeness"`
	RightInventory  string `json:"right_inventory_completeness"`
	LeftBytes       int    `json:"left_byte_fingerprints"`
	RightBytes      int    `json:"right_byte_fingerprints"`
	LeftStructures  int    `json:"left_structural_candidates"`
	RightStructures int    `json:"right_structural_candidates"`
}

type inventoryMatching struct {
	Left        *inventory     `json:"left"`
	Right       *inventory     `json:"right"`
	Scope       string         `json:"scope"`
	Coverage    sourceCoverage `json:"source_coverage"`
	Summary     map[string]int `json:"summary"`
	Matches     []memberMatch  `json:"matches"`
	Limitations []string       `json:"limitations"`
}

var _ = tool.Declare(&Tools, tool.Spec[inventoriesInput, *inventoryMatching]{
	Info: tool.Info{
		Name: "match_native_functions", Family: tool.Comparison, Confidence: evidence.Derived, Predicate: "rea.native-function-matching", Detail: tool.Summary,
		Description: "Pair the functions of two list_procedures records by unique symbols, then by identical bytes, from the given records alone. " +
			"To match stripped builds from the files themselves, call diff_versions.",
		Parts:   []tool.Part{{Kind: "page", Collection: "matches", Path: "matches", Filters: map[string]string{"states": "state"}}},
		Command: tool.Command{JSON: true},
	},
	Run: matchInventories,
	Summary: func(m *inventoryMatching) any {
		m.Matches = nil
		return m
	},
})

func matchInventories(ctx context.Context, call *tool.Call, in inventoriesInput) (*inventoryMatching, error) {
	left, err := readInventory(ctx, call, "left", in.Left, in.LeftObservations)
	if err != nil {
		return nil, err
	}
	right, err := readInventory(ctx, call, "right", in.Right, in.RightObservations)
	if err != nil {
		return nil, err
	}
	m := &inventoryMatching{
		Left: left, Right: right, Scope: "provider-observed-inputs", Summary: map[string]int{"matched": 0, "only_left": 0, "only_right": 0, doubtful: 0},
		Coverage:    sourceCoverage{"partial", unknown, unknown, left.bodies, right.bodies, left.structure, right.structure},
		Limitations: []string{"A function on one side only may have been renamed, inlined or missed, rather than added or removed."},
	}
	if left.bodies == left.Functions && right.bodies == right.Functions {
		m.Coverage.Status = "complete-within-inputs"
	}
	symbol := func(f *member) *string {
		if f.symbol {
			return &f.Name
		}
		return nil
	}
	bytes := func(f *member) *string { return f.BodySHA256 }
	m.group(symbol, "exact-symbol", "Both builds give this name to one function.")
	m.group(bytes, "identical-bytes", "No other function has these bytes.")
	m.group(symbol, "", "Several functions share the name.")
	m.group(bytes, "", "Several functions share the bytes.")
	m.group(func(f *member) *string { return f.Structure }, "", "They have the same instructions and blocks, operands aside, which does not make them one function.")
	for _, f := range left.free {
		m.alone("only_left", f, []*member{f}, nil)
	}
	for _, f := range right.free {
		m.alone("only_right", f, nil, []*member{f})
	}
	call.Limit(m.Limitations...)
	return m, cite.ByLinks(call, nil)
}

// group takes out the functions whose key both sides have: as matches where it is unique, or with no basis as unresolved groups.
func (m *inventoryMatching) group(key func(*member) *string, basis, reason string) {
	var groups [2]map[string][]*member
	for i, side := range []*inventory{m.Left, m.Right} {
		groups[i] = map[string][]*member{}
		for _, f := range side.free {
			if k := key(f); k != nil {
				groups[i][*k] = append(groups[i][*k], f)
			}
		}
	}
	taken := map[string]bool{}
	for _, k := range slices.Sorted(maps.Keys(groups[0])) {
		switch left, right := groups[0][k], groups[1][k]; {
		case basis != "" && len(left) == 1 && len(right) == 1:
			taken[k] = true
			m.add(memberMatch{State: "matched", Basis: &basis, Left: left, Right: right, Reason: reason})
		case basis == "" && len(right) > 0:
			taken[k] = true
			m.add(memberMatch{State: doubtful, Left: left, Right: right, Reason: reason})
		}
	}
	for _, side := range []*inventory{m.Left, m.Right} {
		side.free = slices.DeleteFunc(side.free, func(f *member) bool { return key(f) != nil && taken[*key(f)] })
	}
}

func (m *inventoryMatching) alone(state string, f *member, left, right []*member) {
	reason := "Nothing on the other side has its symbol or its bytes."
	if !f.symbol && f.BodySHA256 == nil {
		state, reason = doubtful, "The records give neither a symbol nor its bytes."
	}
	m.add(memberMatch{State: state, Left: left, Right: right, Reason: reason})
}

func (m *inventoryMatching) add(x memberMatch) {
	ids := func(members []*member) (ids []string) {
		for _, f := range members {
			ids = append(ids, f.ID)
		}
		return ids
	}
	digest, _ := evidence.Digest(struct {
		State string   `json:"state"`
		Basis *string  `json:"basis"`
		Left  []string `json:"left"`
		Right []string `json:"right"`
	}{x.State, x.Basis, ids(x.Left), ids(x.Right)})
	if x.ID = "match_" + digest; x.Basis != nil && x.Left[0].Dossier != nil && x.Right[0].Dossier != nil {
		x.Compare = &dossierPair{cite.Retained(*x.Left[0].Dossier), cite.Retained(*x.Right[0].Dossier)}
	}
	m.Matches, m.Summary[x.State] = append(m.Matches, x), m.Summary[x.State]+1
}

// A reading is bytes that a read_bytes record holds.
type reading struct {
	Address analysis.Address `json:"address"`
	Hex     string           `json:"bytes_hex"`
	id      string
}

func readInventory(ctx context.Context, call *tool.Call, side string, value jsontext.Value, observations []jsontext.Value) (*inventory, error) {
	list, err := cite.Record(ctx, call, side, value, "list_procedures")
	if err != nil {
		return nil, err
	}
	rows, err := tool.Decode[[]valued](list.Result)
	if err != nil {
		return nil, err
	}
	v, byEntry := &inventory{ID: list.ID, SHA256: subjectDigest(list), Functions: len(rows)}, map[analysis.Address]*member{}
	for i, row := range rows {
		f := &member{ID: fmt.Sprintf("%s/%d", list.ID, i), Inventory: list.ID, Index: i, Address: row.Address, Name: row.Value, Links: []string{list.ID}}
		f.symbol = endpoint{Address: row.Address, Name: row.Value}.hasOwnName()
		v.free, byEntry[row.Address] = append(v.free, f), f
	}
	var readings []reading
	for _, observation := range observations {
		argument := side + "_observations"
		r, err := cite.Record(ctx, call, argument, observation, "list_names", "procedure_info", "read_bytes", dossierTool)
		if err != nil {
			return nil, err
		}
		if !sameImage(list, r) {
			return nil, fault.Argument(argument, "%s is not about the same file, loaded the same way, as %s", r.ID, side)
		}
		if r.Operation == "read_bytes" {
			read, _ := tool.Decode[reading](r.Result)
			readings = append(readings, reading{read.Address, read.Hex, r.ID})
		} else if err := observe(byEntry, r); err != nil {
			return nil, err
		}
	}
	for _, f := range v.free {
		if f.fingerprint(readings); f.BodySHA256 != nil {
			v.bodies++
		}
		if f.Structure != nil {
			v.structure++
		}
	}
	return v, nil
}

// observe adds what a record says to the functions that it is about.
func observe(byEntry map[analysis.Address]*member, r *evidence.Record) error {
	switch r.Operation {
	case "list_names":
		names, err := tool.Decode[[]struct {
			valued
			Symbol struct {
				Source string `json:"source"`
			} `json:"symbol"`
		}](r.Result)
		for _, n := range names {
			if f := byEntry[n.Address]; f != nil && f.Name == n.Value {
				f.symbol, f.Links = f.symbol && n.Symbol.Source == "imported", append(f.Links, r.ID)
			}
		}
		return err
	case "procedure_info":
		info, err := tool.Decode[struct {
			Entry analysis.Address `json:"entrypoint"`
			Body  body             `json:"body"`
		}](r.Result)
		if f := byEntry[info.Entry]; f != nil {
			f.body, f.Links = info.Body, append(f.Links, r.ID)
		}
		return err
	}
	d, err := readDossier(r)
	if f := byEntry[d.Procedure.Address]; f != nil && err == nil {
		shape := d.facet("cfg", false).items
		for _, line := range d.Assembly {
			_, text, _ := strings.Cut(line, ": ")
			mnemonic, _, _ := strings.Cut(text, " ")
			shape = append(shape, mnemonic)
		}
		digest, _ := evidence.Digest(shape)
		f.body, f.Structure, f.Dossier, f.Links = d.Procedure.Body, &digest, &r.ID, append(f.Links, r.ID)
	}
	return err
}

// fingerprint hashes a function's body, if each of its ranges lies within one reading.
func (f *member) fingerprint(readings []reading) {
	var code []byte
	var links []string
	for _, r := range f.body.Ranges {
		i := slices.IndexFunc(readings, func(read reading) bool {
			return read.Address <= r.Start && r.Start <= r.End && uint64(r.End-read.Address) < uint64(len(read.Hex)/2)
		})
		if i < 0 {
			f.Limitations = []string{"No read_bytes record covers all of its body."}
			return
		}
		part, _ := hex.DecodeString(readings[i].Hex[2*(r.Start-readings[i].Address) : 2*(r.End+1-readings[i].Address)])
		code, links = append(code, part...), append(links, readings[i].id)
	}
	if len(code) > 0 {
		f.BodySHA256, f.BodyBytes, f.Links = new(evidence.SHA256(code)), new(len(code)), append(f.Links, slices.Compact(links)...)
	}
}
