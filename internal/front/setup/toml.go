package setup

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// entryDepth is the length of a server's path, which is where a new table starts.
const entryDepth = 2

type tomlSyntax struct{}

func (tomlSyntax) decode(text string) (tree map[string]any, err error) {
	err = toml.Unmarshal([]byte(text), &tree)
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := at.Position()
		err = fmt.Errorf("line %d, column %d: %w", line, column, err)
	}
	return tree, err
}

// A statement is a table's header or a key with its value.
type statement struct {
	path        []string
	table       int // how much of path its table gives
	header      bool
	start, end  int
	keyEnd      int
	line, after int // where its first line starts, and where the next line does
}

func statements(text string) (all []statement, err error) {
	var (
		p     unstable.Parser
		table []string
	)
	for p.Reset([]byte(text)); p.NextExpression(); {
		node := p.Expression()
		s := statement{header: node.Kind != unstable.KeyValue, start: -1}
		if !s.header {
			s.path = slices.Clone(table)
		}
		for keys := node.Key(); keys.Next(); {
			key := keys.Node()
			if s.start < 0 {
				s.start = int(key.Raw.Offset)
			}
			s.path, s.keyEnd = append(s.path, string(key.Data)), int(key.Raw.Offset+key.Raw.Length)
		}
		if s.end = int(node.Raw.Offset + node.Raw.Length); s.header {
			table, s.end = s.path, s.keyEnd
		}
		s.table, s.line, s.after = len(table), strings.LastIndexByte(text[:s.start], '\n')+1, len(text)
		if i := strings.IndexByte(text[s.end:], '\n'); i >= 0 {
			s.after = s.end + i + 1
		}
		all = append(all, s)
	}
	return all, p.Error()
}

func shared(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func isTable(value any) bool {
	_, ok := value.(map[string]any)
	return ok
}

// inline spells a value on one line.
func inline(value any) (string, error) {
	list, _ := value.([]any)
	if !isTable(value) && !slices.ContainsFunc(list, isTable) {
		// JSON's strings, numbers and lists of them are TOML too, and in the usual double quotes.
		text, err := json.Marshal(value, jsontext.SpaceAfterComma(true))
		return string(text), err
	}
	var text strings.Builder
	err := toml.NewEncoder(&text).SetTablesInline(true).Encode(map[string]any{"v": value})
	return strings.TrimSpace(strings.TrimPrefix(text.String(), "v = ")), err
}

// within returns an inline table with path set to value, or removed for nil.
func within(table any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	members, ok := table.(map[string]any)
	if !ok {
		return nested(path, value)
	}
	if members[path[0]] = within(members[path[0]], path[1:], value); members[path[0]] == nil {
		delete(members, path[0])
	}
	return members
}

// rewrite changes the value of the one statement that holds path.
func (t tomlSyntax) rewrite(text string, s statement, path []string, value any) (string, error) {
	tree, err := t.decode(text)
	if err != nil {
		return "", err
	}
	old, _ := lookup(tree, s.path)
	written, err := inline(within(old, path[len(s.path):], value))
	return text[:s.keyEnd] + " = " + written + text[s.end:], err
}

func (t tomlSyntax) set(text string, path []string, value any) (string, error) {
	all, err := statements(text)
	if err != nil {
		return "", err
	}
	var neighbour *statement
	for _, s := range all {
		n := shared(s.path, path)
		if !s.header && n == len(s.path) {
			return t.rewrite(text, s, path, value)
		}
		if n >= max(entryDepth, s.table) && (neighbour == nil || s.table >= neighbour.table) {
			neighbour = &s
		}
	}
	written, err := inline(value)
	newline := newlineOf(text)
	ended := func(text string) string {
		if text == "" || strings.HasSuffix(text, "\n") {
			return text
		}
		return text + newline
	}
	assignment := func(table int) string { return strings.Join(path[table:], ".") + " = " + written + newline }
	if neighbour != nil {
		return ended(text[:neighbour.after]) + assignment(neighbour.table) + text[neighbour.after:], err
	}
	if text = ended(text); strings.TrimSpace(text) != "" {
		text += newline
	}
	return text + "[" + strings.Join(path[:entryDepth], ".") + "]" + newline + assignment(entryDepth), err
}

func (t tomlSyntax) remove(text string, path []string) (string, error) {
	all, err := statements(text)
	if err != nil {
		return "", err
	}
	for _, s := range slices.Backward(all) {
		if n := shared(s.path, path); n == len(path) {
			before, newline := text[:s.line], newlineOf(text)
			if s.header && strings.HasSuffix(before, newline+newline) && (s.after == len(text) || strings.HasPrefix(text[s.after:], newline)) {
				before = strings.TrimSuffix(before, newline) // the blank line that set the table off
			}
			text = before + text[s.after:]
		} else if !s.header && n == len(s.path) {
			return t.rewrite(text, s, path, nil)
		}
	}
	return text, nil
}
