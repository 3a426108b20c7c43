package datetime_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

var now = time.Date(2027, time.January, 6, 10, 0, 0, 0, time.UTC)

func load(t testing.TB, name string) *time.Location {
	t.Helper()
	location, err := zone.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return location
}

func read(text string, location *time.Location) (time.Time, error) {
	timestamp, err := datetime.Parse(text, now)
	if err != nil {
		return time.Time{}, err
	}
	return timestamp.In(location)
}

// forms lists, for an instant in Paris, texts that mean it there.
var forms = map[string][]string{
	"2026-03-15T14:30:00+01:00": {
		"2026-03-15T14:30", " 2026-03-15 14:30:00 ", "2026-03-15t13:30z", "2026-03-15T14:30:00.000+01:00", "20260315T143000+0100",
		"2026-03-15T08:30−05", "2026-03-15T13:30:00-00:00", "2026/3/15 2:30 PM", "2026-W11-7T14:30", "2026-074T14:30",
		"2026-03-15T22:30[Asia/Tokyo]", "2026-03-15T22:30+09:00[!Asia/Tokyo][u-ca=iso8601][x=y]", "2026-03-15T13:30Z[Asia/Tokyo]",
		"2026-03-15 13:30:00 UTC", "2026-03-15 14:30:00 +0100 CET", "2026-03-15 06:30 PST",
		"Sun, 15 Mar 2026 14:30:00 +0100", "15 mar 26 13:30 GMT", "Sun, 15 Mar 2026 05:30:00 PST", "15 Mar 2026 07:30 CST",
		"Sunday, 15-Mar-26 13:30:00 GMT", "Sun Mar 15 2026 14:30:00 GMT+0100 (Central European Standard Time)",
		"Sun Mar 15 13:30:00 UTC 2026", "Sun Mar 15 14:30:00 2026 +0100", "March 15, 2026 6:30 AM PST",
		"20260315143000", "202603151430", "260315133000Z", "2026-03-15_14-30-00", "2026-03-15 14:30:00 +0100 CET m=+0.5",
		"2026-03-15 06:30:00 MST", "15 March 2026 05:30:00 PST", "15 Mar 2026 06:30 PST", "15 Mar 2026 06:30:00 (UTC-07:00)", "1773581400 +0900",
		"1773581400", "1773581400000", "1773581400000000", "1773581400000000000", "1.7735814e+18", "@1773581400",
	},
	"2026-03-15T00:00:00+01:00":           {"2026-03-15", "20260315", "2026-03-14T24:00", "15 March 2026"},
	"2026-03-15T14:30:00.25+01:00":        {"2026-03-15T14:30:00,25", "1773581400.25", "1773581400250"},
	"2026-03-15T14:30:00.123456789+01:00": {"2026-03-15T14:30:00.1234567899", "1773581400123456789"},
	"2027-01-06T11:00:00+01:00":           {"now", "NOW"},
	"2017-01-01T00:59:59+01:00":           {"2016-12-31T23:59:60Z"},
	"1970-01-01T01:00:00+01:00":           {"0"},
	"1970-01-01T00:59:58.5+01:00":         {"-1.5"},
	"1971-01-01T01:00:00+01:00":           {"31536000"},
	"1973-03-03T10:46:40+01:00":           {"100000000000"},
	"5138-11-16T10:46:39+01:00":           {"99999999999"},
	"1900-01-01T00:00:00+00:09:21":        {"1900-01-01", "1900-01-01T00:00:00+00:09:21[Europe/Paris]"},
	"2026-10-25T02:30:00+02:00":           {"2026-10-25T02:30+02:00"},
	"2026-10-25T02:30:00+01:00":           {"2026-10-25T02:30+01:00[Europe/Paris]"},
	"9999-12-31T23:59:59+01:00":           {"9999-12-31T23:59:59"},
}

func TestForms(t *testing.T) {
	for want, texts := range forms {
		for _, text := range texts {
			if got, err := read(text, load(t, "Paris")); err != nil || datetime.Format(got) != want {
				t.Errorf("%q = %s, %v; want %s", text, datetime.Format(got), err, want)
			}
		}
	}
}

func TestRefusedForms(t *testing.T) {
	for code, texts := range map[fault.Code][]string{
		fault.InputInvalid: {
			"", "2026", "2026-03", "2026-02-30", "20260230", "2026-13-01", "2025-366", "2027-W53-1", "2026-W11-8", "03/04/2026", "20260230143000",
			"2026-03-15T", "2026-03-15T24:01", "2026-03-15T14:60", "2026-03-15T14:3", "2026-03-15T14:30+25:00", "2026-03-15T14:30 junk",
			"2026-03-15T14:30 IST", "15 Mar 2026 14:30 +0100 (junk)", "2026-03-15T14:30[Mars/Olympus]", "2026-03-15T14:30Z[u-ca=hebrew]", "2026-03-15T14:30Z[!x=y]",
			"2026-03-15T14:30[Europe/Paris", "Mon, 15 Mar 2026 14:30:00 +0100", "31 Apr 2026 10:00 GMT", "Mar 15 14:30", strings.Repeat("1", 1<<18),
		},
		datetime.Nonexistent:    {"2026-03-29T02:30", "2011-12-30T12:00[Pacific/Apia]"},
		datetime.Ambiguous:      {"2026-10-25T02:30"},
		datetime.OffsetMismatch: {"2026-07-01T12:00+01:00[Europe/Paris]", "2026-07-01 12:00:00 +0100 JST"},
		datetime.OutOfRange:     {"0000-12-31", "10000-01-01", "+012026-01-01", "0001-01-01T00:00", "9999-12-31T23:30Z", "-99999999999", "1e21"},
	} {
		for _, text := range texts {
			if got, err := read(text, load(t, "Paris")); !fault.Is(err, code) {
				t.Errorf("%.40q = %v, %v; want %s", text, got, err, code)
			}
		}
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	random, zones := rand.New(rand.NewPCG(1, 2)), zone.List(zone.Filter{})
	for range 20_000 {
		location := load(t, zones[random.IntN(len(zones))])
		day := datetime.MinDate + 2 + datetime.Date(random.IntN(int(datetime.MaxDate)-4))
		instant := day.UTC().Add(time.Duration(random.Int64N(24 * int64(time.Hour)))).In(location)
		texts := []string{datetime.Format(instant), datetime.FormatUTC(instant), datetime.Format(instant) + "[" + location.String() + "]"}
		if year := instant.Year(); 1974 < year && year < 2262 {
			texts = append(texts, strconv.FormatInt(instant.UnixNano(), 10))
		}
		for _, text := range texts {
			if got, err := read(text, location); err != nil || !got.Equal(instant) {
				t.Fatalf("%q = %v, %v", text, got, err)
			}
		}
		if date := datetime.DateOf(instant); date.String() != instant.Format(time.DateOnly) || date.Weekday() != instant.Weekday() {
			t.Fatalf("%v is on %v, a %v", instant, date, date.Weekday())
		}
	}
}

var durations = map[string][]string{
	"PT1H30M": {"PT1H30M", "pt90m", "PT1.5H", "PT1,5H", "1h30m", "1H30M", "+1h 30min", "90 minutes", "in an hour and a half", "1 hour, 30 mins",
		"an hour and a half", "1 1/2 hours", "1½ hours", "1,5 h", "1h30", "1:30:00", "1 hr. 30 min.", "for 90 more minutes", "about one and a half hours from now"},
	"-P1DT2H":           {"-P1DT2H", "−1d2h", "1 day and 2 hours ago"},
	"P3W":               {"P3W", "3 weeks", "three weeks", "3w"},
	"P1Y2M3W4DT5H6M":    {"P1Y2M3W4DT5H6M", "1y 2mo 3w 4d 5h 6m"},
	"P1Y2M3D":           {"1Y2M3D", "1y2m3d", "1y 2M 3d"},
	"P1M2D":             {"1M 2d", "1m2d"},
	"P1Y2M":             {"1Y2M", "1y 2m"},
	"P1MT5M":            {"1M 5m", "1mo 5m"},
	"P1DT30M":           {"1d 30m", "1 day and half an hour"},
	"PT1M30S":           {"1M30S", "1m30s"},
	"PT30M":             {"1/2 hour", "half an hour", "a half-hour", "30m"},
	"PT45M":             {"three quarters of an hour", "3/4 h"},
	"P3M":               {"a quarter", "1 quarter"},
	"P120D":             {"one hundred and twenty days", "ten dozen days"},
	"P2DT3H4M5S":        {"2 days, 3:04:05", "2.03:04:05"},
	"P1DT12H":           {"1.5 days", "P1.5D"},
	"P1Y6M":             {"1.5 years"},
	"PT0.25S":           {"250ms", "PT0.25S", ".25s"},
	"PT0S":              {"PT0S", "0 days", "-P0D"},
	"P1000D":            {"1,000 days"},
	"PT25M":             {"twenty-five minutes"},
	"PT87600000H":       {"87600000 hours"},
	"INPUT_INVALID":     {"", "P", "PT", "P1DT", "P1H", "PT1D", "P1D1Y", "P-1D", "90", "1:30", "1M", "2d 1M", "1M 2h", "30m 1d", "1/3 hour", "0.5 months", "1h 2h", "3 business days", "-1h ago", "soon", "1" + strings.Repeat(",000", 1<<16) + "h"},
	"TIME_OUT_OF_RANGE": {"99999999999999999999999 years"},
}

func TestDurations(t *testing.T) {
	for want, texts := range durations {
		for _, text := range texts {
			duration, err := datetime.ParseDuration(text)
			got := duration.String()
			if err != nil {
				got = string(fault.From(err).Code)
			}
			if got != want {
				t.Errorf("%q = %s, want %s", text, got, want)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range forms {
		for _, text := range texts {
			f.Add(text)
		}
	}
	paris := load(f, "Paris")
	f.Fuzz(func(t *testing.T, text string) {
		instant, err := read(text, paris)
		if err != nil {
			if fault.From(err).Code == fault.Internal {
				t.Fatal(err)
			}
		} else if again, err := read(datetime.Format(instant), paris); err != nil || !again.Equal(instant) {
			t.Errorf("%q = %v, which reads back as %v, %v", text, instant, again, err)
		}
	})
}

func FuzzParseDuration(f *testing.F) {
	for _, texts := range durations {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		duration, err := datetime.ParseDuration(text)
		if err != nil {
			if fault.From(err).Code == fault.Internal {
				t.Fatal(err)
			}
			return
		}
		moved, _, err := datetime.Add(now, duration)
		if err != nil {
			return
		}
		if again, err := datetime.ParseDuration(duration.String()); err != nil || again != duration || moved.Before(now) != duration.Negative() {
			t.Errorf("%q = %v, which leads to %v and reads back as %v, %v", text, duration, moved, again, err)
		}
	})
}
