package schema

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// Decode validates JSON against t and stores it in the value that into points
// to. Empty data is an empty object.
//
// It takes "3" for 3, "x" for ["x"], and null or "" for an absent key. Its
// errors name the key and the rule but never the value, which may be a secret.
func (t *Type) Decode(data []byte, into any) error {
	value, err := parse(data)
	if err != nil {
		return err
	}
	return t.storeRoot(value, into)
}

func (t *Type) storeRoot(value, into any) error {
	if value == nil {
		value = object{}
	}
	return t.store(value, reflect.ValueOf(into).Elem())
}

// An object is a JSON object as [parse] returns it.
type object = map[string]any

// parse reads JSON, keeping each number as it was written. Blank data gives nil.
func parse(data []byte) (value any, err error) {
	if err := checkSize(data); err != nil {
		return nil, err
	}
	data = bytes.TrimSpace(data)
	if len(data) == 0 {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil || decoder.InputOffset() != int64(len(data)) || !utf8.Valid(data) {
		return nil, fault.Invalid("the text is not valid JSON").Next(`send one JSON object in UTF-8, such as {"key": "value"}`)
	}
	return value, nil
}

// textOf returns a string, number or boolean as text, and "" for any other value.
func textOf(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case json.Number:
		return value.String()
	case bool:
		return strconv.FormatBool(value)
	}
	return ""
}

func isBlank(value any) bool {
	text, isString := value.(string)
	return value == nil || isString && strings.TrimSpace(text) == ""
}

func asList(value any) []any {
	if items, isList := value.([]any); isList {
		return items
	}
	return []any{value}
}

func (t *Type) store(value any, into reflect.Value) error {
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	switch t.Kind {
	case String:
		return t.storeString(value, into)
	case Integer, Number:
		return t.storeNumber(value, into)
	case Boolean:
		return storeBoolean(value, into)
	case Array:
		return t.storeArray(value, into)
	default:
		return t.storeObject(value, into)
	}
}

func (t *Type) storeObject(value any, into reflect.Value) error {
	if text, isString := value.(string); isString && t.Short != "" {
		value = object{t.Short: text}
	}
	members, isObject := value.(object)
	switch {
	case !isObject:
		return fault.Invalid("must be an object")
	case t.Element != nil:
		return t.storeMap(members, into)
	default:
		return t.storeStruct(members, into)
	}
}

func (t *Type) storeString(value any, into reflect.Value) error {
	_, isString := value.(string)
	_, isNumber := value.(json.Number)
	if !isString && (!isNumber || !t.AlsoNumber) {
		return fault.Invalid("must be a string")
	}
	text := textOf(value)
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

func (t *Type) storeNumber(value any, into reflect.Value) error {
	number, err := strconv.ParseFloat(strings.TrimSpace(textOf(value)), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return fault.Invalid("must be a number")
	}
	if err := t.checkBounds(number, "be", ""); err != nil {
		return err
	}
	const maxExact = 1 << 53
	switch {
	case t.Kind == Number:
		into.SetFloat(number)
	case number != math.Trunc(number) || math.Abs(number) > maxExact:
		return fault.Invalid("must be a whole number of at most 15 digits")
	default:
		into.SetInt(int64(number))
	}
	return nil
}

func storeBoolean(value any, into reflect.Value) error {
	text := strings.ToLower(strings.TrimSpace(textOf(value)))
	if text != "true" && text != "false" {
		return fault.Invalid("must be true or false")
	}
	into.SetBool(text == "true")
	return nil
}

func (t *Type) storeArray(value any, into reflect.Value) error {
	items := asList(value)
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

func (t *Type) storeMap(members object, into reflect.Value) error {
	into.Set(reflect.MakeMap(into.Type()))
	for _, key := range slices.Sorted(maps.Keys(members)) {
		element := reflect.New(into.Type().Elem()).Elem()
		if err := t.Element.store(members[key], element); err != nil {
			return fault.At(key, err)
		}
		into.SetMapIndex(reflect.ValueOf(key), element)
	}
	return nil
}

func (t *Type) storeStruct(members object, into reflect.Value) error {
	var unknown []string
	for key := range members {
		if !t.has(key) {
			unknown = append(unknown, key)
		}
	}
	if unknown != nil {
		return t.unknownKey(slices.Min(unknown))
	}
	for _, field := range t.Fields {
		if err := field.store(members[field.Name], into); err != nil {
			return fault.At(field.Name, err)
		}
	}
	return nil
}

func (f *Field) store(value any, parent reflect.Value) error {
	switch {
	case !isBlank(value):
	case f.Required:
		return fault.Invalid("is required").Next("add it and call again")
	case f.Default != "":
		value = f.Default
	case f.Type.Kind == Object && parent.FieldByIndex(f.index).Kind() == reflect.Struct:
		value = object{} // its own keys may have defaults
	default:
		return nil
	}
	return f.Type.store(value, parent.FieldByIndex(f.index))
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
