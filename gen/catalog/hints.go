package main

import "github.com/opencode-utilities/opencode-utilities/wasm/tool"

// hints follow the signatures in Code Mode, where all the tools share 6 kB. Each
// says only what its signature does not. A tool with no entry shows its summary.
var hints = map[string]string{
	"time_add":            "duration: '3 weeks', '-1h30m'. Gives {result,weekday}; of durations, {total,mean}",
	"time_between":        "elapsed time or days; either end defaults to now",
	"time_business_days":  "count from..to (both included), or add signed days to date",
	"time_business_hours": "SLAs: add duration to from, or count from..to; hours: '09:00-17:00'",
	"time_calendar":       "weekday, ISO week, (fiscal) quarter",
	"time_convert":        "gives {source,target|targets[]}, each with local_datetime",
	"time_events":         "from an .ics file; by default 7 days",
	"time_format":         "iso8601, rfc2822, http, epoch, epoch_ms, relative or strftime",
	"time_holidays":       "list a year or from..to, check a date, or the next count",
	"time_meeting":        "slots in everyone's working hours; a participant may be just 'Berlin'; list the user too; busy: time_events' events",
	"time_now":            "places: who is at work",
	"time_parse":          "any date, log timestamp or span; day_first settles 03/04. Gives {result,end?}",
	"time_recurrence":     "explain any cron line, systemd or RRULE; ics: a title",
	"time_zone_info":      "offset, next and previous clock change",
	"time_zones":          "list IANA names",

	"timer_set": "reminder. in: '20m'. every: '30m', cron or RRULE. wake starts a turn when due: put the task in description. " +
		"replace keeps the keys left out",
	"timer_get":    "",
	"timer_list":   "",
	"timer_check":  "those due",
	"timer_delete": "",

	"weather_geocode":       "coordinates; the others need no geocoding",
	"weather_current":       "omit location for the user's place",
	"weather_daily":         "forecast, up to 16 days; sunrise, sunset; fields limits the columns",
	"weather_hourly":        "forecast; fields: such as 'wind', or 'all'",
	"weather_demand_signal": "daily flags for planning",
	"weather_summary":       "headline of the days ahead",
	"weather_history":       "past days",
	"weather_air_quality":   "and pollen",

	"speech_toggle":     "voice loop",
	"speech_transcribe": "audio or video; output: a new .txt, .srt, .vtt or .json; channel: 'left', 'right', 'mix'",
	"speech_synthesize": "to a WAV file",
	"speech_say":        "aloud",
	"speech_listen":     "microphone",

	"status": "this plugin's health",
}

func hint(t *tool.Tool) string {
	if text, found := hints[t.Name]; found {
		return text
	}
	return t.Summary()
}

// shapeHints follow the definitions of the shared shapes.
var shapeHints = map[string]string{
	"Calendar": "region may be a city; market: 'NYSE'; closed/open: dates or 'from/to'; with no place, the user's default",
}
