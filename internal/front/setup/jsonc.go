package setup

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"
)

// maxBrackets bounds how deep the parser, which recurses, can be led.
const maxBrackets = 200_000

// jsonc is JSON with comments and trailing commas.
type jsonc struct{}

// parse returns text's tree. Text with no value, comments at most, first gains an empty object.
func (jsonc) parse(text string) (string, *hujson.Value, error) {
	if strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets {
		return "", nil, errors.New("it holds too many arrays and objects")
	}
	// The parser wants a line comment ended, which an editor does not.
	root, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		newline := newlineOf(text)
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += newline
		}
		text += "{}" + newline
		var again error
		if root, again = hujson.Parse([]byte(text)); again != nil {
			return "", nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
		}
	}
	if root.Value.Kind() != '{' {
		return "", nil, errors.New("it does not hold a JSON object")
	}
	return text, &root, nil
}

func (j jsonc) decode(text string) (tree map[string]any, err error) {
	_, root, err := j.parse(text)
	if err != nil {
		return nil, err
	}
	root.Standardize()
	return tree, json.Unmarshal(root.Pack(), &tree, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// descend follows path as far as objects lead. It returns the last of them, what is left
// of the path, and the index of the member that starts that, or -1.
func descend(v *hujson.Value, path []string) (holder *hujson.Value, rest []string, index int, err error) {
	members, index := v.Value.(*hujson.Object).Members, -1
	for i, m := range members {
		if m.Name.Value.(hujson.Literal).String() != path[0] {
			continue
		}
		if index >= 0 {
			return nil, nil, 0, fmt.Errorf("%q occurs twice", path[0])
		}
		index = i
	}
	if index >= 0 && len(path) > 1 && members[index].Value.Value.Kind() == '{' {
		return descend(&members[index].Value, path[1:])
	}
	return v, path, index, nil
}

// margin returns the indentation of the line that holds offset, and whether nothing else precedes it there.
func margin(text string, offset int) (indent string, first bool) {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	rest := strings.TrimLeft(line, " \t")
	return line[:len(line)-len(rest)], rest == ""
}

func (j jsonc) set(text string, path []string, value any) (string, error) {
	text, root, err := j.parse(text)
	if err != nil {
		return "", err
	}
	holder, rest, index, err := descend(root, path)
	if err != nil {
		return "", err
	}
	unit := "  "
	if top := root.Value.(*hujson.Object).Members; len(top) > 0 {
		indent, _ := margin(text, top[0].Name.StartOffset)
		unit = cmp.Or(indent, unit)
	}
	members, newline := holder.Value.(*hujson.Object).Members, newlineOf(text)
	outer, _ := margin(text, holder.StartOffset)
	inner, end, separator, trailing := outer+unit, holder.StartOffset+1, "", ""
	if len(members) > 0 {
		last := members[len(members)-1]
		if end, separator = last.Value.EndOffset, ","; last.Value.AfterExtra != nil {
			separator, trailing = "", ","
		}
		if inner, _ = margin(text, last.Name.StartOffset); !strings.Contains(text[holder.StartOffset:last.Name.StartOffset], "\n") {
			inner, newline = "", ""
		}
	}
	// Lists stay on one line, as people write arguments.
	options := []json.Options{jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true)}
	if _, isList := value.([]string); newline != "" && (!isList || len(rest) > 1) {
		options = []json.Options{jsontext.WithIndent(unit), jsontext.WithIndentPrefix(inner)}
	}
	encoded, err := json.Marshal(nested(rest[1:], value), options...)
	if err != nil {
		return "", err
	}
	written := strings.ReplaceAll(string(encoded), "\n", newline)
	if index >= 0 {
		old := members[index].Value
		return text[:old.StartOffset] + written + text[old.EndOffset:], nil
	}
	written = fmt.Sprintf("%q: %s", rest[0], written)
	if newline == "" {
		return text[:end] + ", " + written + text[end:], nil
	}
	// What lies between the last member and the brace is that member's comma and comments.
	brace := holder.EndOffset - 1
	between := strings.TrimRight(text[end:brace], " \t\r\n")
	return text[:end] + separator + between + newline + inner + written + trailing + newline + outer + text[brace:], nil
}

func (j jsonc) remove(text string, path []string) (string, error) {
	text, root, err := j.parse(text)
	if err != nil {
		return "", err
	}
	holder, _, index, err := descend(root, path)
	if err != nil || index < 0 {
		return text, err
	}
	members := holder.Value.(*hujson.Object).Members
	comma := func(i int) int { return members[i].Value.EndOffset + len(members[i].Value.AfterExtra) }
	start, end := members[index].Name.StartOffset, members[index].Value.EndOffset
	hasComma := index < len(members)-1 || members[index].Value.AfterExtra != nil
	if hasComma {
		end = comma(index) + 1
	}
	// A member that has its lines to itself takes them along.
	after, _, ended := strings.Cut(text[end:], "\n")
	if indent, first := margin(text, start); first && ended && strings.TrimSpace(after) == "" {
		start, end = start-len(indent), end+len(after)+1
	}
	if text = text[:start] + text[end:]; !hasComma && index > 0 {
		text = text[:comma(index-1)] + text[comma(index-1)+1:]
	}
	return text, nil
}
