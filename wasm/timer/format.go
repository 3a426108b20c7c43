package timer

import "strconv"

// currentFormat is kept in SQLite's user_version.
const currentFormat = int64(len(migrations))

// A step is one statement of a migration. Processes race to run the steps and
// may die between two, so each must be safe to repeat, even after the last.
type step struct {
	sql string
	// adds names the column of timers that the step adds, since SQLite has no IF NOT EXISTS for that.
	adds string
}

func addColumn(name, definition string) step {
	return step{sql: `ALTER TABLE timers ADD COLUMN ` + name + ` ` + definition, adds: name}
}

// migrations[n] takes a database from format n to format n+1. Released entries never change.
var migrations = [...][]step{{
	{sql: `PRAGMA journal_mode = WAL`},
	{sql: `CREATE TABLE IF NOT EXISTS timers (
		name TEXT PRIMARY KEY NOT NULL,
		deadline_ms INTEGER NOT NULL,
		original_deadline TEXT NOT NULL,
		description TEXT NOT NULL,
		tags TEXT NOT NULL,
		created_ms INTEGER NOT NULL,
		updated_ms INTEGER NOT NULL,
		wake_session TEXT,
		wake_agent TEXT,
		wake_directory TEXT)`},
	{sql: `CREATE INDEX IF NOT EXISTS timers_by_deadline ON timers (deadline_ms, name)`},
	{sql: `CREATE INDEX IF NOT EXISTS timers_by_due ON timers (max(deadline_ms, updated_ms))`},
	{sql: `CREATE INDEX IF NOT EXISTS timers_to_wake ON timers (deadline_ms) WHERE wake_session IS NOT NULL`},
	{sql: `CREATE TABLE IF NOT EXISTS notices (session TEXT PRIMARY KEY NOT NULL, told_until_ms INTEGER NOT NULL) WITHOUT ROWID`},
}, {
	// Format 2 no longer reads wake_agent, wake_directory or notices. They stay,
	// since dropping them would fail a process that is still on an earlier step.
	addColumn("timezone", `TEXT`),
	addColumn("acknowledged", `INTEGER NOT NULL DEFAULT 0`),
	addColumn("every", `TEXT`),
	addColumn("start_ms", `INTEGER`),
	addColumn("until_ms", `INTEGER`),
	addColumn("next_ms", `INTEGER`),
	addColumn("version", `INTEGER`),

	// Each row is one notice in a session. versions lists the timers that it covers, as JSON.
	{sql: `CREATE TABLE IF NOT EXISTS announcements (session TEXT NOT NULL, anchor TEXT NOT NULL, line TEXT NOT NULL, versions TEXT NOT NULL)`},
	{sql: `CREATE INDEX IF NOT EXISTS announcements_by_session ON announcements (session)`},
	// The latest sessions are not told again of what format 1 told them.
	{sql: `INSERT INTO announcements
		SELECT session, '', '', (SELECT json_group_array(rowid) FROM timers WHERE max(deadline_ms, updated_ms) <= told_until_ms)
		FROM (SELECT * FROM notices ORDER BY told_until_ms DESC LIMIT 100)
		WHERE session NOT IN (SELECT session FROM announcements)`},
	{sql: `DELETE FROM notices`},
	{sql: `DROP INDEX IF EXISTS timers_by_due`},
	{sql: `DROP INDEX IF EXISTS timers_to_wake`},

	{sql: `CREATE INDEX IF NOT EXISTS timers_unacknowledged ON timers (deadline_ms, version, wake_session) WHERE acknowledged = 0`},
	{sql: `CREATE INDEX IF NOT EXISTS timers_armed ON timers (deadline_ms, wake_session) WHERE acknowledged = 0 AND wake_session IS NOT NULL`},
	{sql: `CREATE INDEX IF NOT EXISTS timers_repeating ON timers (next_ms) WHERE next_ms IS NOT NULL AND wake_session IS NULL`},
	{sql: `CREATE TABLE IF NOT EXISTS leases (session TEXT PRIMARY KEY NOT NULL, holder TEXT NOT NULL, until_ms INTEGER NOT NULL) WITHOUT ROWID`},

	// revision rises with every change to timers, and is never below a timer's version.
	{sql: `CREATE TABLE IF NOT EXISTS revision AS SELECT 0 AS number`},
	// tagged is an index of the column tags, which SQLite cannot keep by itself.
	{sql: `CREATE TABLE IF NOT EXISTS tagged (tag, deadline_ms, name, PRIMARY KEY (tag, deadline_ms, name)) WITHOUT ROWID`},
	{sql: `CREATE TRIGGER IF NOT EXISTS timer_inserted AFTER INSERT ON timers BEGIN ` + countChange + addTags + `END`},
	{sql: `CREATE TRIGGER IF NOT EXISTS timer_updated AFTER UPDATE ON timers BEGIN ` + countChange + removeTags + addTags + `END`},
	{sql: `CREATE TRIGGER IF NOT EXISTS timer_deleted AFTER DELETE ON timers BEGIN ` + countDeletion + removeTags + `END`},
	{sql: `INSERT OR IGNORE INTO tagged
		SELECT value, deadline_ms, name FROM timers, json_each(iif(json_valid(tags), tags, '[]')) WHERE type = 'text'`},
}}

// The bodies of format 2's triggers. json_each would fail on a damaged row without json_valid.
const (
	countChange   = `UPDATE revision SET number = max(number + 1, CAST(coalesce(new.version, 0) AS INTEGER)); `
	countDeletion = `UPDATE revision SET number = number + 1; `
	addTags       = `INSERT INTO tagged SELECT DISTINCT value, new.deadline_ms, new.name
		FROM json_each(iif(json_valid(new.tags), new.tags, '[]')) WHERE type = 'text'; `
	removeTags = `DELETE FROM tagged WHERE deadline_ms = old.deadline_ms AND name = old.name
		AND tag IN (SELECT value FROM json_each(iif(json_valid(old.tags), old.tags, '[]'))); `
)

// migrate brings a database to the current format. It records that last, so an
// interrupted migration is begun again, and until then the earlier release still works.
func (db database) migrate(from int64) error {
	// In WAL mode NORMAL is still atomic. It spares each step a wait for the disk.
	if _, err := db.query(`PRAGMA synchronous = NORMAL`); err != nil {
		return err
	}
	for _, migration := range migrations[from:] {
		for _, step := range migration {
			if _, err := db.query(step.sql); err != nil && !db.hasColumn(step.adds) {
				return err
			}
		}
	}
	_, err := db.query(`PRAGMA user_version = ` + strconv.FormatInt(currentFormat, 10))
	return err
}

func (db database) hasColumn(name string) bool {
	count, _ := db.number(`SELECT count(*) FROM pragma_table_info('timers') WHERE name = ?`, name)
	return count > 0
}
