package timer

import "github.com/opencode-utilities/opencode-utilities/wasm/tool"

func (s Store) get(call *tool.Call, in named) (Timer, error) {
	db, err := open(s, false)
	if err != nil {
		return Timer{}, err
	}
	r, err := db.find(in.Name)
	if err != nil {
		return Timer{}, err
	}
	return r.describe(call), nil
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
