package contract

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/lexer"
	"github.com/vektah/gqlparser/v2/parser"

	"rea/internal/base/memory"
	"rea/internal/base/savedtext"
)

const (
	maxTokens  = 5_000_000
	maxNesting = 128
)

// GraphQL is the inventory of a schema, and of the operations that a client sends to it.
type GraphQL struct {
	Roots      map[string]string `json:"root_types"`
	Types      []Type            `json:"types"`
	Fields     []Field           `json:"fields"`
	Owners     []Owner           `json:"owners"`
	Selections []Selection       `json:"selections"`
	Spreads    []Spread          `json:"spreads"`

	fieldTypes map[[2]string]string
}

// A Type is a definition or an extension of one.
type Type struct {
	Name      string   `json:"name"`
	Kind      string   `json:"kind"`
	Extension bool     `json:"extension,omitzero"`
	Related   []string `json:"related,omitzero"` // its interfaces, members or values
	Line      int      `json:"line"`
}

// A Field belongs to an object, an interface or an input.
type Field struct {
	Owner      string   `json:"owner"`
	Name       string   `json:"name"`
	Arguments  []string `json:"arguments,omitzero"`
	Type       string   `json:"type"`
	Deprecated bool     `json:"deprecated,omitzero"`
	Line       int      `json:"line"`
}

// An Owner is an operation or a fragment.
type Owner struct {
	Name      string   `json:"name"`
	Kind      string   `json:"kind"`
	On        string   `json:"on"`
	Variables []string `json:"variables,omitzero"`
	Line      int      `json:"line"`
}

// A Selection is the use of a field, bound to its declaration where the schema has one.
type Selection struct {
	Owner   string `json:"owner"`
	Path    string `json:"path"`
	Alias   string `json:"alias,omitzero"`
	Field   string `json:"field"`
	Binding string `json:"binding"` // bound, introspection or unresolved
	Line    int    `json:"line"`
}

// A Spread is the use of a fragment, which is not expanded.
type Spread struct {
	Owner    string `json:"owner"`
	Fragment string `json:"fragment"`
	Resolved bool   `json:"resolved"`
	Line     int    `json:"line"`
}

// source refuses nesting that would overflow the parser's stack.
func source(name string, data []byte) (*ast.Source, error) {
	s := &ast.Source{Name: name, Input: string(savedtext.UTF8(data))}
	tokens := lexer.New(s)
	for depth, count := 0, 0; ; count++ {
		token, err := tokens.ReadToken()
		switch {
		case err != nil, token.Kind == lexer.EOF:
			const tokenBytes = 150 // what the parser, which cannot be stopped, makes of each
			memory.Need("reading the contract", tokenBytes*min(count, maxTokens))
			return s, err
		case token.Kind == lexer.BraceL || token.Kind == lexer.BracketL:
			depth++
		case token.Kind == lexer.BraceR || token.Kind == lexer.BracketR:
			depth--
		}
		if depth > maxNesting {
			return nil, fmt.Errorf("%s:%d: it nests more than %d deep", name, token.Pos.Line, maxNesting)
		}
	}
}

// ParseGraphQL reads a schema. The name is for errors.
func ParseGraphQL(name string, data []byte) (*GraphQL, error) {
	s, err := source(name, data)
	if err != nil {
		return nil, err
	}
	schema, err := parser.ParseSchemaWithLimit(s, maxTokens)
	if err != nil {
		return nil, err
	}
	g := &GraphQL{Roots: map[string]string{}, fieldTypes: map[[2]string]string{}}
	for i, d := range slices.Concat(schema.Definitions, schema.Extensions) {
		g.define(d, i >= len(schema.Definitions))
		if len(schema.Schema) == 0 && slices.Contains([]string{"Query", "Mutation", "Subscription"}, d.Name) {
			g.Roots[strings.ToLower(d.Name)] = d.Name
		}
	}
	for _, declaration := range slices.Concat(schema.Schema, schema.SchemaExtension) {
		for _, root := range declaration.OperationTypes {
			g.Roots[string(root.Operation)] = root.Type
		}
	}
	if g.Types == nil {
		return nil, errors.New("it declares no types")
	}
	return g, nil
}

func (g *GraphQL) define(d *ast.Definition, extension bool) {
	t := Type{d.Name, strings.ToLower(string(d.Kind)), extension, slices.Concat(d.Interfaces, d.Types), d.Position.Line}
	for _, value := range d.EnumValues {
		t.Related = append(t.Related, value.Name)
	}
	g.Types = append(g.Types, t)
	for _, f := range d.Fields {
		field := Field{Owner: d.Name, Name: f.Name, Type: f.Type.String(), Deprecated: f.Directives.ForName("deprecated") != nil, Line: f.Position.Line}
		for _, argument := range f.Arguments {
			field.Arguments = append(field.Arguments, argument.Name+": "+argument.Type.String())
		}
		g.Fields, g.fieldTypes[[2]string{d.Name, f.Name}] = append(g.Fields, field), f.Type.Name()
	}
}

// Bind adds a document of operations and fragments.
func (g *GraphQL) Bind(name string, data []byte) error {
	s, err := source(name, data)
	if err != nil {
		return err
	}
	document, err := parser.ParseQueryWithTokenLimit(s, maxTokens)
	if err != nil {
		return err
	}
	for _, o := range document.Operations {
		owner := Owner{Name: cmp.Or(o.Name, "(anonymous)"), Kind: string(o.Operation), On: g.Roots[string(o.Operation)], Line: o.Position.Line}
		for _, v := range o.VariableDefinitions {
			owner.Variables = append(owner.Variables, "$"+v.Variable+": "+v.Type.String())
		}
		g.Owners = append(g.Owners, owner)
		g.selections(owner.Name, "", owner.On, o.SelectionSet)
	}
	fragments := map[string]bool{}
	for _, f := range document.Fragments {
		fragments[f.Name], g.Owners = true, append(g.Owners, Owner{Name: f.Name, Kind: "fragment", On: f.TypeCondition, Line: f.Position.Line})
		g.selections(f.Name, "", f.TypeCondition, f.SelectionSet)
	}
	for i, spread := range g.Spreads {
		g.Spreads[i].Resolved = fragments[spread.Fragment]
	}
	return nil
}

func (g *GraphQL) selections(owner, path, on string, set ast.SelectionSet) {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.FragmentSpread:
			g.Spreads = append(g.Spreads, Spread{Owner: owner, Fragment: s.Name, Line: s.Position.Line})
		case *ast.InlineFragment:
			g.selections(owner, path, cmp.Or(s.TypeCondition, on), s.SelectionSet)
		case *ast.Field:
			use := Selection{Owner: owner, Path: path + s.Alias, Field: cmp.Or(on, "?") + "." + s.Name, Binding: "unresolved", Line: s.Position.Line}
			if s.Alias != s.Name {
				use.Alias = s.Alias
			}
			result, bound := g.fieldTypes[[2]string{on, s.Name}]
			if bound {
				use.Binding = "bound"
			} else if strings.HasPrefix(s.Name, "__") || on == "__" {
				use.Binding, result = "introspection", "__"
			}
			g.Selections = append(g.Selections, use)
			g.selections(owner, use.Path+".", result, s.SelectionSet)
		}
	}
}
