package capture

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"rea/internal/format/artifact/codec"
	"rea/internal/format/artifact/container"
	"rea/internal/live/capture/redact"
)

const (
	// MaxBodyBytes bounds the text that is kept of one body or message.
	MaxBodyBytes = 1 << 20
	// maxJudgedBytes bounds how much of one is read for secrets, which may be repeated in what is kept.
	maxJudgedBytes = 16 << 20
)

// The states of a Body.
const (
	Retained    = "retained"
	Truncated   = "truncated"
	Binary      = "binary"
	Omitted     = "omitted" // it is a static asset, or was not asked for
	NotRecorded = "not-recorded"
)

// A Body is the content of a request, a response or a message.
type Body struct {
	State string `json:"state"`
	Bytes int    `json:"bytes"`
	// SHA256 is given only for a static asset: the digest of any other body would let a hidden password be guessed.
	SHA256 string `json:"sha256,omitzero"`
	Shape  string `json:"shape,omitzero"`
	Text   string `json:"text,omitzero"`

	mediaType string
	// judged starts with Text, and goes on with what is not kept.
	judged string
}

// Sweep implements redact.Subject.
func (b *Body) Sweep(p *redact.Pass) {
	p.Code(&b.Shape)
	if !strings.HasPrefix(b.judged, b.Text) {
		b.judged = b.Text // it was read from a record
	}
	p.Body(b.mediaType, b.judged, &b.Text)
	b.judged = ""
}

// NewBody keeps data as text, unless it is binary or a static asset. It returns nil for no data.
func NewBody(mediaType string, data []byte) *Body {
	if len(data) == 0 {
		return nil
	}
	b := &Body{State: Retained, Bytes: len(data), mediaType: mediaType}
	if isAsset(mediaType) {
		b.State, b.SHA256 = Omitted, Digest(data)
		return b
	}
	isText := utf8.Valid(data) && !slices.Contains(data, 0)
	// A form with a file, or one in Latin-1, is not kept, but still has fields.
	if isText || strings.Contains(mediaType, "form") || strings.HasPrefix(mediaType, "text/") {
		b.judged = string(data[:min(len(data), maxJudgedBytes)])
	}
	switch {
	case !isText:
		b.State = Binary
	case len(data) > MaxBodyBytes:
		b.State, b.Shape, b.Text = Truncated, Shape(data), string(withoutPartialCharacter(data[:MaxBodyBytes]))
	default:
		b.Shape, b.Text = Shape(data), b.judged
	}
	return b
}

// PartOfBody is NewBody for a body of some size that has a gap after its start. What was captured later is only read for secrets.
func PartOfBody(mediaType string, start, later []byte, size int) *Body {
	b := NewBody(mediaType, withoutPartialCharacter(start))
	if b == nil {
		b = &Body{State: NotRecorded}
	} else {
		b.State, b.SHA256 = Truncated, ""
	}
	b.Bytes = size
	if !isAsset(mediaType) {
		b.judged += string(later[:min(len(later), maxJudgedBytes)])
	}
	return b
}

func withoutPartialCharacter(data []byte) []byte {
	for cut := len(data) - 1; cut >= max(len(data)-utf8.UTFMax, 0); cut-- {
		if utf8.RuneStart(data[cut]) && !utf8.FullRune(data[cut:]) {
			return data[:cut]
		}
	}
	return data
}

// Decompress undoes the codings that a Content-Encoding header lists. After an error it returns what was decoded before it.
func Decompress(contentEncoding string, data []byte, budget *container.Budget) ([]byte, error) {
	var failure error
	for _, name := range slices.Backward(strings.Split(strings.ToLower(contentEncoding), ",")) {
		name = strings.TrimSpace(name)
		method, known := codings[name]
		switch {
		case name == "" || name == "identity" || len(data) == 0:
			continue
		case !known:
			return nil, fmt.Errorf("the coding %.20q is not known", name)
		case method == codec.Zlib && !bytes.HasPrefix(data, []byte{0x78}):
			method = codec.Deflate // as some servers send it, without its header
		}
		expanded, _, err := codec.Expand(method, data, budget)
		data = expanded
		if err != nil {
			failure = err
		}
	}
	return data, failure
}

var codings = map[string]codec.Method{"gzip": codec.Gzip, "x-gzip": codec.Gzip, "deflate": codec.Zlib, "br": codec.Brotli, "zstd": codec.Zstd}
