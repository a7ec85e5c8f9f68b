package ctype

// A DataModel gives the sizes that differ between platforms.
type DataModel struct {
	PointerSize, LongSize, WcharSize int
	// LongDouble is Float64, Extended or Quad.
	LongDouble *Type
	// MaxAlign is the most that a scalar member is aligned to.
	MaxAlign int
	Windows  bool
}

// ModelOf returns the usual data model of Windows, or of every other system. A CPU's ABI may differ in the details.
func ModelOf(pointerSize int, windows bool) DataModel {
	m := DataModel{PointerSize: pointerSize, LongSize: pointerSize, WcharSize: 4, LongDouble: Float64, MaxAlign: 16, Windows: windows}
	if windows {
		m.LongSize, m.WcharSize = 4, 2
	}
	return m
}

// Storage returns the size and alignment of t in memory.
func (m DataModel) Storage(t *Type) (size, align int) {
	switch {
	case t.hasDeclaredBody():
		return t.Size, t.Record.Align
	case t.IsRecord():
		align = 1
		for _, f := range t.Fields {
			_, own := m.Storage(f.Type)
			align = max(align, own)
		}
		return t.Size, align
	case t.Kind == Array:
		_, align = m.Storage(t.Elem)
		return t.Size, align
	case t.IsExtended():
		// Its ten bytes are padded to 12 or 16.
		size = 8 + m.PointerSize
		return size, size & -size
	}
	return t.Size, min(max(t.Size, 1), m.MaxAlign)
}
