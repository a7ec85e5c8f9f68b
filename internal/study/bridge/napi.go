// Package bridge finds the machine code behind a function that another language declares: an export of a
// Node add-on (N-API), or a .NET P/Invoke. JNI is in lang/android, which has the classes that it needs.
package bridge

import (
	"context"
	"encoding/binary"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/binread"
)

// AddonNeeds is what an add-on's program must be able to do.
const AddonNeeds = analysis.CanRead | analysis.CanList | analysis.CanFollow

// A Registered function is the one behind an export of an add-on.
type Registered struct {
	analysis.Procedure
	// Basis says how it was tied to the export.
	Basis string
}

// AddonExport finds the function behind an export, or returns nil. file is the add-on's bytes. An add-on
// names its exports in strings, which it puts beside the functions in a table of descriptors, or passes
// along with them in a call.
func AddonExport(ctx context.Context, target *analysis.Program, file []byte, name string) (*Registered, error) {
	texts, err := nameAddresses(ctx, target, file, name)
	if err != nil {
		return nil, err
	}
	var mentions []analysis.Reference
	for _, text := range texts {
		references, err := target.ReferencesTo(ctx, analysis.At(text))
		if err != nil {
			return nil, err
		}
		mentions = append(mentions, references...)
	}
	for _, r := range mentions {
		if p := described(ctx, target, r); p != nil {
			return &Registered{*p, "a property descriptor holds both"}, nil
		}
	}
	for _, r := range mentions {
		if p := takenBeside(ctx, target, r); p != nil {
			return &Registered{*p, "inferred: its address is taken nearest to the name's"}, nil
		}
	}
	procedures, err := target.Procedures(ctx)
	for _, p := range procedures {
		// "addon::Hash(napi_env, napi_callback_info)" is taken for the export "hash".
		own, _, _ := strings.Cut(p.Name, "(")
		if !p.External && strings.EqualFold(own[strings.LastIndexByte(own, ':')+1:], name) {
			return &Registered{p, "inferred: it has the same name"}, nil
		}
	}
	return nil, err
}

// nameAddresses finds a name as a whole string or, since linkers share tails, as the end of one.
func nameAddresses(ctx context.Context, target *analysis.Program, file []byte, name string) ([]analysis.Address, error) {
	const most = 64
	var addresses []analysis.Address
	segments, err := target.Segments(ctx)
	for _, segment := range segments {
		if segment.FileOffset > uint64(len(file)) {
			continue
		}
		data := file[segment.FileOffset:]
		text := string(data[:min(segment.Stored, uint64(len(data)))])
		for at := 0; len(addresses) < most; at++ {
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
func described(ctx context.Context, target *analysis.Program, name analysis.Reference) *analysis.Procedure {
	if name.Kind != analysis.Points {
		return nil
	}
	word := target.Header().WordSize
	data, _ := target.Read(ctx, name.From, 4*word)
	for at := 2 * word; at+word <= len(data); at += word {
		pointer := binread.View(data).Uint(binary.LittleEndian, at, word)
		if p := entryAt(ctx, target, analysis.Address(pointer)); p != nil {
			return p
		}
	}
	return nil
}

// takenBeside is for napi_create_function(env, "name", length, function, ...), whose arguments are set up together.
func takenBeside(ctx context.Context, target *analysis.Program, name analysis.Reference) (nearest *analysis.Procedure) {
	const reach = 96 // bytes of code on either side
	if name.Kind == analysis.Points {
		return nil
	}
	least := analysis.Address(reach)
	references, _ := target.ReferencesFrom(ctx, analysis.Range{
		Start: name.From - min(name.From, reach), End: name.From + reach,
	})
	for _, r := range references {
		distance := max(r.From, name.From) - min(r.From, name.From)
		if p := entryAt(ctx, target, r.To); p != nil && r.Kind == analysis.TakesAddress && distance <= least {
			nearest, least = p, distance
		}
	}
	return nearest
}

func entryAt(ctx context.Context, target *analysis.Program, address analysis.Address) *analysis.Procedure {
	if p, _ := target.Containing(ctx, address); p != nil && p.Entry == address && !p.External {
		return p
	}
	return nil
}
