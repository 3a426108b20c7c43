package timer_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
)

// occurrences dismisses a timer whenever it is due, and lists its deadlines in local time.
func (p *project) occurrences(keys string, count int) string {
	var found []string
	output := p.call("set", `{"name":"tea",%s}`, keys)
	for range count {
		var t timer.Timer
		if err := json.Unmarshal([]byte(output), &t); err != nil {
			return output
		}
		if t.Acknowledged {
			return strings.Join(append(found, "end"), " ")
		}
		p.now, _ = time.Parse(time.RFC3339, t.Deadline)
		found, output = append(found, t.Deadline[5:16]), p.call("dismiss", `{"name":"tea"}`)
	}
	return strings.Join(found, " ")
}

func TestOccurrences(t *testing.T) {
	for _, test := range [][2]string{
		{`"every":"30m"`, "01-06T10:30 01-06T11:00 01-06T11:30"},
		{`"every":"Every hour"`, "01-06T11:00 01-06T12:00 01-06T13:00"},
		{`"every":"daily","deadline":"2027-03-27 09:00"`, "03-27T09:00 03-28T09:00 03-29T09:00"},
		{`"every":"24h","deadline":"2027-03-27 09:00"`, "03-27T09:00 03-28T10:00 03-29T10:00"},
		{`"every":"month","deadline":"2027-01-31 09:00"`, "01-31T09:00 02-28T09:00 03-31T09:00"},
		{`"every":"1h","in":"5m"`, "01-06T10:05 01-06T11:05 01-06T12:05"},
		{`"every":"1h","until":"2h"`, "01-06T11:00 01-06T12:00 end"},
		{`"every":"1h","until":"noon"`, "01-06T11:00 01-06T12:00 end"},
		{`"every":"@daily","until":"Friday"`, "01-07T00:00 01-08T00:00 end"},
		{`"every":"0 9 * * 1-5"`, "01-07T09:00 01-08T09:00 01-11T09:00"},
		{`"every":"Mon..Fri 09:00"`, "01-07T09:00 01-08T09:00 01-11T09:00"},
		{`"every":"0 9 * * 1-5 cpufreq-info"`, "01-07T09:00 01-08T09:00 01-11T09:00"},
		{`"every":"@every 24h","deadline":"2027-01-07T09:00"`, "01-07T09:00 01-08T09:00 01-09T09:00"},
		{`"every":"0 9 * * 1-5","timezone":"New York"`, "01-06T09:00 01-07T09:00 01-08T09:00"},
		{`"every":"30 2 * * *","deadline":"2027-03-27 02:30"`, "03-27T02:30 03-28T03:00 03-29T02:30"},
		{`"every":"every weekday at 9:30"`, "01-07T09:30 01-08T09:30 01-11T09:30"},
		{`"every":"Mondays and Thu, 5pm"`, "01-07T17:00 01-11T17:00 01-14T17:00"},
		{`"every":"daily at noon PT"`, "01-06T12:00 01-07T12:00 01-08T12:00"},
		{`"every":"Friday"`, "01-08T09:00 01-15T09:00 01-22T09:00"},
		{`"every":"Friday in 5 minutes"`, "is not a duration"},
		{`"every":"day tomorrow 9am"`, "is not a duration"},
		{`"every":"FREQ=WEEKLY;INTERVAL=2;BYDAY=FR;BYHOUR=17"`, "01-08T17:00 01-22T17:00 02-05T17:00"},
		{`"every":"RRULE:FREQ=HOURLY;COUNT=2"`, "01-06T11:00 01-06T12:00 end"},
		{`"every":"DTSTART;TZID=Asia/Tokyo:20200101T080000\nRRULE:FREQ=MONTHLY"`, "02-01T08:00 03-01T08:00 04-01T08:00"},
		{`"every":"FREQ=DAILY;UNTIL=20200101"`, "every: has no occurrence after"},
		{`"every":"0 0 30 2 *"`, "every: "},
		{`"every":"now and then"`, "is not a duration, a cron expression or an RRULE"},
		{`"every":"61 * * * *"`, "61"},
		{`"every":"0s"`, "every: must be a second or more"},
		{`"every":"-1h"`, "every: must be a second or more"},
		{`"every":"1h","until":"30m"`, "until: the timer would end at 2027-01-06T10:30:00+01:00"},
		{`"every":"59s","wake":true`, "at least a minute apart"},
		{`"every":"FREQ=MINUTELY;BYSECOND=0,30","wake":true`, "at least a minute apart"},
		{`"every":"10h","wake":true`, "01-06T20:00 01-07T06:00 end"},
		{`"every":"1 week","wake":true`, "give a later until"},
		{`"every":"1 week","wake":true,"until":"January 20"`, "01-13T10:00 01-20T10:00 end"},
	} {
		if got := newProject(t).occurrences(test[0], 3); !strings.Contains(got, test[1]) {
			t.Errorf("%s\n got %s\nwant %s", test[0], got, test[1])
		}
	}
}

func TestMissedOccurrencesCollapseIntoOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, every := range []string{"15m", "*/15 * * * *", "FREQ=MINUTELY;INTERVAL=15"} {
		p := newProject(t)
		p.set(`"name":"tea","every":"` + every + `"`)
		for range 20 {
			p.wait(15*time.Minute + time.Duration(random.Int64N(1e9))*time.Millisecond)
			next := p.now.Truncate(15 * time.Minute).Add(15 * time.Minute)
			p.expect("check", `{}`, `"total":1`)
			p.expect("dismiss", `{"name":"tea"}`, `"status":"pending"`, `"deadline_utc":"`+next.Format(time.RFC3339))
		}
	}
}

func TestAnIgnoredReminderIsAnnouncedAtEachOccurrence(t *testing.T) {
	p := newProject(t)
	var screen poller
	p.set(`"name":"tea","every":"1h"`)
	for _, step := range []struct {
		wait time.Duration
		want int
	}{{time.Hour, 1}, {time.Minute, 0}, {time.Hour, 1}, {50 * time.Hour, 1}, {time.Minute, 0}} {
		p.wait(step.wait)
		if got := screen.poll(p); len(got) != step.want {
			t.Errorf("at %v the poll announced %v", p.now, got)
		}
	}
	p.expect("get", `{"name":"tea"}`, `"deadline":"2027-01-06T11:00:00+01:00"`, `"next":"2027-01-08T15:00:00+01:00"`)
}

func TestASnoozeMovesOneOccurrence(t *testing.T) {
	p := newProject(t)
	p.set(`"name":"tea","every":"1h"`)
	p.wait(time.Hour)
	p.expect("set", `{"name":"tea","in":"5m","replace":true}`, `"deadline":"2027-01-06T11:05`, `"next":"2027-01-06T12:00`)
	p.expect("snooze", `{"name":"tea","for":"1h"}`, `"deadline":"2027-01-06T12:05`, `"next":"2027-01-06T13:00`)
}

func FuzzEvery(f *testing.F) {
	for _, seed := range []string{"5m", "1.5s", "every day", "0 9 * * 1-5", "FREQ=DAILY;COUNT=3", "DTSTART:20200101T000000 RRULE:FREQ=YEARLY"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, every string) {
		p := newProject(t)
		text, _ := json.Marshal(every)
		var set timer.Timer
		output := p.call("set", `{"name":"tea","every":%s}`, text)
		if json.Unmarshal([]byte(output), &set) != nil {
			if strings.HasPrefix(output, "INTERNAL") {
				t.Fatal(output)
			}
			return
		}
		deadline, _ := time.Parse(time.RFC3339, set.Deadline)
		next, err := time.Parse(time.RFC3339, set.Next)
		if !deadline.After(p.now) || err == nil && !next.After(deadline) {
			t.Fatal(output)
		}
	})
}
