package timer

import (
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func (s Store) get(call *tool.Call, in named) (Timer, error) {
	r, err := s.find(in.Name)
	if err != nil {
		return Timer{}, err
	}
	return r.describe(call), nil
}

// find is [open] followed by [database.find], in one statement if the format is current and the timer is whole.
func (s Store) find(name string) (record, error) {
	if s == nil {
		return record{}, notFound(name)
	}
	const ifCurrent = selectRecords + ` WHERE name = ? AND (SELECT * FROM pragma_user_version) = ?`
	rows, err := s(Statement{SQL: ifCurrent, Args: []any{name, currentFormat}})
	if len(rows) > 0 {
		if r, whole := recordOf(rows[0]); whole {
			return r, nil
		}
	}
	if err := explain(err, false); fault.Is(err, StoreBusy) {
		return record{}, err // the store may have waited already
	}
	db, err := open(s, false)
	if err != nil {
		return record{}, err
	}
	return db.find(name)
}

type paging struct {
	Offset int `json:"offset,omitempty" min:"0"`
	Limit  int `json:"limit,omitempty" min:"1" max:"100" default:"20"`
}

type listInput struct {
	Tag string `json:"tag,omitempty"`
	paging
}

type page struct {
	Total      int     `json:"total"`
	Count      int     `json:"count"`
	NextOffset *int    `json:"nextOffset"`
	Timers     []Timer `json:"timers"`
	// Damaged names the timers of this page that cannot be read.
	Damaged []string `json:"damaged,omitempty"`
}

func (s Store) list(call *tool.Call, in listInput) (page, error) {
	if in.Tag == "" {
		return s.readPage(call, in.paging, `timers`)
	}
	return s.readPage(call, in.paging, `tagged WHERE tag = ?`, in.Tag)
}

func (s Store) check(call *tool.Call, in paging) (page, error) {
	return s.readPage(call, in, `timers WHERE deadline_ms <= ?`, call.Now.UnixMilli())
}

// readPage lists timers, soonest first. source is a table and a condition that
// yield deadline_ms and name from an index, so that only the page's rows are read.
func (s Store) readPage(call *tool.Call, p paging, source string, args ...any) (page, error) {
	db, err := open(s, false)
	if err != nil {
		return page{}, err
	}
	const order = ` ORDER BY deadline_ms, name`
	rows, err := db.query(selectRecords+` WHERE name IN (SELECT name FROM `+source+order+` LIMIT ? OFFSET ?) ORDER BY +deadline_ms, name`,
		append(args, p.Limit, p.Offset)...)
	if err != nil {
		return page{}, err
	}
	end := p.Offset + len(rows)
	result := page{Total: end, Timers: make([]Timer, 0, len(rows))}
	// A page that is neither full nor past the end has shown the total already.
	if len(rows) == p.Limit || len(rows) == 0 && p.Offset > 0 {
		total, err := db.number(`SELECT count(*) FROM `+source, args...)
		if err != nil {
			return page{}, err
		}
		result.Total = int(total)
	}
	if end < result.Total {
		result.NextOffset = &end
	}
	result.add(call, rows)
	return result, nil
}

func (p *page) add(call *tool.Call, rows []Row) {
	for _, row := range rows {
		if r, whole := recordOf(row); whole {
			p.Timers = append(p.Timers, r.describe(call))
		} else {
			p.Damaged = append(p.Damaged, r.name)
		}
	}
	p.Count = len(p.Timers)
}
