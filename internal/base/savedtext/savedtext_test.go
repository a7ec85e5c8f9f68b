package savedtext

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEveryWayOfSavingGivesTheSameText(t *testing.T) {
	for saved, want := range map[string]string{
		"é!":                    "é!",
		"\xef\xbb\xbfé!":        "é!",
		"\xff\xfe\xe9\x00!\x00": "é!",
		"\xfe\xff\x00\xe9\x00!": "é!",
		"\xe9 stays":            "\xe9 stays",
		"":                      "",
	} {
		streamed, err := io.ReadAll(Reader(iotest.OneByteReader(strings.NewReader(saved))))
		if got := string(UTF8([]byte(saved))); got != want || string(streamed) != want || err != nil {
			t.Errorf("%q gives %q, and as a stream %q, %v", saved, got, streamed, err)
		}
	}
}
