package timer

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// dueSQL selects the timers that are due at ?1 and that nobody has acknowledged.
const dueSQL = ` FROM timers INDEXED BY timers_unacknowledged WHERE acknowledged = 0 AND deadline_ms <= ?1`

// state returns a fingerprint that stays the same until a timer changes or comes due. A caller
// that sees the same one again need not read the due timers.
func (db database) state(now time.Time) (string, error) {
	rows, err := db.query(`SELECT number || ' ' || coalesce((SELECT max(deadline_ms)`+dueSQL+`), '') FROM revision`, now.UnixMilli())
	if len(rows) == 0 {
		return "", err
	}
	return textOf(rows[0][0]), nil
}

// A batch is some due timers that are announced together.
type batch struct {
	// names and descriptions are those of the latest few, newest first.
	names, descriptions []string
	count               int
	// versions lists those of all the timers, as JSON.
	versions string
}

// findDue returns the due timers that meet a further condition, whose arguments start at ?2.
func (db database) findDue(now time.Time, condition string, args ...any) (batch, error) {
	const maxNamed = 5
	args = append([]any{now.UnixMilli()}, args...)
	// One statement reads both the versions and the names, so that they agree.
	rows, err := db.query(`WITH due AS MATERIALIZED (SELECT rowid AS id, deadline_ms AS at, `+versionSQL+` AS version`+dueSQL+` AND `+condition+`)
		SELECT name, description, (SELECT count(*) FROM due), iif(rank = 1, (SELECT json_group_array(version) FROM due), NULL)
		FROM (SELECT id, row_number() OVER () AS rank FROM (SELECT id FROM due ORDER BY at DESC, version DESC LIMIT `+strconv.Itoa(maxNamed)+`))
		CROSS JOIN timers ON timers.rowid = id ORDER BY rank`, args...)
	if len(rows) == 0 {
		return batch{versions: "[]"}, err
	}
	due := batch{count: int(integerOf(rows[0][2])), versions: textOf(rows[0][3])}
	for _, row := range rows {
		due.names, due.descriptions = append(due.names, textOf(row[0])), append(due.descriptions, textOf(row[1]))
	}
	return due, nil
}

// sentence words a batch that is not empty, with up to maxLength characters of each
// description. All text from a timer stays inside quotes and on one line, so that it reads as data.
func (b batch) sentence(maxLength int) string {
	quote := func(description string) string {
		if utf8.RuneCountInString(description) > maxLength {
			description = fmt.Sprintf("%.*s…", maxLength, description)
		}
		return strconv.Quote(description)
	}
	if b.count == 1 {
		sentence := "Timer " + strconv.Quote(b.names[0]) + " is due."
		if b.descriptions[0] != "" {
			sentence += " Its description: " + quote(b.descriptions[0])
		}
		return sentence
	}

	items := make([]string, len(b.names))
	for i, name := range b.names {
		items[i] = strconv.Quote(name)
		if b.descriptions[i] != "" {
			items[i] += " (" + quote(b.descriptions[i]) + ")"
		}
	}
	list := strings.Join(items, ", ")
	if more := b.count - len(b.names); more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	return "Timers " + list + " are due."
}
