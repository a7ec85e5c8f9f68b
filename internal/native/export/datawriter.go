package export

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"rea/internal/native/csyntax"
)

const (
	// dataAlignment is what the addresses of the unit's data keep of the original's.
	dataAlignment = 64
	// minGap is the shortest run of zeros that is left out of the initialiser.
	minGap = 48
)

// An imageWriter writes the unit's data as a packed struct, in the order of its addresses.
// C can only give a symbol to the start of a variable, so the struct is cut in parts where one needs a symbol.
type imageWriter struct {
	parts []*dataPart
	cuts  []uint64 // those still to come, in order
	at    uint64
}

type dataPart struct {
	name            string
	start           uint64
	members, values strings.Builder
}

func newImageWriter(start uint64, cuts []uint64) *imageWriter {
	return &imageWriter{parts: []*dataPart{{name: "image_data", start: start}}, cuts: cuts, at: start}
}

// part returns the one that the next member belongs to, and how many of some bytes fit in it.
func (w *imageWriter) part(size uint64) (*dataPart, uint64) {
	for ; len(w.cuts) > 0 && w.cuts[0] <= w.at; w.cuts = w.cuts[1:] {
		if w.cuts[0] == w.at && w.at > w.parts[0].start {
			w.parts = append(w.parts, &dataPart{name: fmt.Sprintf("image_data_%x", w.at), start: w.at})
		}
	}
	if len(w.cuts) > 0 {
		size = min(size, w.cuts[0]-w.at)
	}
	return w.parts[len(w.parts)-1], size
}

func (w *imageWriter) skipTo(address uint64) {
	for address > w.at {
		part, size := w.part(address - w.at)
		fmt.Fprintf(&part.members, "  char zero_%x[%d];\n", w.at, size)
		w.at += size
	}
}

func (w *imageWriter) bytes(address uint64, data []byte) {
	for len(data) > 0 {
		trimmed := bytes.TrimLeft(data, "\x00")
		address += uint64(len(data) - len(trimmed))
		run, _, _ := bytes.Cut(trimmed, make([]byte, minGap))
		run = bytes.TrimRight(run, "\x00")
		if len(run) == 0 {
			return
		}
		w.skipTo(address)
		part, size := w.part(uint64(len(run)))
		fmt.Fprintf(&part.members, "  char data_%x[%d];\n", address, size)
		fmt.Fprintf(&part.values, "  .data_%x =%s,\n", address, quoteLines(run[:size]))
		w.at = address + size
		address, data = w.at, trimmed[size:]
	}
}

func (w *imageWriter) pointer(address, end uint64, value string) {
	w.skipTo(address)
	part, _ := w.part(end - address)
	fmt.Fprintf(&part.members, "  void *pointer_%x;\n", address)
	fmt.Fprintf(&part.values, "  .pointer_%x = %s,\n", address, value)
	w.at = end
}

// names returns those of the parts, by their addresses.
func (w *imageWriter) names() map[uint64]string {
	names := map[uint64]string{}
	for _, part := range w.parts {
		names[part.start] = part.name
	}
	return names
}

// inOrder keeps variables together, in the order of their definitions. clang does that unasked.
const inOrder = `#ifdef __clang__
#define IN_ORDER __attribute__((used, section(".data.image")))
#else
#define IN_ORDER __attribute__((used, section(".data.image"), no_reorder))
#endif
`

func (w *imageWriter) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "// The sections in use, at their original distances from each other.\n"+
		"#define IMAGE(address) ((char *)&image_data + ((address) - (intptr_t)%#x))\n", w.parts[0].start)
	alignment, placing := dataAlignment, ""
	if len(w.parts) > 1 {
		out.WriteString(inOrder)
		placing = " IN_ORDER"
	}
	for _, part := range w.parts {
		fmt.Fprintf(&out, "static struct __attribute__((packed)) {\n%s} %s __asm__(%[2]q) __attribute__((aligned(%d)))%s = {\n%s};\n",
			part.members.String(), part.name, alignment, placing, part.values.String())
		alignment = 1
	}
	return out.String()
}

func quoteLines(data []byte) string {
	var s strings.Builder
	for line := range slices.Chunk(data, 48) {
		s.WriteString("\n    " + csyntax.QuoteBytes(line))
	}
	return s.String()
}
