// Package schema reads the shape of a tool's input or output from its Go
// struct. The same description validates input and yields the JSON Schemas,
// command-line flags and reference pages.
//
// A field is named by its json tag and is required unless that tag says
// omitempty or omitzero. Embedded structs are flattened. Other tags:
//
//	doc:"…"         what the key means; a model pays for every byte
//	enum:"a,b"      the allowed strings, matched in any letter case
//	min:"1" max:"9" a number's value, a string's characters or a list's length
//	default:"5"     the value of an absent key
//	also:"number"   a string that may be given as a JSON number
//	arg:"true"      an optional key that the command line takes with no flag, like a required one
//	short:"name"    an object that may be given as a string, which fills that key
//	trim:"false"    a string whose surrounding spaces matter
package schema

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// A Kind is a JSON Schema type name.
type Kind string

// The kinds of value. Any stands for a value that marshals itself.
const (
	String  Kind = "string"
	Integer Kind = "integer"
	Number  Kind = "number"
	Boolean Kind = "boolean"
	Array   Kind = "array"
	Object  Kind = "object"
	Any     Kind = ""
)

// A Type describes a JSON value.
type Type struct {
	Kind Kind
	// Nullable is set for a pointer that is written as null rather than left out.
	Nullable bool
	// Fields are the keys of an Object that is a struct.
	Fields []Field
	// Element describes the items of an Array, or the values of an Object that is a map.
	Element *Type

	Enum       []string
	Min, Max   float64 // infinite when unbounded
	AlsoNumber bool
	// Short names the key of an Object that a bare string fills, if one may.
	Short      string
	keepSpaces bool
}

// A Field is one key of an object.
type Field struct {
	Name     string
	Doc      string
	Default  string
	Required bool
	// Positional is set for a key that the command line takes with no flag.
	Positional bool
	Type       *Type

	index []int
}

// Of describes a Go type. It panics on one that JSON cannot hold, or on a
// malformed tag: both are mistakes in a tool's definition.
func Of(t reflect.Type) *Type {
	described := &Type{Min: math.Inf(-1), Max: math.Inf(1)}
	switch {
	case t.Kind() == reflect.Pointer:
		described = Of(t.Elem())
		described.Nullable = true
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()), t.Kind() == reflect.String:
		described.Kind = String
	case t.Implements(reflect.TypeFor[json.Marshaler]()), t.Kind() == reflect.Interface:
		described.Kind = Any
	case t.Kind() == reflect.Bool:
		described.Kind = Boolean
	case reflect.Zero(t).CanInt(), reflect.Zero(t).CanUint():
		described.Kind = Integer
	case reflect.Zero(t).CanFloat():
		described.Kind = Number
	case t.Kind() == reflect.Slice:
		described.Kind, described.Element = Array, Of(t.Elem())
	case t.Kind() == reflect.Map:
		described.Kind, described.Element = Object, Of(t.Elem())
	case t.Kind() == reflect.Struct:
		described.Kind, described.Fields = Object, fieldsOf(t)
	default:
		panic(fmt.Sprintf("schema: %v has no JSON form", t))
	}
	return described
}

// Names lists the keys of an object in their declared order.
func (t *Type) Names() []string {
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	return names
}

func (t *Type) has(key string) bool {
	for i := range t.Fields {
		if t.Fields[i].Name == key {
			return true
		}
	}
	return false
}

func fieldsOf(t reflect.Type) []Field {
	var fields []Field
	for i := range t.NumField() {
		declared := t.Field(i)
		name, flags, _ := strings.Cut(declared.Tag.Get("json"), ",")
		switch {
		case declared.Anonymous && name == "":
			embedded := Of(declared.Type)
			for _, promoted := range embedded.Fields {
				promoted.index = append([]int{i}, promoted.index...)
				promoted.Required = promoted.Required && !embedded.Nullable
				fields = append(fields, promoted)
			}
		case declared.IsExported() && name != "-":
			fields = append(fields, fieldOf(declared, name, strings.Contains(flags, "omit")))
		}
	}
	return fields
}

func fieldOf(declared reflect.StructField, name string, optional bool) Field {
	tag := declared.Tag
	described := Of(declared.Type)
	described.Nullable = described.Nullable && !optional
	described.Min = bound(tag.Get("min"), described.Min)
	described.Max = bound(tag.Get("max"), described.Max)

	item := described // the other tags of a list apply to its items
	if described.Kind == Array {
		item = described.Element
	}
	item.AlsoNumber = tag.Get("also") == "number"
	item.Short = tag.Get("short")
	item.keepSpaces = tag.Get("trim") == "false"
	if enum := tag.Get("enum"); enum != "" {
		item.Enum = strings.Split(enum, ",")
	}
	return Field{
		Name: name, Doc: tag.Get("doc"), Default: tag.Get("default"),
		Required: !optional, Positional: !optional || tag.Get("arg") == "true",
		Type: described, index: declared.Index,
	}
}

func bound(tag string, unbounded float64) float64 {
	if tag == "" {
		return unbounded
	}
	value, err := strconv.ParseFloat(tag, 64)
	if err != nil {
		panic(fmt.Sprintf("schema: bound %q is not a number", tag))
	}
	return value
}
