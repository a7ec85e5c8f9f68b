package android

import (
	"context"
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/lang/android"
	"rea/internal/lang/android/dex"
	"rea/internal/session"
	"rea/internal/tool"
	"rea/internal/tool/methods"
)

const jniTool = "inspect_android_jni_bindings"

type binding struct {
	methods.Function
	ABI       string           `json:"abi"`
	Kind      string           `json:"kind"` // exported or registered
	Table     analysis.Address `json:"table_address,omitzero"`
	Ambiguous bool             `json:"ambiguous,omitzero"`
	library   android.Library
}

// A native is a native method, with its function in each library that has one.
type native struct {
	Method     string    `json:"method"`
	Descriptor string    `json:"descriptor"`
	Status     string    `json:"status"` // bound or unresolved
	Export     string    `json:"expected_export,omitzero"`
	Bindings   []binding `json:"bindings"`
}

// bind finds the functions of some native methods, for one ABI or for "" all.
func (a *app) bind(ctx context.Context, call *tool.Call, wanted []*dex.Member, abi string) (all []*native, _ error) {
	libraries := slices.DeleteFunc(a.Libraries(), func(l android.Library) bool { return abi != "" && l.ABI != abi })
	if abi != "" && len(libraries) == 0 {
		return nil, fault.Argument("abi", "the app has no library for %q", abi).Try("Leave out abi.")
	}
	found, problems, err := a.Bind(ctx, libraries)
	call.Limit(problems...)
	for _, m := range wanted {
		n := &native{Method: android.Name(m), Descriptor: m.Descriptor(), Status: "bound"}
		for _, b := range found[m] {
			row := binding{
				methods.Function{Library: b.Library.Path, Address: b.Address, Name: b.Symbol}, b.Library.ABI,
				"exported", b.Table, b.Ambiguous, b.Library,
			}
			if b.Symbol == "" {
				row.Kind = "registered"
				call.Limit("A registered function is matched by the name and type in its table; the call of " +
					"RegisterNatives is not followed.")
			}
			n.Bindings = append(n.Bindings, row)
		}
		all = append(all, n)
		if n.Bindings == nil {
			n.Status, n.Export = "unresolved", android.ExportNames(m)[0]
			call.Limit("An unresolved method may be in a library of another split or of the system, " +
				"or in a table that is built at run time.")
		}
	}
	return all, err
}

// decompile adds the pseudocode of the first of n's functions.
func (n *native) decompile(ctx context.Context, call *tool.Call) {
	if n.Bindings == nil {
		return
	}
	b := &n.Bindings[0]
	if data, err := b.library.Read(); err == nil { // it was read to find the binding
		b.Decompile(ctx, call, session.NewFile(b.Library, data))
	}
}

func (n *native) printCode(p *term.Printer) {
	if n.Bindings != nil && n.Bindings[0].Pseudocode != "" {
		p.End()
		n.Bindings[0].Print(p)
	}
}

func (n *native) rows() (rows [][]string) {
	for _, b := range n.Bindings {
		note := b.Name
		if b.Ambiguous {
			note += " (the table fits another class too)"
		}
		rows = append(rows, []string{b.Kind, n.Method, b.library.Name, b.Address.String(), note})
	}
	if rows == nil {
		return [][]string{{n.Status, n.Method, "", "", ""}}
	}
	return rows
}

type jniInput struct {
	pathInput
	Class  string `json:"class_name,omitzero" help:"Only this class's methods."`
	Method string `json:"method_name,omitzero" help:"Only methods of this name. When one method is left, its function is decompiled."`
	ABI    string `json:"abi,omitzero" help:"Only this directory of lib, such as arm64-v8a."`
	Offset int    `json:"offset" default:"0" min:"0" help:"How many methods to skip."`
	Limit  int    `json:"limit" default:"30" min:"1" help:"The most methods to give."`
}

type bindings struct {
	Total   int        `json:"total"`
	Bound   int        `json:"bound"`
	Methods []*native  `json:"methods"`
	Next    *tool.Next `json:"next,omitzero"`
}

var _ = tool.Declare(&Tools, tool.Spec[jniInput, *bindings]{
	Info: tool.Info{
		Name: jniTool, Family: tool.Android, Confidence: evidence.Derived,
		Command: tool.Command{Operands: []string{"path", "class_name", "method_name"}},
		Description: "Link an Android app's native methods to their functions in its libraries, " +
			"whether exported by name or in a RegisterNatives table.",
	},
	Run: inspectBindings,
	Text: func(p *term.Printer, b *bindings) {
		var rows [][]string
		for _, n := range b.Methods {
			rows = append(rows, n.rows()...)
		}
		p.Table("", rows)
		p.Line(term.Dim, "%d of %d native methods are bound.", b.Bound, b.Total)
		b.Next.Print(p, "")
		if len(b.Methods) == 1 {
			b.Methods[0].printCode(p)
		}
	},
})

func inspectBindings(ctx context.Context, call *tool.Call, in jniInput) (*bindings, error) {
	a, code, err := in.code(call)
	if err != nil {
		return nil, err
	}
	var class *dex.Class
	if in.Class != "" {
		class, err = findClass(code, in.Class)
		if err != nil {
			return nil, err
		}
	}
	wanted := slices.DeleteFunc(code.NativeMethods(), func(m *dex.Member) bool {
		return class != nil && m.Owner != class || in.Method != "" && m.Name != in.Method
	})
	all, err := a.bind(ctx, call, wanted, in.ABI)
	if err != nil {
		return nil, err
	}
	out := &bindings{Total: len(all)}
	for _, n := range all {
		out.Bound += min(len(n.Bindings), 1)
	}
	out.Methods, out.Next = tool.Rows(call, all, in.Offset, in.Limit, func(offset int) jniInput {
		return jniInput{pathInput{a.path}, in.Class, in.Method, in.ABI, offset, in.Limit}
	})
	if len(all) == 1 {
		all[0].decompile(ctx, call)
	}
	return out, nil
}
