package contract

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"net/url"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"rea/internal/base/memory"
	"rea/internal/live/capture"
)

const (
	// maxSteps bounds a walk, since aliases and references let a small file describe a huge tree.
	maxSteps = 10_000_000
	maxHops  = 16
)

// A tree is a JSON or YAML document. Its methods accept nil for a node that is absent.
type tree struct {
	root    *yaml.Node
	steps   int
	indexes map[*yaml.Node]map[string]*yaml.Node
}

func parseTree(data []byte) (*tree, error) {
	// The parser cannot be stopped. Each node follows one of these.
	nodes := 0
	for _, separator := range []string{",", ":", "- ", "[", "? "} {
		nodes += bytes.Count(data, []byte(separator))
	}
	const nodeBytes = 400
	memory.Need("reading the contract", 2*len(data)+nodeBytes*nodes)
	t := &tree{indexes: map[*yaml.Node]map[string]*yaml.Node{}}
	var jsonErr error
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		// YAML is not quite a superset of JSON: it refuses surrogate pairs and long keys.
		if t.root, jsonErr = parseJSON(data); jsonErr == nil {
			return t, nil
		}
	}
	var document yaml.Node
	switch err := yaml.Unmarshal(data, &document); {
	case err != nil && jsonErr != nil:
		return nil, capture.Explain(data, jsonErr)
	case err != nil:
		return nil, err
	case len(document.Content) == 0:
		return nil, errors.New("it is empty")
	}
	t.root = document.Content[0]
	return t, nil
}

func parseJSON(data []byte) (*yaml.Node, error) {
	if err := capture.Decode(data, new(jsontext.Value)); err != nil {
		return nil, err
	}
	d := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	open, line, counted := []*yaml.Node{{}}, 1, 0
	for {
		token, err := d.ReadToken()
		if errors.Is(err, io.EOF) {
			return open[0].Content[0], nil
		} else if err != nil {
			return nil, err
		}
		line, counted = line+bytes.Count(data[counted:d.InputOffset()], []byte("\n")), int(d.InputOffset())
		parent, n := open[len(open)-1], &yaml.Node{Kind: yaml.ScalarNode, Line: line}
		switch token.Kind() {
		case '}', ']':
			open = open[:len(open)-1]
			continue
		case '{':
			n.Kind, open = yaml.MappingNode, append(open, n)
		case '[':
			n.Kind, open = yaml.SequenceNode, append(open, n)
		case 'n':
			n.Tag = "!!null"
		default:
			n.Value = token.String()
		}
		parent.Content = append(parent.Content, n)
	}
}

// spend counts work, and reports whether there is any allowance left.
func (t *tree) spend(steps int) bool {
	t.steps += steps
	return t.steps <= maxSteps
}

func unalias(n *yaml.Node) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func (t *tree) items(n *yaml.Node) (items []*yaml.Node) {
	if n != nil && n.Kind == yaml.SequenceNode && t.spend(len(n.Content)) {
		for _, item := range n.Content {
			items = append(items, unalias(item))
		}
	}
	return items
}

// members yields a mapping's keys and values, its own before those that it merges in.
func (t *tree) members(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		seen := map[string]bool{}
		for queue := []*yaml.Node{n}; len(queue) > 0; queue = queue[1:] {
			m := queue[0]
			if m == nil || m.Kind != yaml.MappingNode || !t.spend(1+len(m.Content)) {
				continue
			}
			for i := 0; i+1 < len(m.Content); i += 2 {
				key, value := unalias(m.Content[i]), unalias(m.Content[i+1])
				if key.Tag == "!!merge" {
					queue = append(append(queue, value), t.items(value)...)
				} else if !seen[key.Value] {
					if seen[key.Value] = true; !yield(key, value) {
						return
					}
				}
			}
		}
	}
}

func (t *tree) get(n *yaml.Node, path ...string) *yaml.Node {
	for _, name := range path {
		if n == nil {
			return nil
		}
		if t.indexes[n] == nil {
			t.indexes[n] = map[string]*yaml.Node{}
			for key, value := range t.members(n) {
				t.indexes[n][key.Value] = value
			}
			for i, item := range t.items(n) {
				t.indexes[n][strconv.Itoa(i)] = item
			}
		}
		n = t.indexes[n][name]
	}
	return n
}

func (t *tree) text(n *yaml.Node, path ...string) string {
	if n = t.get(n, path...); n == nil || n.Tag == "!!null" || !t.spend(1+len(n.Value)/16) {
		return ""
	}
	return n.Value
}

func (t *tree) flag(n *yaml.Node, name string) bool {
	value := t.text(n, name)
	return strings.EqualFold(value, "true") || strings.EqualFold(value, "yes")
}

func (t *tree) texts(n *yaml.Node) (texts []string) {
	for _, item := range t.items(n) {
		texts = append(texts, t.text(item))
	}
	return texts
}

// follow resolves references within the file. It returns the one that leads nowhere, if any.
func (t *tree) follow(n *yaml.Node) (target *yaml.Node, unresolved string) {
	for range maxHops {
		if unresolved = t.text(n, "$ref"); unresolved == "" {
			return n, ""
		}
		pointer, local := strings.CutPrefix(unresolved, "#")
		pointer, err := url.PathUnescape(pointer)
		if !local || err != nil {
			break
		}
		n = t.root
		for name := range jsontext.Pointer(pointer).Tokens() {
			n = t.get(n, name)
		}
		if n == nil {
			break
		}
	}
	return nil, unresolved
}
