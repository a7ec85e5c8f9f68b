// Package linked finds out what a file's imports take and give by reading the libraries that define them.
// It analyses only the functions that are imported, with their nearest callees, and keeps nothing of a library but the answers.
package linked

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"maps"
	"slices"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/format/image"
	"rea/internal/native/abi"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/types"
	"rea/internal/native/types/library"
)

const (
	// mostLibraries bounds the names that are looked for.
	mostLibraries = 256
	// callDepth is how many calls deep an imported function is read. A callee beyond that is one of unknown
	// prototype, so the function is taken to hand on whatever reaches it.
	callDepth = 2
)

// A Finder yields the content of each file that a library's name may mean, the likeliest first.
type Finder func(name string) iter.Seq2[[]byte, error]

// A Library is one that has answered for some import.
type Library struct {
	Name   string // as the importing file has it
	SHA256 string
}

// Imports is what libraries show of a file's imports. The maps are by symbol.
type Imports struct {
	Prototypes proto.Examined
	Fatal      map[string]bool // those that never return
	Consulted  []Library
}

// Read examines each of img's imported functions that has no built-in prototype, if find has its library.
// It asks about all of them at once, so that no answer depends on which was wanted first.
func Read(ctx context.Context, img *image.Image, find Finder) (*Imports, error) {
	found := &Imports{Prototypes: proto.Examined{}, Fatal: map[string]bool{}}
	wanted := undeclared(img)
	for _, name := range img.Libraries[:min(len(img.Libraries), mostLibraries)] {
		symbols := wantedFrom(wanted, name)
		if len(symbols) == 0 {
			continue
		}
		lib, data, err := open(ctx, img, find(name))
		if err != nil {
			return nil, err
		}
		entries := definitions(lib, symbols)
		if len(entries) == 0 {
			continue
		}
		maps.DeleteFunc(wanted, func(symbol, _ string) bool { return entries[symbol] != nil })
		// A library that defeats the analysis shows nothing. But no answer may depend on the time or the memory left.
		err = found.examine(ctx, lib, entries)
		if memory.Exceeded(err) || ctx.Err() != nil {
			return nil, cmp.Or(err, ctx.Err())
		}
		digest := sha256.Sum256(data)
		found.Consulted = append(found.Consulted, Library{Name: name, SHA256: hex.EncodeToString(digest[:])})
	}
	return found, nil
}

// undeclared returns the imports to ask about, each with its library, or with "" if any library may have it.
func undeclared(img *image.Image) map[string]string {
	wanted, ambiguous := map[string]string{}, map[string]bool{}
	model := abi.Of(img).Model
	for _, imp := range img.Imports {
		// Start-up code refers to hooks such as _ITM_registerTMCloneTable, which would have every library opened in vain.
		isHook := imp.Weak && imp.Kind == image.Label && imp.Library == ""
		mayBeFunction := imp.Kind == image.Function || imp.Kind == image.Label
		if !mayBeFunction || isHook || library.Lookup(imp.Name, model) != nil {
			continue
		}
		_, ambiguous[imp.Name] = wanted[imp.Name]
		wanted[imp.Name] = imp.Library
	}
	// Prototypes go by symbol, so one that comes from two libraries gets none.
	maps.DeleteFunc(wanted, func(symbol, _ string) bool { return ambiguous[symbol] })
	return wanted
}

func wantedFrom(wanted map[string]string, name string) map[string]bool {
	symbols := map[string]bool{}
	for symbol, from := range wanted {
		if from == "" || from == name {
			symbols[symbol] = true
		}
	}
	return symbols
}

// open loads the first candidate that has target's format and CPU. It returns nil if there is none.
func open(ctx context.Context, target *image.Image, candidates iter.Seq2[[]byte, error]) (*image.Image, []byte, error) {
	for data, err := range candidates {
		if err != nil {
			return nil, nil, err
		}
		if ctx.Err() != nil {
			break
		}
		lib, err := image.Load(data, image.Options{Architecture: target.Architecture})
		if err == nil && lib.Format == target.Format && lib.Order == target.Order {
			return lib, data, nil
		}
	}
	return nil, nil, ctx.Err()
}

// definitions returns what lib, which may be nil, exports under each of some names. A name with versions has several.
func definitions(lib *image.Image, names map[string]bool) map[string][]image.Symbol {
	if lib == nil {
		return nil
	}
	found := map[string][]image.Symbol{}
	for _, s := range lib.Symbols {
		if s.Exported && names[s.Name] {
			found[s.Name] = append(found[s.Name], s)
		}
	}
	return found
}

// examine adds what lib's code shows of its definitions.
func (found *Imports) examine(ctx context.Context, lib *image.Image, entries map[string][]image.Symbol) (err error) {
	defer fault.Recover(&err)
	// A resolver's code says nothing of the function that it picks.
	isOpaque := func(s image.Symbol) bool { return s.Resolves || s.Kind != image.Function }
	var roots []uint64
	for _, symbol := range slices.Sorted(maps.Keys(entries)) {
		if slices.ContainsFunc(entries[symbol], isOpaque) {
			delete(entries, symbol)
		}
		for _, s := range entries[symbol] {
			roots = append(roots, s.Address)
		}
	}
	p, err := program.AnalyzePart(ctx, lib, roots, callDepth)
	if err != nil || len(p.Limitations) > 0 {
		return err
	}
	table, err := proto.Recover(ctx, p, types.ByName(p), nil)
	if err != nil {
		return err
	}
	for symbol, versions := range entries {
		functions := make([]program.Function, len(versions))
		for i, s := range versions {
			functions[i] = p.FunctionAt(p.Code.Dereference(s.Address).PC)
		}
		prototype := table.AsImport(functions)
		if prototype == nil {
			continue
		}
		found.Prototypes[symbol] = prototype
		found.Fatal[symbol] = !slices.ContainsFunc(functions, func(fn program.Function) bool { return !fn.NoReturn() })
	}
	return nil
}
