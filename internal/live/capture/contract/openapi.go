// Package contract lists what an API declares in OpenAPI or in GraphQL's schema language.
package contract

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"rea/internal/base/savedtext"
)

const maxSchemaDepth = 4

var methods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}

// OpenAPI is the inventory of an OpenAPI 3 or Swagger 2 document.
type OpenAPI struct {
	Version    string       `json:"openapi_version"`
	Title      string       `json:"title"`
	APIVersion string       `json:"api_version"`
	Servers    []string     `json:"servers"`
	Operations []Operation  `json:"operations"`
	Schemas    []Definition `json:"schemas"`
	Security   []Definition `json:"security_schemes"`
	Unresolved []Reference  `json:"unresolved"`
}

// An Operation is a method on a path, or a webhook.
type Operation struct {
	Index      int         `json:"index"`
	Method     string      `json:"method"`
	Path       string      `json:"path"`
	ID         string      `json:"operation_id,omitzero"`
	Summary    string      `json:"summary,omitzero"`
	Tags       []string    `json:"tags,omitzero"`
	Deprecated bool        `json:"deprecated,omitzero"`
	Webhook    bool        `json:"webhook,omitzero"`
	Parameters []Parameter `json:"parameters,omitzero"`
	Request    []Content   `json:"request_body,omitzero"`
	Responses  []Content   `json:"responses,omitzero"`
	// Security lists alternatives; "none" is that of calling without credentials.
	Security []string `json:"security,omitzero"`
	Pointer  string   `json:"pointer,omitzero"`
	Line     int      `json:"line"`
}

// A Parameter is an input outside the body.
type Parameter struct {
	Name     string `json:"name"`
	In       string `json:"in"`
	Required bool   `json:"required"`
	Type     string `json:"type" redact:"code"`
}

// Content is one form of a body.
type Content struct {
	Status    string `json:"status,omitzero"`
	MediaType string `json:"media_type,omitzero"`
	Type      string `json:"type,omitzero" redact:"code"`
}

// A Definition is a named schema or security scheme.
type Definition struct {
	Name string `json:"name"`
	Type string `json:"type" redact:"code"`
	Line int    `json:"line"`
}

// A Reference is one that leads outside the file, nowhere, or round in a circle.
type Reference struct {
	Reference string `json:"reference"`
	Line      int    `json:"line"`
}

type openAPIReader struct {
	*tree
	*OpenAPI
	reported map[*yaml.Node]bool
}

// ParseOpenAPI reads JSON or YAML. It follows no reference out of the file.
func ParseOpenAPI(data []byte) (*OpenAPI, error) {
	t, err := parseTree(savedtext.UTF8(data))
	if err != nil {
		return nil, err
	}
	r := openAPIReader{t, &OpenAPI{
		Version: cmp.Or(t.text(t.root, "openapi"), t.text(t.root, "swagger")),
		Title:   t.text(t.root, "info", "title"), APIVersion: t.text(t.root, "info", "version"),
	}, map[*yaml.Node]bool{}}
	if major, _, _ := strings.Cut(r.Version, "."); r.Version == "" {
		return nil, errors.New("it has no openapi or swagger member")
	} else if major != "2" && major != "3" {
		return nil, fmt.Errorf("its version is %.20q, not 2 or 3", r.Version)
	}
	for _, server := range t.items(t.get(t.root, "servers")) {
		r.Servers = append(r.Servers, t.text(server, "url"))
	}
	if host := t.text(t.root, "host") + t.text(t.root, "basePath"); host != "" {
		r.Servers = append(r.Servers, host)
	}
	r.paths("paths")
	r.paths("webhooks")
	r.definitions()
	if !t.spend(0) {
		return nil, errors.New("its aliases and references expand too far")
	}
	return r.OpenAPI, nil
}

func (r openAPIReader) resolve(n *yaml.Node) *yaml.Node {
	target, unresolved := r.follow(n)
	if unresolved != "" && !r.reported[n] {
		r.reported[n], r.Unresolved = true, append(r.Unresolved, Reference{unresolved, n.Line})
	}
	return target
}

func (r openAPIReader) paths(section string) {
	for path, declared := range r.members(r.get(r.root, section)) {
		if strings.HasPrefix(path.Value, "x-") {
			continue
		}
		item := cmp.Or(r.resolve(declared), declared)
		add := func(at jsontext.Pointer, method, n *yaml.Node) {
			o := r.operation(item, n)
			o.Index, o.Method, o.Path, o.Webhook = len(r.Operations), strings.ToUpper(method.Value), r.text(path), section == "webhooks"
			o.Pointer, o.Line = string(at.AppendToken(method.Value)), method.Line
			r.Operations = append(r.Operations, o)
		}
		pointer := jsontext.Pointer("/" + section).AppendToken(path.Value)
		for method, n := range r.members(item) {
			if slices.Contains(methods, method.Value) {
				add(pointer, method, n)
			}
		}
		for method, n := range r.members(r.get(item, "additionalOperations")) {
			add(pointer.AppendToken("additionalOperations"), method, n)
		}
	}
}

func (r openAPIReader) operation(item, n *yaml.Node) Operation {
	r.spend(20)
	o := Operation{
		ID: r.text(n, "operationId"), Summary: r.text(n, "summary"), Tags: r.texts(r.get(n, "tags")),
		Deprecated: r.flag(n, "deprecated"), Request: r.contents(r.resolve(r.get(n, "requestBody")), ""),
	}
	places := map[[2]string]int{}
	for _, declared := range slices.Concat(r.items(r.get(item, "parameters")), r.items(r.get(n, "parameters"))) {
		if declared = r.resolve(declared); declared == nil {
			continue
		}
		p := Parameter{r.text(declared, "name"), r.text(declared, "in"), r.flag(declared, "required"), r.schema(cmp.Or(r.get(declared, "schema"), declared), 0)}
		if at, overrides := places[[2]string{p.Name, p.In}]; overrides {
			o.Parameters[at] = p
		} else if p.In == "body" {
			o.Request = append(o.Request, Content{Type: p.Type})
		} else {
			places[[2]string{p.Name, p.In}], o.Parameters = len(o.Parameters), append(o.Parameters, p)
		}
	}
	for status, response := range r.members(r.get(n, "responses")) {
		response = r.resolve(response)
		contents := r.contents(response, status.Value)
		if contents == nil {
			contents = []Content{{Status: status.Value, Type: r.schema(r.get(response, "schema"), 0)}}
		}
		o.Responses = append(o.Responses, contents...)
	}
	for _, requirement := range r.items(cmp.Or(r.get(n, "security"), r.get(r.root, "security"))) {
		var schemes []string
		for scheme := range r.members(requirement) {
			schemes = append(schemes, scheme.Value)
		}
		o.Security = append(o.Security, cmp.Or(strings.Join(schemes, " + "), "none"))
	}
	return o
}

func (r openAPIReader) contents(body *yaml.Node, status string) (contents []Content) {
	for mediaType, n := range r.members(r.get(body, "content")) {
		contents = append(contents, Content{status, mediaType.Value, r.schema(cmp.Or(r.get(n, "schema"), r.get(n, "itemSchema")), 0)})
	}
	return contents
}

func (r openAPIReader) definitions() {
	for name, n := range r.members(cmp.Or(r.get(r.root, "components", "schemas"), r.get(r.root, "definitions"))) {
		r.Schemas = append(r.Schemas, Definition{name.Value, r.schema(n, 0), name.Line})
	}
	for name, n := range r.members(cmp.Or(r.get(r.root, "components", "securitySchemes"), r.get(r.root, "securityDefinitions"))) {
		n = r.resolve(n)
		facts := []string{r.text(n, "type"), r.text(n, "scheme"), r.text(n, "in"), r.text(n, "name")}
		r.Security = append(r.Security, Definition{name.Value, strings.Join(strings.Fields(strings.Join(facts, " ")), " "), name.Line})
	}
}

// schema spells a type in the notation of capture.Shape, with referenced schemas by name.
func (r openAPIReader) schema(n *yaml.Node, depth int) string {
	if reference := r.text(n, "$ref"); n == nil || reference != "" {
		r.resolve(n)
		return reference[strings.LastIndexByte(reference, '/')+1:]
	}
	if depth > maxSchemaDepth {
		return "…"
	}
	var parts []string
	for _, combiner := range [][2]string{{"allOf", " & "}, {"oneOf", " | "}, {"anyOf", " | "}} {
		var options []string
		for _, option := range r.items(r.get(n, combiner[0])) {
			options = append(options, r.schema(option, depth+1))
		}
		if options != nil {
			parts = append(parts, strings.Join(options, combiner[1]))
		}
	}
	if properties := r.get(n, "properties"); properties != nil {
		parts = append(parts, r.object(properties, r.texts(r.get(n, "required")), depth))
	} else if items := r.get(n, "items"); items != nil {
		parts = append(parts, "["+r.schema(items, depth+1)+"]")
	} else if values := r.texts(r.get(n, "enum")); values != nil {
		parts = append(parts, "enum("+strings.Join(values, ", ")+")")
	}
	return cmp.Or(strings.Join(parts, " & "), r.text(n, "type"), strings.Join(r.texts(r.get(n, "type")), " | "), "any")
}

func (r openAPIReader) object(properties *yaml.Node, required []string, depth int) string {
	slices.Sort(required)
	var members []string
	for name, property := range r.members(properties) {
		separator := "?: "
		if _, ok := slices.BinarySearch(required, name.Value); ok {
			separator = ": "
		}
		members = append(members, r.text(name)+separator+r.schema(property, depth+1))
	}
	return "{" + strings.Join(members, ", ") + "}"
}
