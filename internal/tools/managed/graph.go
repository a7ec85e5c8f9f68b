package managed

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/study/assembly"
	"rea/internal/tool"
	"rea/internal/tool/application"
	"rea/internal/tool/cite"
)

type graphInput struct {
	Artifact   jsontext.Value `json:"managed_artifact,omitzero" help:"A record of inspect_managed_artifact, whole or by reference."`
	Members    jsontext.Value `json:"managed_members,omitzero" help:"A record of inspect_managed_members."`
	Boundaries jsontext.Value `json:"managed_native_boundaries,omitzero" help:"A record of inspect_managed_native_boundaries."`
	Path       string         `json:"path,omitzero" format:"path" help:"The assembly itself, instead."`
}

type projection struct {
	ID string `json:"projection_id"`
	assembly.Projection
}

var _ = tool.Declare(&Tools, tool.Spec[graphInput, *projection]{
	Info: tool.Info{
		Name: "project_managed_application_graph", Family: tool.Managed, Confidence: evidence.Derived, Detail: tool.Complete,
		Description: "Turn an assembly, or records of one, into a graph of its references, types, members, " +
			"calls and native imports.",
		Parts: graphParts(), Command: tool.Command{Operands: []string{"path"}},
	},
	Run:   project,
	Text:  func(p *term.Printer, out *projection) { application.Print(p, out.Graph) },
	Graph: func(g *tool.Graph, in graphInput, out *projection) { application.Draw(g, in, out.Graph) },
})

func graphParts() []tool.Part {
	parts := slices.Clone(application.Parts)
	for i := range parts {
		parts[i].Path = "graph." + parts[i].Path
	}
	return parts
}

func (in graphInput) gather(ctx context.Context, call *tool.Call) (f assembly.Facts, err error) {
	if (in.Path != "") == (in.Artifact != nil || in.Members != nil || in.Boundaries != nil) {
		return f, fault.Argument("managed_artifact",
			"give either path, or one or more of managed_artifact, managed_members and managed_native_boundaries")
	}
	if in.Path != "" {
		file, a, err := pathInput{in.Path}.assembly(call)
		if err != nil {
			return f, err
		}
		f.Members = assembly.ListMembers(artifactOf(file), a, nil, true).Fill(call.Stopped)
		f.Boundaries = assembly.BoundariesOf(artifactOf(file), a, librariesBeside(file))
		f.Identification, err = identify(file)
		return f, cmp.Or(ctx.Err(), err)
	}
	if in.Artifact != nil {
		f.Identification, _, err = cite.Result[assembly.Identification](ctx, call, "managed_artifact", in.Artifact,
			artifactTool)
	}
	if in.Members != nil && err == nil {
		f.Members, _, err = cite.Result[assembly.Members](ctx, call, "managed_members", in.Members, membersTool)
	}
	if in.Boundaries != nil && err == nil {
		f.Boundaries, _, err = cite.Result[assembly.Boundaries](
			ctx, call, "managed_native_boundaries", in.Boundaries, boundariesTool)
	}
	return f, err
}

func project(ctx context.Context, call *tool.Call, in graphInput) (*projection, error) {
	facts, err := in.gather(ctx, call)
	if err != nil {
		return nil, err
	}
	projected, err := assembly.Project(facts, call.Record.Links)
	if err != nil {
		return nil, err
	}
	call.Limit(projected.Graph.Limitations...)
	id, err := derive(call, "magp_", projected.Graph.ID)
	return &projection{id, *projected}, err
}
