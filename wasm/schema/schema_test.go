package schema_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
)

type paging struct {
	Limit int `json:"limit,omitempty" min:"1" max:"100" default:"20"`
}

type person struct {
	Zone string `json:"zone"`
}

type input struct {
	Name   string            `json:"name" max:"4"`
	Mode   string            `json:"mode,omitempty" enum:"list,check"`
	At     string            `json:"at,omitempty" also:"number"`
	Path   string            `json:"path,omitempty" trim:"false"`
	Speed  *float64          `json:"speed,omitempty"`
	Loud   bool              `json:"loud,omitempty"`
	Tags   []string          `json:"tags,omitempty" max:"2"`
	People []person          `json:"people,omitempty" short:"zone"`
	Named  map[string]person `json:"named,omitempty"`
	paging
}

var shape = schema.Of(reflect.TypeFor[input]())

func TestDecodeTakesWhatPeopleWrite(t *testing.T) {
	for given, want := range map[string]string{
		`{"name":" 🍵🍵🍵🍵 "}`:                           `{"name":"🍵🍵🍵🍵","limit":20}`,
		`{"name":"a","mode":" LIST","limit":"3"}`:     `{"name":"a","mode":"list","limit":3}`,
		`{"name":"a","mode":"","limit":null}`:         `{"name":"a","limit":20}`,
		`{"name":"a","at":1798761600123456789}`:       `{"name":"a","at":"1798761600123456789","limit":20}`,
		`{"name":"a","path":" x ","limit":2.0}`:       `{"name":"a","path":" x ","limit":2}`,
		`{"name":"a","speed":0,"loud":"True"}`:        `{"name":"a","speed":0,"loud":true,"limit":20}`,
		`{"name":"a","tags":"x"}`:                     `{"name":"a","tags":["x"],"limit":20}`,
		`{"name":"a","named":{"b":{"zone":" UTC "}}}`: `{"name":"a","named":{"b":{"zone":"UTC"}},"limit":20}`,
	} {
		var decoded input
		err := shape.Decode([]byte(given), &decoded)
		if got, _ := json.Marshal(decoded); err != nil || string(got) != want {
			t.Errorf("%s gives %s, %v; want %s", given, got, err, want)
		}
	}
}

type zoned struct {
	Timezone string   `json:"timezone,omitempty"`
	Days     int      `json:"days,omitempty" default:"7"`
	Weekend  []string `json:"weekend,omitzero"`
	People   []person `json:"people,omitempty" short:"zone"`
}

type converted struct {
	To  string   `json:"to_timezone,omitempty"`
	All []string `json:"to_timezones,omitempty"`
}

type listed struct {
	Timezones []string `json:"timezones,omitempty"`
}

func TestDecodeCallUndoesWhatClientsDo(t *testing.T) {
	for _, c := range []struct {
		into        any
		given, want string
	}{
		{new(zoned), `{"timezone":[],"days":[],"weekend":[],"people":null}`, `{"days":7}`},
		{new(zoned), `{"weekend":["",null],"people":"[]"}`, `{"days":7}`},
		{new(zoned), `{"weekend":" [\"Fri\", \"Sat\"]"}`, `{"days":7,"weekend":["Fri","Sat"]}`},
		{new(zoned), `{"weekend":"[Fri]"}`, `{"days":7,"weekend":["[Fri]"]}`},
		{new(zoned), `{"timezone":"[\"a\"]"}`, `{"timezone":"[\"a\"]","days":7}`},
		{new(zoned), `{"people":["a",{"zone":["b"]},"{\"zone\":\"c\"}"]}`, `{"days":7,"people":[{"zone":"a"},{"zone":"b"},{"zone":"c"}]}`},
		{new(zoned), `"{\"days\":3}"`, `{"days":3}`},
		{new(zoned), `{"wait_for_previous":true,"toolCallId":"x"}`, `{"days":7}`},
		{new(zoned), `{"timezones":["a"]}`, `{"timezone":"a","days":7}`},
		{new(zoned), `{"timezones":["a"],"timezone":"a"}`, `{"timezone":"a","days":7}`},
		{new(zoned), `{"timezones":["a"],"timezone":"b"}`, `timezone: must be a string`},
		{new(zoned), `{"timezons":null}`, `unknown key "timezons"`},
		{new(listed), `{"timezone":"a"}`, `{"timezones":["a"]}`},
		{new(listed), `{"timezone":"a","timezones":["b","a"]}`, `{"timezones":["b","a"]}`},
		{new(converted), `{"to_timezone":["a","b"]}`, `{"to_timezones":["a","b"]}`},
		{new(converted), `{"timezones":["a"]}`, `{"to_timezones":["a"]}`},
		{new(converted), `{"timezone":"a"}`, `unknown key "timezone"`},
	} {
		err := schema.Of(reflect.TypeOf(c.into)).DecodeCall([]byte(c.given), c.into)
		got, _ := json.Marshal(c.into)
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.Contains(string(got), c.want) {
			t.Errorf("%s gives %s; want %s", c.given, got, c.want)
		}
	}
}

func TestDecodeKeepsAnEmptyList(t *testing.T) {
	var settings zoned
	if err := schema.Of(reflect.TypeFor[zoned]()).Decode([]byte(`{"weekend":[]}`), &settings); err != nil || settings.Weekend == nil {
		t.Errorf("got %#v, %v; want an empty list", settings.Weekend, err)
	}
}

func TestDecodeNamesTheKeyAndTheRule(t *testing.T) {
	for given, want := range map[string]string{
		``:                                  "name: is required",
		`[]`:                                "must be an object",
		`{"name":"a"} x`:                    "not valid JSON",
		`{"name":7}`:                        "name: must be a string",
		`{"name":"secret"}`:                 "name: must have at most 4 characters",
		`{"name":"a","mode":"secret"}`:      "mode: must be one of list, check",
		`{"name":"a","limit":0}`:            "limit: must be at least 1",
		`{"name":"a","limit":1.5}`:          "limit: must be a whole number",
		`{"name":"a","speed":"NaN"}`:        "speed: must be a number",
		`{"name":"a","loud":1}`:             "loud: must be true or false",
		`{"name":"a","tags":["a","b","c"]}`: "tags: must have at most 2 items",
		`{"name":"a","people":[{}]}`:        "people[0].zone: is required",
		`{"name":"a","limt":1}`:             `unknown key "limt"; the nearest known one is "limit"`,
		strings.Repeat("[", 33):             "INPUT_LIMIT",
		"[" + strings.Repeat("1,", 10_001):  "INPUT_LIMIT",
	} {
		err := shape.Decode([]byte(given), new(input))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%.50s gives %v; want %s", given, err, want)
		}
	}
}

func TestPunctuationInTextIsNotCounted(t *testing.T) {
	text := `{"name":"a","path":"\"` + strings.Repeat("[,", 20_000) + `"}`
	if err := shape.Decode([]byte(text), new(input)); err != nil {
		t.Error(err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"name":"a","tags":["x"],"people":{"zone":"z"},"named":{"a":{"zone":"b"}},"limit":"3","at":1e3}`)
	f.Fuzz(func(t *testing.T, text string) {
		var first, second input
		if err := shape.DecodeCall([]byte(text), &first); err != nil {
			if fault.From(err).Code == fault.Internal {
				t.Fatal(err)
			}
			return
		}
		clean, _ := json.Marshal(first)
		err := shape.Decode(clean, &second)
		if again, _ := json.Marshal(second); err != nil || string(again) != string(clean) {
			t.Fatalf("%s became %s, %v", clean, again, err)
		}
	})
}

func ExampleType_JSONSchema() {
	type query struct {
		Place string `json:"place" doc:"a city"`
		Days  int    `json:"days,omitempty" max:"16" default:"7"`
	}
	fmt.Printf("%s\n", schema.Of(reflect.TypeFor[query]()).JSONSchema())
	// Output: {"type":"object","properties":{"place":{"type":"string","description":"a city"},"days":{"type":"integer","default":7,"maximum":16}},"required":["place"]}
}
