package lifecycle

import (
	"context"
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/memory"
	"rea/internal/evidence"
	"rea/internal/session"
	"rea/internal/tool"
)

type statusInput struct {
	Detail          tool.Detail `json:"detail" default:"summary" enum:"summary,complete" help:"complete also groups the tools by their effects."`
	ExpectedVersion string      `json:"expected_package_version,omitzero" help:"Compared with the running server's."`
	ExpectedCatalog string      `json:"expected_catalog_digest,omitzero" help:"Compared with the running server's."`
	ExpectedPath    string      `json:"expected_server_path,omitzero" help:"Compared with the running server's."`
}

type status struct {
	Open          bool                 `json:"open"`
	Target        *openTarget          `json:",embed"`
	Documents     []string             `json:"documents"`
	Detail        tool.Detail          `json:"detail"`
	Omitted       []string             `json:"omitted_fields,omitzero"`
	Investigation investigation        `json:"investigation"`
	Binding       *binding             `json:"analysis_provider_binding"`
	Candidates    []candidate          `json:"analysis_provider_candidates"`
	Programs      []analysis.Readiness `json:"outside_programs"`
	Capabilities  []capability         `json:"capabilities"`
	Client        features             `json:"client_features"`
	Availability  struct {
		Groups []toolGroup `json:"groups"`
	} `json:"tool_availability"`
	Server identity `json:"server_identity"`
	// MemoryBudget is in mebibytes, and ReplyBudget in tokens.
	MemoryBudget int64 `json:"memory_budget_mib"`
	ReplyBudget  int   `json:"reply_budget_tokens,omitzero"`
}

type investigation struct {
	Records     int      `json:"evidence_records"`
	Revisions   int      `json:"unknown_revisions"`
	Unknowns    int      `json:"unknown_heads"`
	Bytes       int      `json:"retained_representation_bytes"`
	Persistence string   `json:"persistence"`
	Warnings    []string `json:"warnings,omitzero"`
}

type binding struct {
	Provider evidence.Provider `json:"provider"`
	Source   string            `json:"selection_source"`
	Profile  *evidence.Profile `json:"analysis_profile"`
}

type state struct {
	Status string `json:"status"`
	Code   string `json:"code,omitzero"`
	Reason string `json:"reason,omitzero"`
}

type candidate struct {
	Provider      evidence.Provider `json:"provider"`
	Selected      bool              `json:"selected"`
	Availability  state             `json:"availability"`
	TargetSupport state             `json:"target_support"`
}

type capability struct {
	Provider evidence.Provider `json:"provider"`
	Groups   []operations      `json:"groups"`
}

type operations struct {
	Operations []string `json:"operations"`
	Available  bool     `json:"available"`
}

type features struct {
	ElicitationForm bool `json:"elicitation_form"`
	ElicitationURL  bool `json:"elicitation_url"`
	Roots           bool `json:"roots"`
	Sampling        bool `json:"sampling"`
}

type toolGroup struct {
	Names       []string `json:"names"`
	Available   bool     `json:"available"`
	Reason      string   `json:"reason"`
	Remediation *string  `json:"remediation"`
	Effects     []string `json:"effects,omitzero"`
}

var _ = tool.Declare(&Tools, tool.Spec[statusInput, status]{
	Info: tool.Info{
		Name: tool.StatusTool, Family: tool.Session, Shape: tool.Wrapped, Hot: true,
		Description: "Report what is open, which tools can be called now, and which server this is.",
	},
	Run: func(_ context.Context, call *tool.Call, in statusInput) (s status, err error) {
		client, held := call.Client, call.Session.Ledger.Census()
		s = status{
			Detail: in.Detail, Documents: documents(call.Session), Investigation: investigation{held.Records, held.Revisions, held.Unknowns, held.Bytes, "memory", call.Session.Ledger.Warnings()},
			Client: features{client.ElicitationForm, client.ElicitationURL, client.Roots, client.Sampling},
		}
		s.MemoryBudget, s.ReplyBudget = memory.Budget()>>20, call.Budget.ReplyTokensFor(client)
		if held.Durable {
			s.Investigation.Persistence = "workspace"
		}
		if in.Detail == tool.Summary {
			s.Omitted = []string{"tool_availability.groups[].effects"}
		}
		current := call.Session.Current()
		if s.Open = current != nil; s.Open {
			s.Target, s.Binding = describe(current), &binding{current.Profile.Provider, current.SelectedBy, current.Profile}
			s.Capabilities = []capability{capabilities(call.Catalog, current)}
		}
		for _, provider := range call.Session.Providers {
			c := candidate{Provider: provider.Identity(), Availability: state{Status: "available"}, TargetSupport: state{Status: "unknown"}}
			if outside, ok := provider.(analysis.Outside); ok {
				r := outside.Readiness()
				if c.Availability.Reason = r.Reason; r.State != analysis.Ready {
					c.Availability.Status, c.Availability.Code = "unavailable", r.State
				}
			}
			if c.Selected = s.Open && c.Provider.ID == s.Binding.Provider.ID; c.Selected {
				c.TargetSupport.Status = "supported"
			}
			s.Candidates = append(s.Candidates, c)
		}
		if c := call.Session.Container(); c != nil && (current == nil || current.Path == c.Path) {
			s.Open, s.Target = true, describeContainer(c)
		}
		s.Programs = call.Programs()
		s.Availability.Groups = toolGroups(call.Catalog, current, in.Detail)
		s.Server, err = identify(call, in)
		return s, err
	},
})

func capabilities(catalog *tool.Catalog, target *session.Document) capability {
	served := operations{Available: true}
	for _, t := range catalog.Tools {
		if t.Needs != 0 && target.Can(t.Needs) {
			served.Operations = append(served.Operations, t.Name)
		}
	}
	return capability{target.Profile.Provider, []operations{served}}
}

func toolGroups(catalog *tool.Catalog, target *session.Document, detail tool.Detail) (groups []toolGroup) {
	for _, t := range catalog.Tools {
		group := toolGroup{Available: true, Reason: "available"}
		switch {
		case t.Program != nil && t.Program().State != analysis.Ready:
			group = toolGroup{Reason: "provider_unavailable", Remediation: new("See outside_programs for what is wrong, and the fix.")}
		case t.Needs != 0 && target == nil:
			group = toolGroup{Reason: "target_required", Remediation: new("Give path, or call open_binary first.")}
		case t.Needs != 0 && !target.Can(t.Needs):
			group = toolGroup{Reason: "provider_missing", Remediation: new("Open the target with a provider that has this operation.")}
		}
		if detail == tool.Complete {
			group.Effects = append([]string{}, t.Effects.Names()...)
		}
		i := slices.IndexFunc(groups, func(g toolGroup) bool { return g.Reason == group.Reason && slices.Equal(g.Effects, group.Effects) })
		if i < 0 {
			i, groups = len(groups), append(groups, group)
		}
		groups[i].Names = append(groups[i].Names, t.Name)
	}
	return groups
}
