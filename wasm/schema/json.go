package schema

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
)

// Without returns a copy of an object's type that lacks the named keys.
func (t *Type) Without(names ...string) *Type {
	trimmed := *t
	trimmed.Fields = slices.DeleteFunc(slices.Clone(t.Fields), func(f Field) bool { return slices.Contains(names, f.Name) })
	return &trimmed
}

// JSONSchema returns t as a JSON Schema, its keys in their declared order.
//
// It never sets additionalProperties to false, with which OpenCode would drop
// a misspelt key before we could report it. Nor is any type a list, for which
// Gemini rejects the whole request: a string that may be a number is shown as a
// string, and other choices use anyOf.
func (t *Type) JSONSchema() json.RawMessage {
	data, err := json.Marshal(t.document(&Field{}))
	if err != nil {
		panic(err) // a document holds only strings and finite numbers
	}
	return data
}

type document struct {
	AnyOf       []*document `json:"anyOf,omitempty"`
	Type        Kind        `json:"type,omitempty"`
	Description string      `json:"description,omitempty"`
	Enum        []string    `json:"enum,omitempty"`
	Default     any         `json:"default,omitempty"`
	Minimum     *float64    `json:"minimum,omitempty"`
	Maximum     *float64    `json:"maximum,omitempty"`
	MaxLength   *float64    `json:"maxLength,omitempty"`
	MaxItems    *float64    `json:"maxItems,omitempty"`
	Items       *document   `json:"items,omitempty"`
	Properties  properties  `json:"properties,omitzero"`
	Values      *document   `json:"additionalProperties,omitempty"`
	Required    []string    `json:"required,omitempty"`
}

// document describes t, with the description and default of the field that holds it.
func (t *Type) document(field *Field) *document {
	doc := &document{Type: t.Kind, Enum: t.Enum, Description: field.Doc}
	switch {
	case field.Default == "":
	case t.Kind == String:
		doc.Default = field.Default
	default:
		doc.Default = json.RawMessage(field.Default)
	}
	switch t.Kind {
	case Integer, Number:
		doc.Minimum, doc.Maximum = finite(t.Min), finite(t.Max)
	case String:
		doc.MaxLength = finite(t.Max)
	case Array:
		doc.MaxItems, doc.Items = finite(t.Max), t.Element.document(&Field{})
	case Object:
		if t.Element != nil {
			doc.Values = t.Element.document(&Field{})
			break
		}
		doc.Properties = append(properties{}, t.Fields...)
		for _, field := range t.Fields {
			if field.Required {
				doc.Required = append(doc.Required, field.Name)
			}
		}
	}
	switch { // Gemini allows no other keyword beside anyOf
	case t.Nullable && t.Kind != Any:
		return &document{AnyOf: []*document{doc, {Type: "null"}}}
	case t.Short != "":
		return &document{AnyOf: []*document{{Type: String}, doc}}
	}
	return doc
}

type properties []Field

func (fields properties) MarshalJSON() ([]byte, error) {
	data := []byte{'{'}
	for i, field := range fields {
		value, err := json.Marshal(field.Type.document(&field))
		if err != nil {
			return nil, err
		}
		if i > 0 {
			data = append(data, ',')
		}
		data = append(append(strconv.AppendQuote(data, field.Name), ':'), value...)
	}
	return append(data, '}'), nil
}

func finite(bound float64) *float64 {
	if math.IsInf(bound, 0) {
		return nil
	}
	return &bound
}
