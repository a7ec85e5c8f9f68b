package compare

import (
	"slices"
	"strconv"
	"strings"

	"rea/internal/base/term"
	"rea/internal/lang/js/script"
	"rea/internal/lang/js/syntax"
)

const (
	maxShapeDepth = 6
	maxShapeSize  = 2000
	unknownType   = "unknown"
)

// A Shape says what is at each JSON pointer into an export. A step of () is what a function returns,
// (0) its first parameter, and * any element. Alternatives are joined by |, and "absent" is one of them.
type Shape map[string]string

// ShapeOf describes a value as far as literals show it.
func ShapeOf(v script.Value) Shape { return shapeOf(v, 0, new(maxShapeSize)) }

func shapeOf(v script.Value, depth int, room *int) Shape {
	n, s := v.Node, v.Script
	shape := Shape{"": typeOf(v)}
	if *room--; *room < 0 || depth > maxShapeDepth {
		return Shape{"": unknownType}
	}
	inner := func(n syntax.Node) Shape { return shapeOf(s.Value(n), depth+1, room) }
	switch {
	case v.Path != "":
	case v.Module != nil:
		for _, name := range v.Module.ExportNames() {
			shape.nest(name, shapeOf(v.Member(name), depth+1, room))
		}
	case n.Kind() == syntax.Conditional:
		return union([]Shape{inner(n.Child(1)), inner(n.Child(2))})
	case n.Kind() == syntax.Array:
		var elements []Shape
		for element := range n.Children(0) {
			elements = append(elements, inner(element))
		}
		shape.nest("*", union(elements))
	case n.Kind() == syntax.Function:
		var results []Shape
		for result := range n.Returns() {
			results = append(results, inner(result))
		}
		shape.nest("()", union(results))
		for i, parameter := 0, n.Child(1).First(); parameter.Exists(); i, parameter = i+1, parameter.Next() {
			shape.nest("("+strconv.Itoa(i)+")", parameterShape(parameter))
		}
	case n.Kind() == syntax.Object || n.Kind() == syntax.Class:
		for member := range n.Children(0) {
			if name, ok := member.Key(); ok && member.Kind() == syntax.Property && !strings.HasPrefix(name, "#") {
				shape.nest(name, inner(member.Child(1)))
			} else if n.Kind() == syntax.Object {
				shape["/..."] = unknownType
			}
		}
	}
	return shape
}

func parameterShape(parameter syntax.Node) Shape {
	shape := Shape{"": "required"}
	if parameter.Kind() == syntax.Spread {
		shape[""] = "rest"
	} else if parameter.Kind() == syntax.Assign {
		shape[""], parameter = "optional", parameter.First()
	}
	for property := range parameter.Children(0) {
		if name, ok := property.Key(); ok {
			shape.nest(name, parameterShape(property.Child(1)))
		}
	}
	return shape
}

func typeOf(v script.Value) string {
	n := v.Node
	if value, ok := n.Boolean(); ok {
		return strconv.FormatBool(value)
	}
	switch op := n.Op(); {
	case v.Module != nil:
		return "object"
	case v.Script != nil && !n.Exists() || n.IsUndefined():
		return "undefined"
	case v.Path != "":
	case n.Kind() == syntax.String:
		return strconv.Quote(term.Clip(n.Value(), 60))
	case n.Kind() == syntax.Number || n.Text() == "null":
		return n.Value()
	case n.Kind() == syntax.Template || op == "typeof":
		return "string"
	case op == "!" || slices.Contains([]string{"==", "===", "!=", "!==", "<", ">", "<=", ">=", "in", "instanceof"}, op):
		return "boolean"
	case n.Kind() == syntax.Function && n.Has(syntax.Async):
		return "async function"
	default:
		if name := map[syntax.Kind]string{syntax.Function: "function", syntax.Class: "class", syntax.Object: "object", syntax.Array: "array", syntax.RegExp: "regexp"}[n.Kind()]; name != "" {
			return name
		}
	}
	return unknownType
}

func (shape Shape) nest(name string, inner Shape) {
	for pointer, kind := range inner {
		shape["/"+strings.NewReplacer("~", "~0", "/", "~1").Replace(name)+pointer] = kind
	}
}

func union(shapes []Shape) Shape {
	kinds := map[string][]string{}
	holders := map[string]int{}
	for _, shape := range shapes {
		for pointer, kind := range shape {
			kinds[pointer], holders[pointer] = append(kinds[pointer], strings.Split(kind, " | ")...), holders[pointer]+1
		}
	}
	merged := Shape{}
	for pointer, all := range kinds {
		if holders[pointer] < holders[parentOf(pointer)] {
			all = append(all, "absent")
		}
		slices.Sort(all)
		merged[pointer] = strings.Join(slices.Compact(all), " | ")
	}
	return merged
}

func parentOf(pointer string) string { return pointer[:max(0, strings.LastIndexByte(pointer, '/'))] }

// mayHold reports whether something that the shape lacks could be in a part of it that is not known.
func (shape Shape) mayHold(pointer string) bool {
	for shape[pointer] == "" && pointer != "" {
		pointer = parentOf(pointer)
	}
	return strings.Contains(shape[pointer], unknownType) || shape[pointer+"/..."] != ""
}

// A ShapeChange is a difference at one pointer.
type ShapeChange struct {
	Pointer string `json:"pointer"`
	Status  string `json:"status"` // added, removed, changed or unknown
	Left    string `json:"left,omitzero"`
	Right   string `json:"right,omitzero"`
}

// Shapes lists the differences, without the insides of what was added or removed whole.
func Shapes(left, right Shape) (changes []ShapeChange) {
	for _, pointer := range keysOf(left, right) {
		c := ShapeChange{pointer, "changed", left[pointer], right[pointer]}
		switch parent := parentOf(pointer); {
		case c.Left == c.Right || left[parent] == "" || right[parent] == "":
			continue
		case c.Left == "" && left.mayHold(pointer) || c.Right == "" && right.mayHold(pointer) || c.Left != "" && c.Right != "" && (c.Left == unknownType || c.Right == unknownType):
			c.Status = "unknown"
		case c.Left == "":
			c.Status = "added"
		case c.Right == "":
			c.Status = "removed"
		}
		changes = append(changes, c)
	}
	return changes
}
