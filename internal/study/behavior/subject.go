package behavior

import (
	"context"
	"strconv"
	"strings"

	"rea/internal/analysis"
)

// A Subject is a function to run, with what its code suggests as inputs.
type Subject struct {
	analysis.Procedure
	program      *analysis.Program
	code         *analysis.Pseudocode
	constants    []int64
	texts        []string
	variables    []analysis.Name // by address
	ignoreResult bool
}

// NewSubject prepares a function of a program that has Needs.
func NewSubject(ctx context.Context, program *analysis.Program, p analysis.Procedure) (Subject, error) {
	code, err := program.Decompile(ctx, p.Entry)
	if err != nil {
		return Subject{}, err
	}
	variables, err := namedVariables(ctx, program)
	if err != nil {
		return Subject{}, err
	}
	s := Subject{Procedure: p, program: program, code: code, variables: variables}
	s.constants, s.texts = literals(code.Code)
	return s, nil
}

// literals returns the numbers and the strings in pseudocode. That has its constants whole,
// where instructions may build them in pieces.
func literals(code string) (constants []int64, texts []string) {
	for code != "" {
		quoted, err := strconv.QuotedPrefix(code)
		if err == nil {
			text, _ := strconv.Unquote(quoted)
			if quoted[0] == '\'' && len(text) == 1 {
				constants = append(constants, int64(text[0]))
			} else if !strings.Contains(text, "\x00") {
				texts = append(texts, strings.ToValidUTF8(text, ""))
			}
			code = code[len(quoted):]
			continue
		}
		length := max(strings.IndexAny(code, "\"' ,;()[]\n"), 1)
		word := strings.Trim(code[:length], "uUlL: ([")
		if n, err := strconv.ParseUint(strings.TrimPrefix(word, "-"), 0, 64); err == nil {
			constants = append(constants, int64(n), -int64(n))
		}
		code = code[length:]
	}
	return constants, texts
}

// Parameters guesses the kinds of a function's parameters from its prototype.
func (s *Subject) Parameters() []string {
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
		case last >= 0 && kinds[last] == "str": // as in f(const char *text, int length)
			kind = "len"
		case last >= 0 && kinds[last] == "buf:256": // as in f(long *items, int count), which must stay inside the buffer
			kind = "int:0..32"
		case name == "int64_t" || name == "size_t" || strings.Contains(name, "long"):
			kind = "i64"
		}
		kinds = append(kinds, kind)
	}
	return kinds
}
