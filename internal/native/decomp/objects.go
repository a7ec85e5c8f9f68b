package decomp

import (
	"fmt"
	"slices"
	"sort"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

var vaAreaHelpers = [...]string{
	ssa.VaStack: "va_stack", ssa.VaIntRegs: "va_registers", ssa.VaFloatRegs: "va_float_registers",
}

// object returns a pointer to the thing that a symbolic address lies in, and the offset into it.
func (g *generator) object(v *ssa.Value) (*csyntax.Expr, int64) {
	bytePointer := g.pointerTo(ctype.CharType)
	switch v.Op {
	case ssa.Local:
		return g.frameObject(v.Int())
	case ssa.Import:
		return g.importedObject(&g.image.Imports[v.Imm], v), 0
	case ssa.ThreadLocal:
		return g.threadLocal(v), 0
	case ssa.Register:
		switch ir.Reg(v.Imm) {
		case ir.NoReg:
			return g.helperName("return_address", bytePointer), 0
		case g.f.Spec.ThreadPointer:
			return g.helperName("thread_pointer", bytePointer), 0
		case g.f.Prototype.Convention.Goroutine:
			return g.helperName("goroutine", g.anyPointer(v)), 0
		}
		return g.helperName("segment_base", bytePointer), 0
	case ssa.VaArea:
		return g.helper(vaAreaHelpers[v.Imm], bytePointer, g.vaList()), 0
	case ir.Addr:
		return g.imageObject(v)
	}
	return cast(bytePointer, integerLiteral(0)), 0
}

func (g *generator) anyPointer(v *ssa.Value) *ctype.Type {
	if t := g.types.Of(v); t.Kind == ctype.Pointer {
		return t
	}
	return g.pointerTo(ctype.VoidType)
}

func (g *generator) imageObject(v *ssa.Value) (*csyntax.Expr, int64) {
	if fn := g.program.FunctionAt(v.Imm); fn.Exists() {
		return symbolExpr(g.functionSymbol(proto.Destination(fn))), 0
	}
	if e := g.wideText(v); e != nil {
		return e, 0
	}
	if text, ok := g.texts[v]; ok {
		e := stringLiteral(text)
		e.Value = v.Imm
		return e, 0
	}
	// The address of a label, as a computed goto uses it, is only a number to switch on.
	if s := g.image.SectionAt(v.Imm); s != nil && s.Code && g.program.FunctionContaining(v.Imm) == g.f.Source {
		return cast(g.pointerTo(ctype.CharType), hexadecimal(v.Imm)), 0
	}
	// A program keeps its own copy of a library's variable, such as stdout.
	if copied, ok := g.image.CopyHolding(v.Imm); ok {
		return g.importedObject(&g.image.Imports[copied.Import], v), int64(v.Imm - copied.Start)
	}
	start, name, declared := g.global(v.Imm)
	key := symbolKey{kind: csyntax.Data, address: start}
	if g.symbols[key] == nil {
		t := declared
		if t == nil {
			t = g.objectType(v)
		}
		g.addSymbol(key, &csyntax.Symbol{Kind: csyntax.Data, Name: name, Address: start, Type: t})
	}
	return g.addressOf(symbolExpr(g.symbols[key])), int64(v.Imm - start)
}

// global returns the object that holds an address: its start, its name, and its type if one is declared.
func (g *generator) global(address uint64) (uint64, string, *ctype.Type) {
	if name, t := g.declaredGlobal(address); name != "" {
		return address, name, t
	}
	symbols := g.image.Symbols
	i := sort.Search(len(symbols), func(i int) bool { return symbols[i].Address > address }) - 1
	if i >= 0 && symbols[i].Kind == image.Object && address-symbols[i].Address < symbols[i].Size {
		start := symbols[i].Address
		switch name, t := g.declaredGlobal(start); {
		case t != nil:
			return start, name, t
		case name != "":
			// With no type to lead there, a part of an object is an object of its own: table_18.
			return address, fmt.Sprintf("%s_%x", name, address-start), nil
		}
	}
	return address, fmt.Sprintf("g_%x", address), nil
}

// objectType returns the type of the global at v, as this function uses it.
func (g *generator) objectType(v *ssa.Value) *ctype.Type {
	switch item, several := g.types.Object(v); {
	case item == nil:
		return ctype.ArrayOf(ctype.CharType, 0)
	case several && !item.IsExtended():
		return ctype.ArrayOf(item, 0)
	default:
		return item
	}
}

func (g *generator) importedObject(imported *image.Import, v *ssa.Value) *csyntax.Expr {
	if imported.Kind == image.Function || g.declarations.Import(imported.Name) != nil {
		return symbolExpr(g.importSymbol(imported))
	}
	key := symbolKey{kind: csyntax.Data, name: imported.Name}
	if g.symbols[key] == nil {
		name := g.ImportName(imported.Name)
		g.addSymbol(key, &csyntax.Symbol{Kind: csyntax.Data, Name: name, Import: imported, Type: g.objectType(v)})
	}
	return g.addressOf(symbolExpr(g.symbols[key]))
}

func (g *generator) threadLocal(v *ssa.Value) *csyntax.Expr {
	key := symbolKey{kind: csyntax.ThreadLocal, address: v.Imm}
	if g.symbols[key] == nil {
		name := fmt.Sprintf("tls_%x", v.Imm)
		namesIt := func(s image.Symbol) bool { return s.Kind == image.ThreadLocal && s.Address == v.Imm }
		if i := slices.IndexFunc(g.image.Symbols, namesIt); i >= 0 {
			name = symbolIdentifier(g.image.Symbols[i].Name)
		}
		g.addSymbol(key, &csyntax.Symbol{Kind: csyntax.ThreadLocal, Name: name, Address: v.Imm, Type: g.objectType(v)})
	}
	return g.addressOf(symbolExpr(g.symbols[key]))
}
