package indexed

import (
	"testing"

	"rea/internal/analysis"
	"rea/internal/analysis/codeindex"
)

type countedHeaders struct {
	codeindex.Program
	made int
}

func (c *countedHeaders) Header() analysis.Header {
	c.made++
	return analysis.Header{Language: "java"}
}

// An Android package lists all its files for a header, and find asks for it once for each name.
func TestAHeaderIsMadeOnce(t *testing.T) {
	program := &countedHeaders{}
	engine := New(program, nil)
	for range 3 {
		if header := engine.Header(); header.Language != "java" || program.made != 1 {
			t.Errorf("it was made %d times, and is %+v", program.made, header)
		}
	}
}
