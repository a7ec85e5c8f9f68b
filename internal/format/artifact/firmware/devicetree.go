package firmware

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

const treeMagic = "\xd0\x0d\xfe\xed"

// DeviceTree reads a flattened device tree as its source, and a FIT as its images.
var DeviceTree = container.Format{
	Name: "devicetree", List: listDeviceTree, Firmware: true, Magic: treeMagic,
	Match: func(data binread.View) bool {
		return data.Is(0, treeMagic) && data.BE32(20) >= 16 && data.BE32(24) <= 17
	},
	Extent: container.ExtentByListing(listDeviceTree),
}

type treeNode struct {
	name       string
	properties []treeProperty
	children   []*treeNode
}

type treeProperty struct {
	name   string
	value  binread.View
	offset int
}

func (n *treeNode) property(name string) treeProperty {
	for _, p := range n.properties {
		if p.name == name {
			return p
		}
	}
	return treeProperty{}
}

func parseTree(data binread.View) (*treeNode, error) {
	const begin, end, property, nothing, maxDepth, longestName = 1, 2, 3, 4, 64, 256
	stack, names := []*treeNode{{}}, data.From(data.BE32(12))
	for at := data.BE32(8); len(stack) <= maxDepth; at = binread.Align(at, 4) {
		top, token := stack[len(stack)-1], data.BE32(at)
		switch at += 4; {
		case token == begin:
			child := &treeNode{name: data.CString(at)}
			top.children, stack, at = append(top.children, child), append(stack, child), at+len(child.name)+1
		case token == end && len(stack) == 2:
			return top, nil
		case token == end && len(stack) > 2:
			stack = stack[:len(stack)-1]
		case token == property && data.Has(at+8, data.BE32(at)):
			name := names.From(data.BE32(at + 4)).Upto(longestName).CString(0)
			top.properties = append(top.properties, treeProperty{name, data.Slice(at+8, data.BE32(at)), at + 8})
			at += 8 + data.BE32(at)
		case token != nothing:
			return nil, fmt.Errorf("its structure is damaged at offset %#x", at-4)
		}
	}
	return nil, errors.New("its nodes are nested too deeply")
}

func listDeviceTree(in container.Input, out *container.Listing) error {
	root, err := parseTree(in.Data)
	if err != nil {
		return err
	}
	out.End = in.Data.BE32(4)
	out.Declared = container.Declare("devicetree", "model", root.property("model").value.CString(0),
		"compatible", root.property("compatible").value.CString(0), "description", root.property("description").value.CString(0))
	for _, child := range root.children {
		if child.name == "images" && root.property("timestamp").name != "" {
			listFIT(child, in, out)
			return nil
		}
	}
	source := bytes.NewBufferString("/dts-v1/;\n\n")
	for at := in.Data.BE32(16); in.Data.BE64(at+8) != 0; at += 16 {
		fmt.Fprintf(source, "/memreserve/ %s %s;\n", container.Hex(in.Data.BE64(at)), container.Hex(in.Data.BE64(at+8)))
	}
	root.name = "/"
	root.print(source, "")
	e := container.Bytes("tree.dts", source.Bytes())
	e.Note("This is source text derived from the tree, not bytes of the file.")
	out.Add(e)
	return nil
}

func (n *treeNode) print(to *bytes.Buffer, indent string) {
	fmt.Fprintf(to, "%s%s {\n", indent, n.name)
	for _, p := range n.properties {
		if len(p.value) == 0 {
			fmt.Fprintf(to, "%s\t%s;\n", indent, p.name)
		} else {
			fmt.Fprintf(to, "%s\t%s = %s;\n", indent, p.name, spellValue(p.value))
		}
	}
	for _, child := range n.children {
		child.print(to, indent+"\t")
	}
	fmt.Fprintf(to, "%s};\n", indent)
}

// spellValue guesses a value's type, which a tree does not record. Any guess compiles to the same bytes.
func spellValue(value binread.View) string {
	var parts []string
	text, terminated := strings.CutSuffix(string(value), "\x00")
	printable := !strings.ContainsFunc(text, func(r rune) bool { return r != 0 && (r < ' ' || r > '~') })
	switch {
	case terminated && printable && !strings.Contains("\x00"+string(value), "\x00\x00"):
		for part := range strings.SplitSeq(text, "\x00") {
			parts = append(parts, strconv.Quote(part))
		}
		return strings.Join(parts, ", ")
	case len(value)%4 == 0:
		for at := 0; at < len(value); at += 4 {
			parts = append(parts, container.Hex(value.BE32(at)))
		}
		return "<" + strings.Join(parts, " ") + ">"
	}
	return fmt.Sprintf("[% x]", []byte(value))
}
