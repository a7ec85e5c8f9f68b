// Package plist reads property lists in their binary, XML and OpenStep forms.
package plist

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"time"

	"howett.net/plist"

	"rea/internal/base/binread"
	"rea/internal/base/memory"
)

// The library recurses and expands shared objects without bound, so both are measured first.
const maxDepth, maxValues, maxBytes = 512, 2 << 20, 256 << 20

// A Dict is a dictionary. A property list has no schema, so its values are any of Dict,
// []any, string, []byte, bool, int64, uint64, float64, time.Time and UID.
type Dict = map[string]any

// A UID refers to an object of a keyed archive.
type UID = plist.UID

var errTooLarge = errors.New("it is nested too deeply or expands too far")

// Parse returns a property list's value, and its form: binary, xml or openstep.
func Parse(data []byte) (value any, form string, err error) {
	// The library holds each value twice over, and cannot be stopped. A value has a tag or a separator, or takes a byte or so.
	values := bytes.Count(data, []byte("<")) + bytes.Count(data, []byte(",")) + bytes.Count(data, []byte(";"))
	if bytes.HasPrefix(data, []byte("bplist")) {
		values = len(data) / 2
	}
	const valueBytes = 100
	memory.Need("reading a property list", 4*len(data)+valueBytes*values)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it is damaged: %v", cause)
		}
	}()
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, "", errors.New("it is empty")
	}
	if bytes.HasPrefix(data, []byte("bplist")) && !binaryFits(data) || !bytes.HasPrefix(data, []byte("bplist")) && !textFits(data) {
		return nil, "", errTooLarge
	}
	format, err := plist.Unmarshal(data, &value)
	switch format {
	case plist.BinaryFormat:
		return value, "binary", err
	case plist.XMLFormat:
		return value, "xml", err
	}
	return value, "openstep", err
}

// textFits counts openings and not depth, which quoting could disguise. A stack holds this many.
func textFits(data []byte) bool {
	const openings = 500_000
	count := func(text string) int { return bytes.Count(data, []byte(text)) }
	return count("(")+count("{")+count("dict")/2+count("array")/2+count("plist") < openings
}

func binaryFits(data binread.View) bool {
	const array, dict = 0xa, 0xd
	number := func(at, size int) (n int) {
		for _, b := range data.Slice(at, size) {
			n = n<<8 | int(b)
		}
		return n
	}
	trailer := data.From(len(data) - 32)
	offsetSize, referenceSize := trailer.U8(6), trailer.U8(7)
	values, size := 0, 0
	var visit func(object, depth int) bool
	visit = func(object, depth int) bool {
		at := number(trailer.BE64(24)+object*offsetSize, offsetSize)
		kind, count := data.U8(at)>>4, data.U8(at)&15
		if at++; count == 15 && kind >= 4 {
			width := 1 << (data.U8(at) & 3)
			count, at = number(at+1, width), at+1+width
		}
		if values, size = values+1, size+count; count < 0 || count > maxBytes || depth > maxDepth || values > maxValues || size > maxBytes {
			return false
		}
		if kind == dict {
			count *= 2
		}
		for i := 0; i < count && (kind == array || kind == dict); i++ {
			if !visit(number(at+i*referenceSize, referenceSize), depth+1) {
				return false
			}
		}
		return true
	}
	return visit(trailer.BE64(16), 0)
}

// Get follows keys through dictionaries, and returns the zero T if they lead to anything else.
func Get[T any](value any, keys ...string) T {
	for _, key := range keys {
		dict, _ := value.(Dict)
		value = dict[key]
	}
	typed, _ := value.(T)
	return typed
}

// ForJSON replaces each value that JSON cannot hold exactly by an object that names its type.
func ForJSON(value any) any { return forJSON(value, 0) }

func forJSON(value any, depth int) any {
	const exact = 1 << 53
	if depth > maxDepth {
		return Dict{"$omitted": "nested too deeply"}
	}
	switch v := value.(type) {
	case Dict:
		out := make(Dict, len(v))
		for key, item := range v {
			out[key] = forJSON(item, depth+1)
		}
		return out
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = forJSON(item, depth+1)
		}
		return out
	case []byte:
		return Dict{"$data": base64.StdEncoding.EncodeToString(v)}
	case time.Time:
		return Dict{"$date": v.UTC().Format(time.RFC3339Nano)}
	case UID:
		return Dict{"$uid": uint64(v)}
	case uint64:
		if v > exact {
			return Dict{"$integer": fmt.Sprint(v)}
		}
	case int64:
		if v > exact || v < -exact {
			return Dict{"$integer": fmt.Sprint(v)}
		}
	case float32:
		return forJSON(float64(v), depth)
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return Dict{"$real": fmt.Sprint(v)}
		}
	}
	return value
}
