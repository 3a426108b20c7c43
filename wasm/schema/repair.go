package schema

import (
	"slices"
	"strings"
)

// clientKeys are added to a call by clients such as Gemini CLI, n8n and Cursor.
// They mean nothing to a tool, and no misspelling of a real key gives one.
var clientKeys = []string{"wait_for_previous", "toolCallId", "tool_call_id", "sessionId", "chatInput", "random_string", "_meta"}

// synonyms lists, for a key that an object may lack, the keys that mean the same.
var synonyms = map[string][]string{
	"timezone":  {"timezones"},
	"timezones": {"timezone", "to_timezones"},
}

// DecodeCall is [Type.Decode] for the input of a tool, which first undoes what
// models and their clients do to a call: [] for an absent key, a list or object
// sent as JSON text, a list of one for a string, timezone for timezones, and
// keys of the client's own.
func (t *Type) DecodeCall(data []byte, into any) error {
	value, err := parse(data)
	if err != nil {
		return err
	}
	value = t.repair(value)
	if members, isObject := value.(object); isObject {
		for _, key := range clientKeys {
			delete(members, key)
		}
	}
	return t.storeRoot(value, into)
}

func (t *Type) repair(value any) any {
	if t.Kind == Array || t.Kind == Object {
		value = fromJSONText(value)
	}
	switch value := value.(type) {
	case []any:
		return t.repairList(value)
	case object:
		if t.Kind == Array {
			return t.repairList([]any{value})
		}
		t.repairMembers(value)
	}
	return value
}

// fromJSONText returns the list or object that a string spells out, or else value.
func fromJSONText(value any) any {
	text, _ := value.(string)
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "{") {
		return value
	}
	decoded, err := parse([]byte(text))
	if err != nil {
		return value
	}
	return decoded
}

func (t *Type) repairList(items []any) any {
	items = slices.DeleteFunc(items, isBlank)
	switch {
	case len(items) == 0:
		return nil
	case t.Kind == Array:
		for i, item := range items {
			items[i] = t.Element.repair(item)
		}
	case len(items) == 1:
		return t.repair(items[0])
	}
	return items
}

func (t *Type) repairMembers(members object) {
	for key, others := range synonyms {
		if _, given := members[key]; given && !t.has(key) {
			if at := slices.IndexFunc(others, t.has); at >= 0 {
				merge(members, key, others[at])
			}
		}
	}
	for _, field := range t.Fields {
		value, given := members[field.Name]
		if !given {
			continue
		}
		members[field.Name] = field.Type.repair(value)
		// Several values for to_timezone belong in to_timezones.
		if _, isList := members[field.Name].([]any); isList && field.Type.Kind != Array && t.has(field.Name+"s") {
			merge(members, field.Name, field.Name+"s")
		}
	}
}

// merge moves the values of one key into another, leaving out those already there.
func merge(members object, from, into string) {
	kept := asList(fromJSONText(members[into]))
	merged := slices.Clone(kept)
	for _, item := range asList(fromJSONText(members[from])) {
		if !slices.ContainsFunc(kept, func(other any) bool { return textOf(item) == textOf(other) }) {
			merged = append(merged, item)
		}
	}
	delete(members, from)
	members[into] = slices.DeleteFunc(merged, isBlank)
}
