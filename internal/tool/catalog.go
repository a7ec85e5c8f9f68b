package tool

import (
	"cmp"
	"slices"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/evidence"
)

// DiscoverTool loads the other tools of a hot-cold catalog. It belongs to no family.
const DiscoverTool = "discover_tools"

// StatusTool reports the session and the server's identity.
const StatusTool = "binary_session"

// A Catalog is the tools and prompts of one release, as one profile advertises them.
type Catalog struct {
	Version string
	Profile Profile
	Tools   []*Tool // those advertised, by name
	Prompts []*Prompt
	// Declared are all the release's tools, by name.
	Declared []*Tool
}

// A Profile says how much of a catalog is advertised. The zero value is all tools, without output schemas.
type Profile struct {
	Families []Family `json:"families"` // none means all
	// HotCold lists only the Hot tools at first.
	HotCold       bool `json:"hot_cold"`
	OutputSchemas bool `json:"output_schemas"`
	// Paged says that replies have a budget, so ViewTool is listed whatever the rest says.
	Paged bool `json:"paged,omitzero"`
}

// NewCatalog joins sets of tools.
func NewCatalog(version string, sets ...Set) *Catalog {
	tools := slices.Concat(sets...)
	slices.SortFunc(tools, func(a, b *Tool) int { return cmp.Compare(a.Name, b.Name) })
	return (&Catalog{Version: version, Declared: tools}).Under(Profile{})
}

// Under returns the part of a complete catalog that a profile advertises.
func (c *Catalog) Under(p Profile) *Catalog {
	scoped := &Catalog{Version: c.Version, Profile: p, Declared: c.Declared}
	for _, t := range c.Declared {
		if p.advertises(t) {
			scoped.Tools = append(scoped.Tools, t)
		}
	}
	for _, prompt := range c.Prompts {
		if usable := prompt.within(scoped); usable != nil {
			scoped.Prompts = append(scoped.Prompts, usable)
		}
	}
	return scoped
}

func (p Profile) advertises(t *Tool) bool {
	if t.Name == DiscoverTool {
		return p.HotCold
	}
	return p.Families == nil || slices.Contains(p.Families, t.Family) || p.pagesWith(t)
}

func (p Profile) pagesWith(t *Tool) bool { return p.Paged && t.Name == ViewTool }

// Find returns the named tool if it is advertised, or nil.
func (c *Catalog) Find(name string) *Tool { return find(c.Tools, name) }

// Declaration returns the named tool, advertised or not, or nil.
func (c *Catalog) Declaration(name string) *Tool { return find(c.Declared, name) }

func find(tools []*Tool, name string) *Tool {
	i, ok := slices.BinarySearchFunc(tools, name, func(t *Tool, name string) int { return cmp.Compare(t.Name, name) })
	if !ok {
		return nil
	}
	return tools[i]
}

// Initial returns the tools that a new connection lists.
func (c *Catalog) Initial() []*Tool {
	return slices.DeleteFunc(slices.Clone(c.Tools), func(t *Tool) bool { return c.Profile.HotCold && !t.Hot && !c.Profile.pagesWith(t) })
}

// Families returns those that have a tool, in order of name.
func (c *Catalog) Families() (families []Family) {
	for _, t := range c.Declared {
		if t.Family != "" {
			families = append(families, t.Family)
		}
	}
	slices.Sort(families)
	return slices.Compact(families)
}

// The variables that choose a profile.
const (
	FamiliesVariable = "REA_MCP_TOOL_FAMILIES"
	CatalogVariable  = "REA_MCP_TOOL_CATALOG_PROFILE"
	outputVariable   = "REA_MCP_OUTPUT_SCHEMA_PROFILE"
	inputVariable    = "REA_MCP_INPUT_SCHEMA_PROFILE"
)

// ProfileFrom reads a profile from an environment.
func (c *Catalog) ProfileFrom(getenv func(string) string) (p Profile, err error) {
	for _, v := range []struct {
		name    string
		choices []string
	}{{CatalogVariable, []string{"full", "hot-cold"}}, {outputVariable, []string{"off", "compact"}}, {inputVariable, []string{"compact"}}} {
		if value := getenv(v.name); value != "" && !slices.Contains(v.choices, value) {
			return p, fault.New(fault.ConfigurationInvalid, "%s is %q", v.name, value).Try("Set it to %s, or unset it.", strings.Join(v.choices, " or "))
		}
	}
	p.HotCold, p.OutputSchemas = getenv(CatalogVariable) == "hot-cold", getenv(outputVariable) == "compact"
	tokens, err := replyTokensFrom(getenv)
	if err != nil {
		return p, err
	}
	p.Paged = tokens != nil && *tokens > 0
	if getenv(FamiliesVariable) == "" {
		return p, nil
	}
	for name := range strings.SplitSeq(getenv(FamiliesVariable), ",") {
		family := Family(strings.TrimSpace(name))
		if !slices.Contains(c.Families(), family) {
			return p, fault.New(fault.ConfigurationInvalid, "%s names %q, which is not a family", FamiliesVariable, family).
				Try("Choose among %s, with commas between them.", JoinFamilies(c.Families()))
		}
		p.Families = append(p.Families, family)
	}
	slices.Sort(p.Families)
	p.Families = slices.Compact(p.Families)
	return p, nil
}

// JoinFamilies spells families as FamiliesVariable takes them.
func JoinFamilies(families []Family) string {
	names := make([]string, len(families))
	for i, family := range families {
		names[i] = string(family)
	}
	return strings.Join(names, ",")
}

// Digests identify what a catalog advertises.
type Digests struct {
	Tools    string `json:"tools_sha256"`
	Prompts  string `json:"prompts_sha256"`
	Combined string `json:"combined_sha256"`
}

// Digests hashes the profile, the tools' names, descriptions and schemas, and the prompts.
func (c *Catalog) Digests() (d Digests, err error) {
	tools := []any{c.Profile}
	for _, t := range c.Tools {
		tools = append(tools, t.Name, t.Description, t.Input().Schema())
		if c.Profile.OutputSchemas {
			tools = append(tools, t.OutputSchema())
		}
	}
	if d.Tools, err = evidence.Digest(tools); err != nil {
		return d, err
	}
	if d.Prompts, err = evidence.Digest(c.Prompts); err != nil {
		return d, err
	}
	d.Combined = evidence.SHA256([]byte(d.Tools + d.Prompts))
	return d, nil
}
