package tool

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Schema is JSON Schema in the dialect that every model API accepts: one type for each
// property, items on every array, and no references, unions or conditions.
type Schema struct {
	Type        Type           `json:"type"`
	Description string         `json:"description,omitzero"`
	Enum        []string       `json:"enum,omitzero"`
	Default     jsontext.Value `json:"default,omitzero"`
	Minimum     *int64         `json:"minimum,omitzero"`
	Maximum     *int64         `json:"maximum,omitzero"`
	MinItems    *int64         `json:"minItems,omitzero"`
	MaxItems    *int64         `json:"maxItems,omitzero"`
	Items       *Schema        `json:"items,omitzero"`
	Properties  properties     `json:"properties,omitzero"`
	Required    []string       `json:"required,omitzero"`
	// Additional is false, a *Schema, or nil.
	Additional any `json:"additionalProperties,omitzero"`
}

// properties keeps members in declaration order, which puts the important ones first.
type properties []*Field

func (p properties) MarshalJSONTo(e *jsontext.Encoder) error {
	if err := e.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for _, member := range p {
		if err := e.WriteToken(jsontext.String(member.Name)); err != nil {
			return err
		}
		if err := json.MarshalEncode(e, member.Schema()); err != nil {
			return err
		}
	}
	return e.WriteToken(jsontext.EndObject)
}

// Schema returns the schema that f is advertised with.
func (f *Field) Schema() *Schema {
	s := &Schema{Type: f.Type, Description: f.Help, Enum: f.Enum, Default: f.Default}
	switch {
	case f.Type == Array:
		s.Items, s.MinItems, s.MaxItems = f.Element.Schema(), f.Min, f.Max
	case f.Type != Object:
		s.Minimum, s.Maximum = f.Min, f.Max
	case f.Element != nil:
		s.Additional = f.Element.Schema()
	case !f.Open:
		s.Properties, s.Additional = append(properties{}, f.Members...), false
		for _, member := range f.Members {
			if member.Required {
				s.Required = append(s.Required, member.Name)
			}
		}
	}
	return s
}
