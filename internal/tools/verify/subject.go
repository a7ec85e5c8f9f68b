package verify

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/term"
	"rea/internal/session"
)

// A subject is a function to run, with what its code suggests as inputs.
type subject struct {
	analysis.Procedure
	target       *session.Target
	code         *analysis.Pseudocode
	constants    []int64
	texts        []string
	variables    []analysis.Name // by address
	ignoreResult bool
}

func subjectOf(ctx context.Context, target *session.Target, argument, name string) (*subject, error) {
	p, err := target.Procedure(ctx, argument, name)
	if err != nil {
		return nil, err
	}
	s := &subject{Procedure: p, target: target}
	if s.code, err = target.Decompile(ctx, p.Entry); err != nil {
		return nil, err
	}
	if s.variables, err = namedVariables(ctx, target); err != nil {
		return nil, err
	}
	// Pseudocode has its constants whole, where instructions may build them in pieces.
	for rest := s.code.Code; rest != ""; {
		length := max(strings.IndexAny(rest, "\"' ,;()[]\n"), 1)
		if quoted, err := strconv.QuotedPrefix(rest); err == nil {
			text, _ := strconv.Unquote(quoted)
			if length = len(quoted); quoted[0] == '\'' && len(text) == 1 {
				s.constants = append(s.constants, int64(text[0]))
			} else if !strings.Contains(text, "\x00") {
				s.texts = append(s.texts, strings.ToValidUTF8(text, ""))
			}
		} else if word := strings.Trim(rest[:length], "uUlL: (["); word != "" {
			if n, err := strconv.ParseUint(strings.TrimPrefix(word, "-"), 0, 64); err == nil {
				s.constants = append(s.constants, int64(n), -int64(n))
			}
		}
		rest = rest[length:]
	}
	return s, nil
}

// parameters guesses the kinds of a function's parameters from its prototype.
func (s *subject) parameters() []string {
	kinds := []string{}
	for _, v := range s.code.Variables {
		if !v.Parameter {
			continue
		}
		kind, last := "i32", len(kinds)-1
		switch name := strings.TrimPrefix(strings.TrimPrefix(v.Type, "const "), "u"); {
		case name == "char *" || name == "int8_t *":
			kind = "str"
		case strings.Contains(name, "*"):
			kind = "buf:256"
		case name == "float":
			kind = "f32"
		case name == "double":
			kind = "f64"
		case last >= 0 && kinds[last] == "str":
			kind = "len"
		case last >= 0 && kinds[last] == "buf:256":
			kind = "int:0..32"
		case name == "int64_t" || name == "size_t" || strings.Contains(name, "long"):
			kind = "i64"
		}
		kinds = append(kinds, kind)
	}
	return kinds
}

// judge compares two runs. Its difference is the first respect in which they disagree.
func judge(ctx context.Context, a, b run) (t trial) {
	aspects := [][3]string{{"how it ends", ending(a.Emulation), ending(b.Emulation)}}
	for i := range min(len(a.Buffers), len(b.Buffers)) {
		if x, y := a.Buffers[i].Bytes, b.Buffers[i].Bytes; !bytes.Equal(x, y) {
			aspects = append(aspects, [3]string{fmt.Sprint("argument ", a.Buffers[i].Argument+1), fromFirstDifference(x, y), fromFirstDifference(y, x)})
		}
	}
	aspects = append(aspects,
		[3]string{"its output", strconv.Quote(string(a.Output)), strconv.Quote(string(b.Output))},
		[3]string{"errno", fmt.Sprint(a.Errno), fmt.Sprint(b.Errno)})
	x, y, reordered := globals(a, b)
	aspects = append(aspects, [3]string{"global data", x, y})
	// The result comes last, since what seems one may only be left over in its register.
	x, y, narrow := results(ctx, a, b)
	if x == y {
		x, y = furtherResults(a, b)
	}
	for _, aspect := range append(aspects, [3]string{resultAspect, x, y}) {
		if aspect[1] != aspect[2] {
			return trial{difference: &difference{Aspect: aspect[0], Original: term.Clip(aspect[1], 400), Rebuild: term.Clip(aspect[2], 400)}}
		}
	}
	if narrow {
		return trial{setAside: "the original's result has more bits than the rebuild returns", undecided: true}
	}
	if reordered {
		return trial{setAside: "the same bytes went to global data in another order; name the original's variables as the rebuild does", undecided: true}
	}
	return trial{}
}

func ending(e *analysis.Emulation) string {
	if e.Stop == nil {
		return "it returns"
	}
	return strings.TrimSuffix(e.Stop.Reason+", "+e.Stop.Detail, ", ")
}

func fromFirstDifference(data, other []byte) string {
	at := 0
	for at < min(len(data), len(other)) && data[at] == other[at] {
		at++
	}
	return fmt.Sprintf("%x at offset %d", data[at:min(at+16, len(data))], at)
}

// ends reports whether a run stopped because the program chose to end.
func ends(s *analysis.Stop) bool { return s.Reason == "exited" || s.Reason == "aborted" }

// faults reports whether a run stopped where a real CPU would have too.
func faults(s *analysis.Stop) bool {
	return s.Memory != nil && !strings.HasSuffix(s.Detail, "has no model") || s.Reason == "divide_error" || s.Reason == "trap"
}
