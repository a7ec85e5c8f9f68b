package managed

import (
	"context"
	"fmt"
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/term"
	"rea/internal/session"
	"rea/internal/study/assembly"
	"rea/internal/study/bridge"
	"rea/internal/tool"
)

type boundaries struct {
	assembly.Boundaries
	Next *tool.Next `json:"next,omitzero"`
}

var _ = tool.Declare(&Tools, tool.Spec[pathInput, *boundaries]{
	Info: tool.Info{
		Name: boundariesTool, Family: tool.Managed, Detail: tool.Complete, Command: tool.Command{Operands: []string{"path"}},
		Description: "List where an assembly leaves IL: its P/Invokes, " +
			"each with its export in a library shipped beside it, and its native and runtime-provided methods.",
		Parts: tool.Pages("page", "pinvoke_imports", "native_implementations", "module_refs"),
	},
	Run: func(_ context.Context, call *tool.Call, in pathInput) (*boundaries, error) {
		file, a, err := in.assembly(call)
		if err != nil {
			return nil, err
		}
		b := &boundaries{Boundaries: *assembly.BoundariesOf(artifactOf(file), a, librariesBeside(file))}
		if at := slices.IndexFunc(b.Imports, func(i assembly.PInvoke) bool { return i.Native != nil }); at >= 0 {
			b.Next = tool.NextCall(methodTool, map[string]string{
				"path": file.Path, "method": b.Imports[at].MemberToken.String(),
			})
		}
		call.Limit(b.Limitations...)
		return b, nil
	},
	Text: printBoundaries,
})

func librariesBeside(assembly *session.File) *bridge.Libraries {
	return bridge.Beside(assembly.Path, func(path string) (analysis.Input, error) {
		file, err := session.ReadFile(path)
		if err != nil {
			return analysis.Input{}, err
		}
		return file.Input(), nil
	})
}

func printBoundaries(p *term.Printer, b *boundaries) {
	var rows [][]string
	for _, i := range b.Imports {
		place := ""
		if i.Native != nil {
			place = i.Native.Address.String() + " in " + i.Native.Library
		}
		rows = append(rows, []string{i.Scope + "!" + i.Name, i.Method, place})
	}
	for _, m := range b.Bodies {
		place := ""
		if m.RVA != 0 {
			place = fmt.Sprintf("RVA %#x", m.RVA)
		}
		rows = append(rows, []string{m.Kind, m.Method, place})
	}
	p.Table("", rows)
	p.Line(term.Dim, "%d P/Invokes, %d other methods without IL.", len(b.Imports), len(b.Bodies))
	b.Next.Print(p, "")
}
