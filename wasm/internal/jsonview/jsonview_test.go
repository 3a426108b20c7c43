package jsonview_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/opencode-utilities/opencode-utilities/wasm/internal/jsonview"
)

func Example() {
	for key, member := range jsonview.Of([]byte(`{"name": "caf\u00e9", "days": [1, 2]}`)).Members {
		fmt.Println(key, member.Text(), len(member.Items()))
	}
	// Output:
	// name café 0
	// days [1, 2] 2
}

func whole(v jsonview.Value) any {
	switch v.Kind {
	case jsonview.Object:
		members := map[string]any{}
		for key, member := range v.Members {
			members[key] = whole(member)
		}
		return members
	case jsonview.Array:
		items := []any{}
		for _, item := range v.Items() {
			items = append(items, whole(item))
		}
		return items
	case jsonview.String:
		return v.Text()
	case jsonview.Number:
		return json.Number(v.Text())
	}
	if v.IsNull() {
		return nil
	}
	return v.Text() == "true"
}

func FuzzAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1e400,-0,true,null,{"b\n":"\\\"}"}],"":[]}`, `"\ud83c\udf75"`, `["\ud83c", "\udf75x", "\ud83c\u0041"]`,
		`{"\ud83c":1,"b":2}`, ` 7 `, `[ ]`, `{"a":1,"a":2}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := whole(jsonview.Of([]byte(text)))
		if !json.Valid([]byte(text)) || !utf8.ValidString(text) {
			return
		}
		var want any
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v, want %#v (%v)", got, want, err)
		}
	})
}
