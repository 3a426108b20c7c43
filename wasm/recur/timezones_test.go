package recur_test

import (
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/recur"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// centralEurope is a VTIMEZONE as Outlook writes one, with NAME for its TZID.
const centralEurope = `BEGIN:VTIMEZONE
TZID:NAME
BEGIN:STANDARD
DTSTART:16011028T030000
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10
TZOFFSETFROM:+0200
TZOFFSETTO:+0100
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010325T020000
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3
TZOFFSETFROM:+0100
TZOFFSETTO:+0200
END:DAYLIGHT
END:VTIMEZONE
`

func parseInZone(tzid, definition string) (*recur.Rule, error) {
	return recur.Parse("DTSTART;TZID=" + tzid + ":20270322T090000\nRRULE:FREQ=WEEKLY\n" + strings.ReplaceAll(definition, "NAME", tzid))
}

func TestDefinedZoneChangesWhenTheRealOneDoes(t *testing.T) {
	rule, err := parseInZone("Customized Time Zone", centralEurope)
	if err != nil {
		t.Fatal(err)
	}
	berlin, _ := zone.Load("Europe/Berlin")
	for at := time.Date(1997, 1, 1, 0, 0, 0, 0, berlin); at.Year() < 2200; {
		at, _ = zone.NextTransition(at)
		for _, instant := range []time.Time{at.Add(-time.Second), at} {
			if got, want := instant.In(rule.Zone()).Format(time.RFC3339), instant.Format(time.RFC3339); got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	}
}

func TestWhichZoneATZIDMeans(t *testing.T) {
	for _, c := range []struct{ tzid, definition, want string }{
		{"America/Chicago", centralEurope, "-05:00"},
		{"Tokyo Standard Time", centralEurope, "+09:00"},
		{"/mozilla.org/20070129_1/Asia/Tokyo", centralEurope, "+09:00"},
		{"Eastern", centralEurope, "+02:00"},
		{"Eastern", "", "-04:00"},
		{"(UTC+01:00) Amsterdam, Berlin", "", "+02:00"},
		{"Ours", strings.ReplaceAll(centralEurope, "RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3", "RDATE:20270328T020000"), "+02:00"},
	} {
		rule, err := parseInZone(c.tzid, c.definition)
		if err != nil {
			t.Fatal(err)
		}
		times, _, err := rule.List(recur.Query{Count: 2})
		if err != nil || times[1].Format(time.RFC3339) != "2027-03-29T09:00:00"+c.want {
			t.Errorf("%s: got %v, %v, want 09:00%s", c.tzid, times, err, c.want)
		}
	}
}

func TestUnreadableZonesAreRefused(t *testing.T) {
	for _, change := range [][2]string{{"+0100", "one"}, {"YEARLY;BYDAY=-1SU", "SECONDLY"}, {"YEARLY;BYDAY=-1SU", "DAILY"}} {
		_, err := parseInZone("Ours", strings.ReplaceAll(centralEurope, change[0], change[1]))
		if err == nil || !strings.Contains(err.Error(), `VTIMEZONE "Ours" cannot be read`) {
			t.Errorf("%s: got %v", change[1], err)
		}
	}
}
