package timer

import (
	"encoding/json"
	"time"
)

// A rowReader takes a row's cells in order. NULL gives a zero value, and so
// does a cell of the wrong type, which also sets damaged.
type rowReader struct {
	cells   Row
	damaged bool
}

func (r *rowReader) take() any {
	cell := r.cells[0]
	r.cells = r.cells[1:]
	return cell
}

func (r *rowReader) text() string {
	cell := r.take()
	text, ok := cell.(string)
	r.damaged = r.damaged || cell != nil && !ok
	return text
}

func (r *rowReader) integer() int64 {
	cell := r.take()
	number := integerOf(cell)
	r.damaged = r.damaged || cell != nil && cell != number && cell != float64(number)
	return number
}

// time reads Unix milliseconds.
func (r *rowReader) time() time.Time {
	isNull := r.cells[0] == nil
	t := time.UnixMilli(r.integer()).UTC()
	if isNull {
		return time.Time{}
	}
	r.damaged = r.damaged || t.Year() < 1 || t.After(never)
	return t
}

// list reads a JSON array of strings. The result is never nil.
func (r *rowReader) list() []string {
	text := r.text()
	if text == "[]" {
		return []string{}
	}
	var list []string
	if err := json.Unmarshal([]byte(text), &list); err != nil || list == nil {
		r.damaged = true
		return []string{}
	}
	return list
}

// integerOf returns 0 for a cell that is not a number.
func integerOf(cell any) int64 {
	switch number := cell.(type) {
	case int64:
		return number
	case float64:
		return int64(number)
	}
	return 0
}

// textOf returns "" for a cell that is not text.
func textOf(cell any) string {
	text, _ := cell.(string)
	return text
}
