// Package jsonview walks JSON where it lies, with buger/jsonparser. Under
// WebAssembly, json.Unmarshal takes longer than most tools do.
//
// It does not validate. Of malformed text it yields whatever can be read.
package jsonview

import (
	"errors"
	"strconv"

	"github.com/buger/jsonparser"
)

// The kinds of value that callers tell apart.
const (
	String = jsonparser.String
	Number = jsonparser.Number
	Array  = jsonparser.Array
	Object = jsonparser.Object
)

// A Value is one JSON value. The zero Value is an absent one.
type Value struct {
	Kind jsonparser.ValueType
	// raw lacks a string's quotes.
	raw []byte
}

// Of returns the value that data holds.
func Of(data []byte) Value {
	raw, kind, _, _ := jsonparser.Get(data)
	return Value{kind, raw}
}

// IsNull reports whether v is null or absent.
func (v Value) IsNull() bool { return v.Kind == jsonparser.Null || v.Kind == jsonparser.NotExist }

// Text is a string's contents, and any other value as it was written.
func (v Value) Text() string {
	if v.Kind == String {
		if text, err := jsonparser.ParseString(v.raw); err == nil {
			return text
		}
	}
	return string(v.raw)
}

// JSON is v as JSON text.
func (v Value) JSON() []byte {
	if v.Kind == String {
		return []byte(`"` + string(v.raw) + `"`)
	}
	return v.raw
}

// Int is a whole number's value, and 0 for any other.
func (v Value) Int() int64 {
	number, _ := strconv.ParseInt(string(v.raw), 10, 64)
	return number
}

// Get returns an object's member.
func (v Value) Get(key string) Value {
	raw, kind, _, _ := jsonparser.Get(v.raw, key)
	return Value{kind, raw}
}

var errStop = errors.New("stop")

// Members ranges over an object's keys and values.
func (v Value) Members(yield func(key string, member Value) bool) {
	if v.Kind != Object {
		return
	}
	_ = jsonparser.ObjectEach(v.raw, func(key, raw []byte, kind jsonparser.ValueType, _ int) error {
		if !yield(string(key), Value{kind, raw}) {
			return errStop
		}
		return nil
	})
}

// Items returns an array's items.
func (v Value) Items() []Value {
	if v.Kind != Array {
		return nil
	}
	items := make([]Value, 0, 8)
	_, _ = jsonparser.ArrayEach(v.raw, func(raw []byte, kind jsonparser.ValueType, _ int, _ error) {
		items = append(items, Value{kind, raw})
	})
	return items
}
