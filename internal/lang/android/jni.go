package android

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"rea/internal/analysis"
	"rea/internal/base/binread"
	"rea/internal/format/image"
	"rea/internal/lang/android/dex"
)

// A Binding is the function that implements a native method in one library.
type Binding struct {
	Library Library
	Address analysis.Address
	// Symbol is the name that it is exported by. Without one it is in the RegisterNatives table at Table.
	Symbol string
	Table  analysis.Address
	// Ambiguous says that the table fits another class as well: it does not name its own.
	Ambiguous bool
}

// NativeMethods returns the methods that a library implements.
func (c *Code) NativeMethods() (all []*dex.Member) {
	for _, class := range c.Classes {
		for _, m := range class.Methods {
			if m.Access&dex.Native != 0 {
				all = append(all, m)
			}
		}
	}
	return all
}

// mangle spells a name or a descriptor as the name of a JNI function does.
func mangle(text string) string {
	var b strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		switch at := strings.IndexRune("/_;[", rune(unit)); {
		case at >= 0:
			b.WriteString([...]string{"_", "_1", "_2", "_3"}[at])
		case unit >= '0' && unit <= '9' || unit < 0x80 && unit|0x20 >= 'a' && unit|0x20 <= 'z':
			b.WriteByte(byte(unit))
		default:
			fmt.Fprintf(&b, "_0%04x", unit)
		}
	}
	return b.String()
}

func internalName(t dex.Type) string {
	return strings.TrimSuffix(strings.TrimPrefix(string(t), "L"), ";")
}

// ExportNames returns the names that the runtime looks for, in its order: the short one, then that with the parameters.
func ExportNames(m *dex.Member) [2]string {
	short := "Java_" + mangle(internalName(m.Class)) + "_" + mangle(m.Name)
	params, _, _ := strings.Cut(m.Descriptor()[1:], ")")
	return [2]string{short, short + "__" + mangle(params)}
}

// Bind finds the functions of the native methods in each library, the most current ABI first.
// It also says which libraries it could not search.
func (p *Package) Bind(ctx context.Context, libraries []Library) (bindings map[*dex.Member][]Binding, problems []string, err error) {
	bindings = map[*dex.Member][]Binding{}
	methods, unsupported := p.Code().NativeMethods(), []string(nil)
	rank := func(l Library) int { return position(l.ABI, "arm64-v8a", "x86_64", "x86") }
	for _, l := range slices.SortedStableFunc(slices.Values(libraries), func(a, b Library) int { return rank(a) - rank(b) }) {
		if err := ctx.Err(); err != nil || methods == nil {
			return bindings, nil, err
		}
		data, err := l.Read()
		if id, unknown := image.Identify(data); unknown == nil && !id.Supported {
			unsupported = append(unsupported, cmp.Or(l.ABI, string(id.Architecture)))
			continue
		}
		var loaded *image.Image
		if err == nil {
			loaded, err = image.Load(data, image.Options{})
		}
		if err != nil {
			problems = append(problems, fmt.Sprintf("%s was not searched: %v.", l.Name, err))
			continue
		}
		for m, b := range bindIn(loaded, data, methods) {
			b.Library = l
			bindings[m] = append(bindings[m], b)
		}
	}
	if slices.Sort(unsupported); unsupported != nil {
		problems = append(problems, "The libraries for "+strings.Join(slices.Compact(unsupported), ", ")+" were not searched, since the built-in engine does not read that CPU.")
	}
	return bindings, problems, nil
}

// position returns the position of word among words, or one past the last.
func position(word string, words ...string) int { return slices.Index(append(words, word), word) }

// A registration is a JNINativeMethod.
type registration struct {
	signature string // the name, then the descriptor
	at, code  uint64
}

// registrations finds the tables for RegisterNatives: runs of pointers to a name, a descriptor and code.
func registrations(m *image.Image) (tables [][]registration) {
	word := uint64(m.PointerSize)
	target := func(at uint64) uint64 {
		if r := m.RelocationAt(at); r != nil {
			return r.Target
		}
		return 0
	}
	for _, r := range m.Relocations {
		if descriptor := m.Bytes(r.Target); r.Target == 0 || len(descriptor) == 0 || descriptor[0] != '(' && descriptor[0] != '!' {
			continue
		}
		name, code := target(r.Address-word), target(r.Address+word)
		if segment := m.SegmentAt(code); name == 0 || code == 0 || segment == nil || !segment.Executable {
			continue
		}
		entry := registration{binread.CString(m.Bytes(name)) + strings.TrimPrefix(binread.CString(m.Bytes(r.Target)), "!"), r.Address - word, code}
		if n := len(tables); n == 0 || tables[n-1][len(tables[n-1])-1].at+3*word != entry.at ||
			len(tables[n-1]) < 1024 && slices.ContainsFunc(tables[n-1], func(e registration) bool { return e.signature == entry.signature }) {
			tables = append(tables, nil)
		}
		tables[len(tables)-1] = append(tables[len(tables)-1], entry)
	}
	return tables
}

func bindIn(m *image.Image, data []byte, methods []*dex.Member) map[*dex.Member]Binding {
	found, exports, bySignature := map[*dex.Member]Binding{}, map[string]uint64{}, map[string][]*dex.Member{}
	for _, s := range m.Symbols {
		if s.Exported && strings.HasPrefix(s.Name, "Java_") {
			exports[s.Name] = s.Address
		}
	}
	for _, method := range methods {
		bySignature[method.Name+method.Descriptor()] = append(bySignature[method.Name+method.Descriptor()], method)
		names := ExportNames(method)
		for _, name := range slices.Backward(names[:]) {
			if at, ok := exports[name]; ok {
				found[method] = Binding{Address: analysis.Address(at), Symbol: name}
			}
		}
	}
	named := map[*dex.Class]bool{}
	for _, table := range registrations(m) {
		// A table is for the class that has most of its methods, and whose name the library holds for FindClass.
		score := map[*dex.Class]int{}
		for _, entry := range table {
			for _, method := range bySignature[entry.signature] {
				if _, checked := named[method.Owner]; !checked {
					named[method.Owner] = bytes.Contains(data, []byte(internalName(method.Class)+"\x00"))
				}
				if score[method.Owner]++; named[method.Owner] {
					score[method.Owner] += len(table)
				}
			}
		}
		for _, entry := range table {
			top := 0
			for _, method := range bySignature[entry.signature] {
				top = max(top, score[method.Owner])
			}
			best := slices.DeleteFunc(slices.Clone(bySignature[entry.signature]), func(m *dex.Member) bool { return score[m.Owner] < top })
			for _, method := range best {
				// A certain registration replaces a doubtful one, and an export too, as it does at run time.
				if earlier, bound := found[method]; !bound || len(best) == 1 && (earlier.Ambiguous || earlier.Symbol != "" && named[method.Owner]) {
					found[method] = Binding{Address: analysis.Address(entry.code), Table: analysis.Address(entry.at), Ambiguous: len(best) > 1}
				}
			}
		}
	}
	return found
}
