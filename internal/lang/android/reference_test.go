package android

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/lang/android/dex"
	"rea/internal/lang/android/res"
	"rea/internal/lang/bytecode"
)

// asDexdump spells an instruction up to dexdump's comment. Where that has a float or escapes, it ends with "...".
func asDexdump(f *dex.File, in *dex.Instruction) string {
	var operands []string
	for _, r := range in.Registers {
		operands = append(operands, "v"+strconv.Itoa(r))
	}
	if in.Flow() == "call" || strings.HasPrefix(in.Name, "filled") {
		operands = []string{"{" + strings.Join(operands, ", ") + "}"}
	}
	text, _, _ := f.Literal(in.Index)
	switch r, isMember := operand(f, in); {
	case in.Pool == dex.CallSitePool || in.Keys != nil || in.Pool == dex.StringPool && bytecode.Quote(text) != `"`+text+`"`:
		operands = append(operands, "...")
	case isMember:
		operands = append(operands, string(r.Class)+"."+r.Name+":"+strings.TrimPrefix(r.Descriptor(), ":"))
	case in.Pool != dex.NoPool:
		operands = append(operands, f.Resolve(in))
	case in.Targets != nil:
		operands = append(operands, fmt.Sprintf("%04x", in.Targets[0]))
	case in.Name == "const" || in.Name == "const-wide/32":
		return fmt.Sprintf("...// #%08x", uint32(in.Literal))
	case in.Name == "const-wide":
		return fmt.Sprintf("...// #%016x", uint64(in.Literal))
	case in.Name == "const-wide/high16":
		operands = append(operands, fmt.Sprint("#long ", in.Literal))
	case strings.HasPrefix(in.Name, "const") || strings.Contains(in.Name, "/lit") || in.Name == "rsub-int":
		operands = append(operands, fmt.Sprint("#int ", in.Literal))
	}
	return strings.TrimSpace(in.Name + " " + strings.Join(operands, ", "))
}

func TestCodeAgreesWithDexdump(t *testing.T) {
	member := regexp.MustCompile(`\(in (\S+)\)\n +name +: '(.*)'\n +type +: '(.*)'\n +access +: 0x(\w+)`)
	line := regexp.MustCompile(`(?m)^[0-9a-f]{6}: [^|]*\|([0-9a-f]{4}): (.*)`)
	for _, path := range []string{libraryDEX(t), built(t, "classes2.dex")} {
		f, dump := load(t, path).Code().Files[0], fixture.Run(t, "dexdump", "-d", path)
		members, count := member.FindAllStringSubmatch(dump, -1), 0
		var lines [][]string
		for _, l := range line.FindAllStringSubmatch(dump, -1) {
			if !strings.Contains(l[2], "-data (") {
				lines = append(lines, l)
			}
		}
		t.Logf("%d classes, %d members, %d instructions", strings.Count(dump, "  Class descriptor  :"), len(members), len(lines))
		for _, c := range f.Classes {
			for _, m := range append(c.Fields, c.Methods...) {
				ours := fmt.Sprintf("%s %s %s %04x", m.Class, m.Name, strings.TrimPrefix(m.Descriptor(), ":"), uint32(m.Access))
				if count++; count > len(members) || ours != strings.Join(members[count-1][1:], " ") {
					t.Fatalf("%s is not member %d", ours, count)
				}
				body, _ := m.Code()
				code, _ := body.Decode()
				for i := range code {
					theirs := lines[0]
					head, tail, partial := strings.Cut(asDexdump(f, &code[i]), "...")
					plain := theirs[2] == head || strings.HasPrefix(theirs[2], head+" //") || strings.Contains(theirs[2], `"`) && strings.HasPrefix(theirs[2], head+"..."+tail)
					if lines = lines[1:]; theirs[1] != fmt.Sprintf("%04x", code[i].At) || !plain && (!partial || !strings.HasPrefix(theirs[2], head) || !strings.HasSuffix(theirs[2], tail)) {
						t.Fatalf("%s: %s is not %s", Name(m), body.Text(&code[i]), theirs[0])
					}
				}
			}
		}
		if count != len(members) || len(lines) != 0 || len(f.Classes) != strings.Count(dump, "  Class descriptor  :") {
			t.Errorf("dexdump has more: %d members, not %d, and %d more instructions", len(members), count, len(lines))
		}
	}
}

var aaptEscapes = strings.NewReplacer(`\`, `\\`, "\n", `\n`, `"`, `\"`)

func TestResourcesAgreeWithAapt(t *testing.T) {
	table := load(t, fixture.Need(t, frameworkRes)).Resources()
	var config string
	var current *res.Variant
	values, seen := 0, 0
	for line := range strings.Lines(fixture.Run(t, "aapt", "dump", "--values", "resources", frameworkRes)) {
		line = strings.TrimSpace(line)
		word, rest, _ := strings.Cut(line, " ")
		agrees := true
		switch {
		case word == "config":
			config = strings.TrimSuffix(strings.TrimSuffix(rest, ":"), "(default)")
		case word == "resource":
			id, _ := strconv.ParseUint(rest[:10], 0, 32)
			r := table.Find(uint32(id))
			current = nil
			for i := 0; r != nil && i < len(r.Variants); i++ {
				if r.Variants[i].Config == config {
					current = &r.Variants[i]
				}
			}
			if seen++; current == nil {
				t.Fatalf("we lack %s in %q", line, config)
			}
			want := fmt.Sprintf("t=0x%02x d=0x%08x", current.Value.Kind, current.Value.Data)
			if current.Bag {
				want = "<bag>"
			}
			agrees = strings.HasPrefix(rest[11:], r.Package+":"+r.Type+"/"+r.Name+": "+want)
		case word == "(string8)" || word == "(string16)":
			agrees = rest == `"`+aaptEscapes.Replace(current.Value.Text)+`"`
		case word == "(dimension)":
			number, unit := splitUnit(table.Spell(current.Value))
			theirs, theirUnit := splitUnit(rest)
			// aapt shows a negative one without its sign extended, and so rounded.
			agrees = unit == theirUnit && (math.Abs(number-theirs) < 1e-3 || number < 0 && int32(current.Value.Data) < 0)
		case strings.HasPrefix(word, "Parent="):
			agrees = strings.HasPrefix(word, fmt.Sprintf("Parent=0x%08x", current.Parent)) && rest == fmt.Sprint("Count=", len(current.Items))
		case strings.HasPrefix(rest, "(Key="):
			i, _ := strconv.Atoi(word[1:])
			item := current.Items[i]
			agrees = strings.HasPrefix(rest, fmt.Sprintf("(Key=0x%08x)", item.Key)) && (item.Value.Kind != res.String || strings.HasSuffix(rest, `"`+aaptEscapes.Replace(item.Value.Text)+`"`)) &&
				(!strings.Contains(rest, "): (reference)") && !strings.Contains(rest, "): (color)") || strings.HasSuffix(rest, fmt.Sprintf("%08x", item.Value.Data)))
		}
		if !agrees {
			t.Fatalf("%+v is not %s", current, line)
		}
	}
	for _, r := range table.All() {
		values += len(r.Variants)
	}
	if t.Logf("%d resources, %d values", table.Len(), values); values != seen || table.Problems != nil {
		t.Errorf("aapt has %d values; %v", seen, table.Problems)
	}
}

func splitUnit(text string) (float64, string) {
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz")
	number, _ := strconv.ParseFloat(digits, 64)
	return number, text[len(digits):]
}

// asAapt lists an element as aapt's xmltree does, without what that has in parentheses after a value.
func asAapt(e *res.Element) (lines []string) {
	lines = []string{"E: " + e.Name}
	for _, a := range e.Attributes {
		name, value := a.Name, fmt.Sprintf("(type %#x)%#x", a.Value.Kind, a.Value.Data)
		if a.ID != 0 {
			name = fmt.Sprintf("android:%s(0x%08x)", a.Name, a.ID)
		}
		value = cmp.Or(map[byte]string{
			res.String: `"` + aaptEscapes.Replace(a.Value.Text) + `"`, res.Reference: fmt.Sprintf("@0x%08x", a.Value.Data), 2: fmt.Sprintf("?0x%08x", a.Value.Data),
		}[a.Value.Kind], value)
		lines = append(lines, "A: "+name+"="+value)
	}
	for _, child := range e.Children {
		for _, line := range asAapt(child) {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}

func TestXMLAgreesWithAapt(t *testing.T) {
	p, names, ours := load(t, fixture.Need(t, frameworkRes)), []string(nil), []string(nil)
	for _, f := range p.Modules[0].Files {
		if data, _ := f.Read(); strings.HasSuffix(f.Name, ".xml") && !strings.HasPrefix(f.Name, "res/raw") {
			root, err := res.ReadXML(data)
			if err != nil {
				t.Fatal(f.Name, err)
			}
			names, ours = append(names, f.Name), append(ours, asAapt(root)...)
		}
	}
	at := 0
	for line := range strings.Lines(fixture.Run(t, "aapt", append([]string{"dump", "xmltree", frameworkRes}, names...)...)) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "E: ") && !strings.HasPrefix(line, "A: ") {
			continue
		}
		if at == len(ours) || !strings.HasPrefix(line+" ", strings.TrimSpace(ours[at])+" ") {
			t.Fatalf("%s is not %s", ours[min(at, len(ours)-1)], line)
		}
		at++
	}
	if t.Logf("%d files, %d elements and attributes", len(names), at); at != len(ours) || len(p.Manifest().Components) < 10 {
		t.Errorf("we have %d", len(ours))
	}
}
