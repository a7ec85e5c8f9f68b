package nib

import (
	"cmp"
	"maps"
	"slices"

	"rea/internal/format/apple/plist"
)

// An Element is a window, view, menu or controller of an interface.
type Element struct {
	Object                    int
	Class, CustomClass, Title string
}

// A Connection is an action, outlet, binding or containment. To is -1 for the first responder.
type Connection struct {
	Relation, Label string
	From, To        int
}

// Interface returns the connections of a nib, and the elements that they join.
func (a *Archive) Interface() (elements []Element, connections []Connection) {
	relations := map[string]string{
		"NSNibControlConnector": "action", "UIRuntimeEventConnection": "action", "NSNibBindingConnector": "binding",
		"NSNibOutletConnector": "outlet", "UIRuntimeOutletConnection": "outlet", "UIRuntimeOutletCollectionConnection": "outlet",
	}
	for i, o := range a.Objects {
		either := func(suffix string) int { return max(a.At(o.Fields["NS"+suffix]), a.At(o.Fields["UI"+suffix])) }
		if relation := relations[o.Class]; relation != "" && either("Source") >= 0 {
			connections = append(connections, Connection{relation, a.Text(i, "NSLabel", "UILabel"), either("Source"), either("Destination")})
		}
		for _, key := range []string{"NSSubviews", "UISubviews", "NSMenuItems", "NSSubmenu", "NSWindowView", "UIView"} {
			child := a.At(o.Fields[key])
			if child < 0 {
				continue
			}
			children := []any{o.Fields[key]}
			if key[len(key)-1] == 's' {
				children = plist.Get[[]any](a.Objects[child].Fields, itemsKey)
			}
			for _, item := range children {
				if a.At(item) >= 0 && len(connections) < 8*len(a.Objects) {
					connections = append(connections, Connection{"contains", "", i, a.At(item)})
				}
			}
		}
	}
	used := map[int]bool{}
	for _, c := range connections {
		used[c.From], used[c.To] = true, true
	}
	delete(used, -1)
	for _, i := range slices.Sorted(maps.Keys(used)) {
		elements = append(elements, Element{
			i, cmp.Or(a.Text(i, "NSOriginalClassName", "UIOriginalClassName"), a.Objects[i].Class), a.Text(i, "NSClassName", "UIClassName", "NSWindowClass"),
			a.Text(i, "NSTitle", "NSWindowTitle", "NSCell", "UITitle", "UIText", "UIPlaceholder", "UIProxiedObjectIdentifier"),
		})
	}
	return elements, connections
}
