// Package savedtext turns the bytes of a text file, as an editor or a shell saved it, into UTF-8.
// A byte order mark says how the file is encoded, and is dropped. A file without one passes unchanged.
package savedtext

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rea/internal/base/memory"
)

// UTF8 returns a copy of the text. It asks the memory budget first.
func UTF8(data []byte) []byte {
	memory.Need("reading text", len(data))
	text, _, _ := transform.Bytes(decoder(), data) // it replaces what it cannot decode
	return text
}

// Reader is UTF8 for a stream.
func Reader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }
