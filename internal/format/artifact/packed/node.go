package packed

import (
	"path"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

const seaMagic = "\x20\xda\x43\x01"

// NodeSEA reads the script and assets of a Node single executable application, or of its blob.
var NodeSEA = container.Format{Name: "node-sea", List: listSEA, Match: func(data binread.View) bool { return seaAt(data) >= 0 }}

func seaAt(data binread.View) int {
	if data.Is(0, seaMagic) && seaFields(data) > 0 {
		return 0
	}
	return find(data, seaMagic, func(at int) bool { return seaFields(data[at:]) > 0 })
}

// seaFields returns where the sized fields begin, or 0. Releases have added a byte or two before them.
func seaFields(blob binread.View) int {
	for at := 8; at <= 10 && blob.LE32(4) < 1<<10; at++ {
		size := blob.LE64(at)
		if size > 0 && size < 4096 && len(blob.Text(at+8, size)) == size && blob.LE64(at+8+size) > 0 && blob.Has(at+16+size, blob.LE64(at+8+size)) {
			return at
		}
	}
	return 0
}

func listSEA(in container.Input, out *container.Listing) error {
	const snapshot, codeCache, assets = 2, 4, 8
	d, at := in.Data, seaAt(in.Data)
	flags := d.LE32(at + 4)
	at += seaFields(d[at:])
	field := func(name, role string) container.Entry {
		e := container.Span(name, d, at+8, d.LE64(at))
		e.Declared, at = container.Declare("node-sea-entry", "role", role), at+8+e.Stored
		return e
	}
	name := path.Base(strings.ReplaceAll(string(field("", "").Data), `\`, "/"))
	if flags&snapshot != 0 {
		out.Add(field(name+".snapshot", "snapshot"))
	} else {
		out.Add(field(name, "main"))
	}
	if flags&codeCache != 0 {
		out.Add(field(name+".cache", "code-cache"))
	}
	if flags&assets == 0 {
		return nil
	}
	count := d.LE64(at)
	for at += 8; count > 0; count-- {
		if e := field("assets/"+string(field("", "").Data), "asset"); !out.Add(e) || e.Damage != nil {
			out.Cut("The assets are damaged or cut short.")
			break
		}
	}
	return nil
}
