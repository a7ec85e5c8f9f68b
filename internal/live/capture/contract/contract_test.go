package contract

import (
	"fmt"
	"strings"
	"testing"
)

const swagger = `{
	"swagger": "2.0", "host": "a.example", "basePath": "\/v1",
	"paths": {"/pets": {
		"parameters": [{"name": "n", "in": "query", "type": "string"}],
		"post": {"summary": "\ud83d\udc15", "responses": {"200": {"$ref": "#/responses/loop"}}, "parameters": [
			{"name": "n", "in": "query", "type": "integer", "required": true},
			{"in": "body", "schema": {"oneOf": [{"$ref": "#/definitions/Pet"}, {"enum": ["a", "b"]}]}}]}}},
	"responses": {"loop": {"$ref": "#/responses/loop"}},
	"definitions": {"Pet": {"type": "object"}}
}`

func TestSwaggerInJSONIsRead(t *testing.T) {
	api, err := ParseOpenAPI([]byte(swagger))
	if err != nil {
		t.Fatal(err)
	}
	o := api.Operations[0]
	got := fmt.Sprintln(api.Servers, o.Line, o.Summary, o.Parameters, o.Request[0].Type, api.Unresolved)
	if got != "[a.example/v1] 5 🐕 [{n query true integer}] Pet | enum(a, b) [{#/responses/loop 5}]\n" {
		t.Error(got)
	}
}

func TestHostileDocumentsAreRefused(t *testing.T) {
	bomb := "openapi: 3.0.0\ncomponents:\n schemas:\n  s0: &s0 {type: string}\n"
	for i := 1; i < 7; i++ {
		bomb += fmt.Sprintf("  s%d: &s%[1]d {oneOf: [%s]}\n", i, strings.Repeat(fmt.Sprintf("*s%d,", i-1), 100))
	}
	for text, want := range map[string]string{
		bomb: "expand too far", strings.Repeat("[", 1e6): "depth", "{\n\"openapi\": \"3.0.0\",\n\"paths\": {": "line 3", "a: b": "no openapi", "": "empty",
	} {
		if _, err := ParseOpenAPI([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v", text, err)
		}
	}
	if _, err := ParseGraphQL("s", []byte("type A { a: "+strings.Repeat("[", 1e6))); err == nil || !strings.Contains(err.Error(), "nests") {
		t.Error(err)
	}
}

func FuzzOpenAPI(f *testing.F) {
	f.Add([]byte(swagger))
	f.Add([]byte("openapi: 3.1.0\npaths:\n  /a:\n    get: &g {responses: {200: {content: {a/b: {schema: {items: *g}}}}}}\n    put: {<<: [*g]}\n"))
	f.Fuzz(func(_ *testing.T, data []byte) { _, _ = ParseOpenAPI(data) })
}

func FuzzGraphQL(f *testing.F) {
	f.Add([]byte("schema { query: Q } type Q { a(b: [Int!]): U @deprecated } union U = Q enum E { X } extend type Q { c: E }"),
		[]byte("query A($v: Int) { x: a(b: [$v]) { ... on Q { c __typename } ...F } } fragment F on Q { c }"))
	f.Fuzz(func(_ *testing.T, schema, operations []byte) {
		if g, err := ParseGraphQL("schema", schema); err == nil {
			_ = g.Bind("operations", operations)
		}
	})
}
