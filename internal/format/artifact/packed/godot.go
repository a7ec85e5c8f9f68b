package packed

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

const godotMagic = "GDPC"

// Godot reads the resource packs of Godot 3 and 4, alone or at the end of a game.
var Godot = container.Format{Name: "godot-pck", List: listGodot, Match: func(data binread.View) bool { return data.Is(godotAt(data), godotMagic) }}

// godotAt returns where the pack starts. In a game it is followed by its size and the
// magic again, and then perhaps by padding or a signature.
func godotAt(data binread.View) int {
	start := func(trailer int) int { return trailer - 8 - data.LE64(trailer-8) }
	trailer := find(data, godotMagic, func(at int) bool { return start(at) < at-8 && data.Is(start(at), godotMagic) })
	if trailer < 0 {
		return 0
	}
	return start(trailer)
}

func listGodot(in container.Input, out *container.Listing) error {
	const encrypted, relative, sparse = 1, 2, 4 // flags of the pack; the first is also one of a file
	const removal, delta = 2, 4
	start := godotAt(in.Data)
	r := binread.At(in.Data, uint64(start+4))
	version := r.U32()
	out.Declared = container.Declare("godot-pck", "engine_version", fmt.Sprintf("%d.%d.%d", r.U32(), r.U32(), r.U32()))
	flags, base := uint32(0), 0
	if version >= 2 {
		if flags, base = r.U32(), int(r.U64()); flags&relative != 0 || version >= 3 {
			base += start
		}
	}
	switch {
	case version > 4:
		return fmt.Errorf("pack version %d is not supported", version)
	case flags&encrypted != 0:
		return errors.New("its directory is encrypted")
	case version >= 3:
		r = binread.At(in.Data, uint64(start)+r.U64())
	default:
		r.Skip(64)
	}
	for range r.U32() {
		name := binread.CString(r.Bytes(r.Uint(4)))
		e := container.Span(strings.TrimPrefix(name, "res://"), in.Data, base+int(r.U64()), int(r.U64()))
		if sum := hex.EncodeToString(r.Bytes(16)); strings.Trim(sum, "0") != "" {
			e.Checksum = container.Checksum{Algorithm: "md5", Value: sum}
		}
		if version >= 2 {
			switch own := r.U32(); {
			case own&removal != 0:
				e.Kind = container.Metadata
			case own&encrypted != 0:
				e.Encrypted, e.Damage = true, errors.New("it is encrypted")
			case flags&sparse != 0:
				e.Stored, e.Damage = 0, errors.New("it is stored outside the pack")
			case own&delta != 0:
				e.Note("It is a patch to the file of this name, not that file.")
			}
		}
		if r.Failed() || !out.Add(e) {
			break
		}
	}
	if r.Failed() {
		out.Cut("The directory is cut short.")
	} else if start == 0 {
		out.End = int(r.Offset())
		out.EndAfterEntries()
	}
	return nil
}
