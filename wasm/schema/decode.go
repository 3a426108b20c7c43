package schema

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/internal/jsonview"
)

// Decode validates JSON against t and stores it in the value that into points
// to. Empty data is an empty object.
//
// It makes the repairs that OpenCode 2.x makes, so that every interface takes
// the same input: "3" for 3, "x" for ["x"], and null for an absent key. Its
// errors name the key and the rule but never the value, which may be a secret.
func (t *Type) Decode(data []byte, into any) error {
	if err := checkSize(data); err != nil {
		return err
	}
	data = bytes.TrimSpace(data)
	if len(data) > 0 && (!json.Valid(data) || !utf8.Valid(data)) {
		return fault.Invalid("the text is not valid JSON").Next(`send one JSON object in UTF-8, such as {"key": "value"}`)
	}
	value := jsonview.Of(data)
	if value.IsNull() {
		value = emptyObject
	}
	return t.store(value, reflect.ValueOf(into).Elem())
}

var emptyObject = jsonview.Value{Kind: jsonview.Object}

func (t *Type) store(value jsonview.Value, into reflect.Value) error {
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	switch {
	case t.Kind == String:
		return t.storeString(value, into)
	case t.Kind == Integer, t.Kind == Number:
		return t.storeNumber(value, into)
	case t.Kind == Boolean:
		return storeBoolean(value, into)
	case t.Kind == Array:
		return t.storeArray(value, into)
	case value.Kind != jsonview.Object:
		return fault.Invalid("must be an object")
	case t.Element != nil:
		return t.storeMap(value, into)
	default:
		return t.storeStruct(value, into)
	}
}

func (t *Type) storeString(value jsonview.Value, into reflect.Value) error {
	if value.Kind != jsonview.String && (value.Kind != jsonview.Number || !t.AlsoNumber) {
		return fault.Invalid("must be a string")
	}
	text := value.Text()
	if !t.keepSpaces {
		text = strings.TrimSpace(text)
	}
	if t.Enum != nil {
		at := slices.IndexFunc(t.Enum, func(allowed string) bool { return strings.EqualFold(allowed, text) })
		if at < 0 {
			return fault.Invalid("must be one of %s", strings.Join(t.Enum, ", "))
		}
		text = t.Enum[at]
	}
	into.SetString(text)
	return t.checkBounds(float64(utf8.RuneCountInString(text)), "have", " characters")
}

func (t *Type) storeNumber(value jsonview.Value, into reflect.Value) error {
	number, err := strconv.ParseFloat(strings.TrimSpace(value.Text()), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return fault.Invalid("must be a number")
	}
	if err := t.checkBounds(number, "be", ""); err != nil {
		return err
	}
	const largestExact = 1 << 53
	switch {
	case t.Kind == Number:
		into.SetFloat(number)
	case number != math.Trunc(number) || math.Abs(number) > largestExact:
		return fault.Invalid("must be a whole number of at most 15 digits")
	default:
		into.SetInt(int64(number))
	}
	return nil
}

func storeBoolean(value jsonview.Value, into reflect.Value) error {
	text := strings.ToLower(strings.TrimSpace(value.Text()))
	if text != "true" && text != "false" {
		return fault.Invalid("must be true or false")
	}
	into.SetBool(text == "true")
	return nil
}

func (t *Type) storeArray(value jsonview.Value, into reflect.Value) error {
	items := value.Items()
	if value.Kind != jsonview.Array {
		items = []jsonview.Value{value}
	}
	if err := t.checkBounds(float64(len(items)), "have", " items"); err != nil {
		return err
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if err := t.Element.store(item, into.Index(i)); err != nil {
			return fault.At(Item(i), err)
		}
	}
	return nil
}

// Item is the key of a list's i'th item, for [fault.At].
func Item(i int) string { return "[" + strconv.Itoa(i) + "]" }

func (t *Type) storeMap(object jsonview.Value, into reflect.Value) error {
	into.Set(reflect.MakeMap(into.Type()))
	for key, value := range object.Members {
		element := reflect.New(into.Type().Elem()).Elem()
		if err := t.Element.store(value, element); err != nil {
			return fault.At(key, err)
		}
		into.SetMapIndex(reflect.ValueOf(key), element)
	}
	return nil
}

func (t *Type) storeStruct(object jsonview.Value, into reflect.Value) error {
	given := make([]jsonview.Value, len(t.Fields))
	for key, value := range object.Members {
		at := t.fieldIndex(key)
		if at < 0 {
			return t.unknownKey(key)
		}
		given[at] = value
	}
	for i := range t.Fields {
		if err := t.Fields[i].store(given[i], into); err != nil {
			return fault.At(t.Fields[i].Name, err)
		}
	}
	return nil
}

func (t *Type) fieldIndex(name string) int {
	for i := range t.Fields {
		if t.Fields[i].Name == name {
			return i
		}
	}
	return -1
}

func (f *Field) store(value jsonview.Value, object reflect.Value) error {
	// Models fill the keys that they have no use for with "" as readily as with null.
	switch absent := value.IsNull() || value.Kind == jsonview.String && strings.TrimSpace(value.Text()) == ""; {
	case !absent:
	case f.Required:
		return fault.Invalid("is required").Next("add it and call again")
	case f.Default != "":
		value = jsonview.Of(strconv.AppendQuote(nil, f.Default))
	case f.Type.Kind == Object && object.FieldByIndex(f.index).Kind() == reflect.Struct:
		value = emptyObject // its own keys may have defaults
	default:
		return nil
	}
	return f.Type.store(value, object.FieldByIndex(f.index))
}

func (t *Type) unknownKey(key string) error {
	known := t.Names()
	if len(known) == 0 {
		return fault.Invalid("unknown key %s", fault.Quote(key)).Next("call again with no keys")
	}
	nearest, _ := fault.Nearest(key, known)
	return fault.Invalid("unknown key %s; the nearest known one is %q", fault.Quote(key), nearest).
		Next("use only %s", strings.Join(known, ", "))
}

func (t *Type) checkBounds(size float64, verb, unit string) error {
	limit, side := t.Min, "least"
	switch {
	case size > t.Max:
		limit, side = t.Max, "most"
	case size >= t.Min:
		return nil
	}
	return fault.Invalid("must %s at %s %s%s", verb, side, strconv.FormatFloat(limit, 'f', -1, 64), unit)
}
