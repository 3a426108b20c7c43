package timetool

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// A moment is an instant as one zone's clocks and calendars show it.
type moment struct {
	Timezone         string `json:"timezone"`
	LocalDatetime    string `json:"local_datetime"`
	UTCDatetime      string `json:"utc_datetime"`
	UTCOffset        string `json:"utc_offset"`
	UTCOffsetSeconds int    `json:"utc_offset_seconds"`
	IsDST            bool   `json:"is_dst"`
	Abbreviation     string `json:"abbreviation"`
	Weekday          string `json:"weekday"`
	ISOWeek          int    `json:"iso_week"`
	ISOYear          int    `json:"iso_year"`
	DayOfYear        int    `json:"day_of_year"`
	UnixEpoch        int64  `json:"unix_epoch"`
}

func momentOf(t time.Time) moment {
	abbreviation, offset := t.Zone()
	// Each of t's own calendar methods would look the zone up again.
	wall := t.UTC().Add(time.Duration(offset) * time.Second)
	isoYear, isoWeek := wall.ISOWeek()
	return moment{
		Timezone:      t.Location().String(),
		LocalDatetime: datetime.Format(t), UTCDatetime: datetime.FormatUTC(t),
		UTCOffset: zone.FormatOffset(offset), UTCOffsetSeconds: offset,
		IsDST: t.IsDST(), Abbreviation: abbreviation,
		Weekday: wall.Weekday().String(), ISOWeek: isoWeek, ISOYear: isoYear, DayOfYear: wall.YearDay(),
		UnixEpoch: t.Unix(),
	}
}
