package tools

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"rea/internal/tool"
)

var update = flag.Bool("update", false, "rewrite docs/tools.md")

type schema struct {
	Type       string            `json:"type"` // one type, never a list
	Items      *schema           `json:"items"`
	Properties map[string]schema `json:"properties"`
	Additional any               `json:"additionalProperties"`
	Required   []string          `json:"required"`
	Enum       []string          `json:"enum"`
	Help       string            `json:"description"`
	Default    any               `json:"default"`
	Minimum    int               `json:"minimum"`
	Maximum    int               `json:"maximum"`
	MinItems   int               `json:"minItems"`
	MaxItems   int               `json:"maxItems"`
}

func (s schema) faults(path string, depth int) (faults []string) {
	if s.Type == "" || (s.Type == "array") != (s.Items != nil) || slices.Contains(s.Enum, "") || depth > 10 {
		faults = append(faults, path+" is not portable")
	}
	if s.Items != nil {
		faults = append(faults, s.Items.faults(path+"[]", depth+1)...)
	}
	for name, property := range s.Properties {
		if faults = append(faults, property.faults(path+"."+name, depth+2)...); property.Help == "" {
			faults = append(faults, path+"."+name+" has no description")
		}
	}
	return faults
}

func TestEverySchemaIsInThePortableDialect(t *testing.T) {
	for _, declared := range Catalog("test").Tools {
		var s schema
		data, err := json.Marshal(declared.Input().Schema())
		if err == nil {
			err = json.Unmarshal(data, &s, json.RejectUnknownMembers(true))
		}
		if err != nil || len(data) > 13312 || s.Type != "object" || s.Additional != false || s.Properties == nil {
			t.Errorf("%s: %v: %s", declared.Name, err, data)
		}
		for _, fault := range s.faults(declared.Name, 1) {
			t.Error(fault)
		}
	}
}

func TestCommandsAreDistinctAndTheirOperandsExist(t *testing.T) {
	owners := map[string]*tool.Tool{}
	for _, declared := range Catalog("test").Tools {
		for _, name := range append([]string{declared.Name}, declared.Command.Short...) {
			if owner := owners[name]; owner != nil && owner != declared {
				t.Errorf("%s is declared twice", name)
			}
			owners[name] = declared
		}
		for _, operand := range declared.Command.Operands {
			if declared.Input().Member(operand) == nil {
				t.Errorf("%s has no argument %s", declared.Name, operand)
			}
		}
	}
}

func reference(catalog *tool.Catalog) string {
	var page strings.Builder
	page.WriteString("# Tools\n\nGenerated from the catalog by `go test ./internal/tools -update`. " +
		"Each tool is also a command, with hyphens for underscores.\n")
	for _, t := range catalog.Tools {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\nFamily `%s`.", t.Name, t.Description, t.Family)
		for _, short := range t.Command.Short {
			fmt.Fprintf(&page, " Also `rea %s`.", short)
		}
		if t.Needs != 0 {
			page.WriteString(" Works on the current target, or on `document`.")
		}
		heading := "\n\n| Argument | Type | Default | Meaning |\n|---|---|---|---|"
		for _, f := range t.Input().Members {
			if f.Name == "document" && t.Needs != 0 {
				continue
			}
			kind, value := string(f.Type), string(f.Default)
			if f.Enum != nil {
				kind = strings.Join(f.Enum, ", ")
			}
			if f.Required {
				value = "required"
			}
			fmt.Fprintf(&page, "%s\n| `%s` | %s | %s | %s |", heading, f.Name, kind, value, f.Help)
			heading = ""
		}
		page.WriteString("\n")
	}
	return page.String()
}

func TestTheReferencePageIsCurrent(t *testing.T) {
	const path = "../../docs/tools.md"
	want := reference(Catalog("test"))
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Error("docs/tools.md is stale; run go test ./internal/tools -update")
	}
}
