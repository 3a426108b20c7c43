package timer

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

const (
	maxTimers      = 10_000
	maxDescription = 2 << 10 // bytes
	maxTag         = 128     // characters
)

type named struct {
	Name string `json:"name" max:"128"`
}

func (n named) permission(action string) tool.Permission {
	return tool.Permission{Action: action, Resources: []string{"timer:" + n.Name}, Save: []string{"timer:*"}}
}

type setInput struct {
	named
	when
	Description string   `json:"description,omitempty"`
	Tags        []string `json:"tags,omitempty" max:"16"`
	Replace     bool     `json:"replace,omitempty"`
	Wake        bool     `json:"wake,omitempty" doc:"start a turn in this session when due"`
}

func (in setInput) check(call *tool.Call) error {
	if strings.ContainsRune(in.Name, 0) {
		return fault.At("name", fault.Invalid("must not hold a NUL character"))
	}
	if len(in.Description) > maxDescription {
		return fault.At("description", fault.Invalid("must be at most %d KiB", maxDescription>>10))
	}
	for i, tag := range in.Tags {
		if tag == "" || len([]rune(tag)) > maxTag {
			return fault.At("tags"+schema.Item(i), fault.Invalid("must have 1 to %d characters", maxTag))
		}
	}
	if in.Wake && call.Session == "" {
		return fault.At("wake", fault.Invalid("works only inside an OpenCode session").Next("leave it out"))
	}
	return nil
}

// setSQL changes nothing, and returns no row, if the name is taken or the project is full.
const setSQL = `
	INSERT INTO timers (name, deadline_ms, original_deadline, description, tags, created_ms, updated_ms,
		wake_session, wake_agent, wake_directory)
	SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?6, ?7, ?8, ?9
	WHERE (SELECT count(*) FROM timers) < ?10 OR EXISTS (SELECT 1 FROM timers WHERE name = ?1)
	ON CONFLICT (name) DO UPDATE SET
		deadline_ms = ?2, original_deadline = ?3, description = ?4, tags = ?5,
		created_ms = CASE WHEN created_ms BETWEEN 0 AND ?6 THEN created_ms ELSE ?6 END, updated_ms = ?6,
		wake_session = ?7, wake_agent = ?8, wake_directory = ?9
	WHERE ?11
	RETURNING ` + timerColumns

func (s Store) set(call *tool.Call, in setInput) (Timer, error) {
	if err := in.check(call); err != nil {
		return Timer{}, err
	}
	deadline, original, err := in.resolve(call)
	if err != nil {
		return Timer{}, err
	}
	needs := []tool.Permission{in.permission(tool.SetTimer)}
	var session, agent, directory any
	if in.Wake {
		needs = append(needs, in.permission(tool.WakeSession))
		session, agent, directory = call.Session, call.Agent, call.Directory
	}
	if err := call.Require(needs...); err != nil {
		return Timer{}, err
	}

	db, err := open(s, true)
	if err != nil {
		return Timer{}, err
	}
	rows, err := db.change(setSQL, in.Name, deadline.UnixMilli(), original, in.Description, encode(distinct(in.Tags)),
		call.Now.UnixMilli(), session, agent, directory, maxTimers, in.Replace)
	if err != nil {
		return Timer{}, err
	}
	if len(rows) == 0 {
		return Timer{}, db.whyNotSet(in.Name)
	}
	stored, _ := timerOf(rows[0], call.Now)
	return stored, nil
}

func (db database) whyNotSet(name string) error {
	others, err := db.number(`SELECT count(*) FROM timers WHERE name <> ?`, name)
	switch {
	case err != nil:
		return err
	case others >= maxTimers:
		return fault.New(Quota, "the project already has %d timers", maxTimers).Next("delete some; timer_check lists those that are due")
	}
	return fault.New(Exists, "there is already a timer named %s", fault.Quote(name)).Next("choose another name, or set replace to true")
}

func distinct(tags []string) []string {
	kept := []string{}
	for _, tag := range tags {
		if !slices.Contains(kept, tag) {
			kept = append(kept, tag)
		}
	}
	return kept
}

// encode writes text as JSON, which cannot fail.
func encode[Text string | []string](text Text) string {
	data, _ := json.Marshal(text)
	return string(data)
}

type deleted struct {
	Name    string `json:"name"`
	Deleted bool   `json:"deleted"`
}

func (s Store) remove(call *tool.Call, in named) (deleted, error) {
	if err := call.Require(in.permission(tool.DeleteTimer)); err != nil {
		return deleted{}, err
	}
	db, err := open(s, false)
	if err != nil {
		return deleted{}, err
	}
	rows, err := db.change(`DELETE FROM timers WHERE name = ? RETURNING 1`, in.Name)
	if err == nil && len(rows) == 0 {
		err = notFound(in.Name)
	}
	return deleted{Name: in.Name, Deleted: err == nil}, err
}
