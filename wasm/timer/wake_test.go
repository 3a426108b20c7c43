package timer_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"
)

const claim = `{"session":"session","holder":"one"}`

func TestAWakeIsClaimedOnceAndOnlyWhenDue(t *testing.T) {
	p := newProject(t)
	p.set(`"name":"tea","in":"1m","wake":true`)
	p.expect("poll", `{}`, `"sleepers":[],"next":1799226060000`)
	p.expect("claim", claim, `!"wake"`)
	p.wait(time.Hour)
	p.expect("poll", `{}`, `"sleepers":[{"session":"session","holder":"one"}]`)
	p.expect("news", `{}`, `"ring":true`)
	p.expect("claim", claim, `"prompt":"The timer \"tea\" that you set is due."`)
	p.expect("claim", claim, `!"wake"`)
	p.expect("poll", `{}`, `"sleepers":[]`)
}

func TestALeaseKeepsOthersOut(t *testing.T) {
	const other = `{"session":"session","holder":"other"}`
	p := newProject(t)
	p.set(`"name":"tea","in":"0s","wake":true`)
	p.expect("lease", other, `true`)
	p.expect("claim", claim, `!"wake"`)
	p.expect("release", claim, `{}`)
	p.wait(11 * time.Second)
	p.expect("claim", claim, `"wake"`)
	p.expect("lease", other, `false`)
	p.wait(-time.Hour)
	p.expect("lease", other, `true`)
}

func TestAWakeThatCannotRunBecomesAReminder(t *testing.T) {
	p := newProject(t)
	var screen poller
	for i := range 200 {
		p.set(fmt.Sprintf(`"name":"%d","in":"1m","wake":true`, i))
	}
	p.session = "live"
	p.set(`"name":"tea","in":"2m","wake":true`)
	p.wait(time.Hour)
	p.expect("poll", `{}`, `"session":"live"`)
	p.expect("release", claim, `{}`)
	p.expect("summary", `{}`, `"due":201`)
	p.expect("poll", `{}`, `"sleepers":[{"session":"live"}]`)
	screen.poll(p)

	var claimed struct{ Wake struct{ Version int64 } }
	_ = json.Unmarshal([]byte(p.call("claim", `{"session":"live","holder":"one"}`)), &claimed)
	p.call("release", `{"session":"live","holder":"one","version":%d}`, claimed.Wake.Version)
	p.expect("get", `{"name":"tea"}`, `!"wake"`, `!"acknowledged"`)
	if got := screen.poll(p); !slices.Equal(got, []string{"tea"}) {
		t.Errorf("the poll announced %v", got)
	}
}

func TestARepeatingWake(t *testing.T) {
	p := newProject(t)
	p.expect("set", `{"name":"ci","every":"1m","wake":true}`, `"until":"2027-01-07T10:00:00+01:00"`, `"assumed":["until: 24 hours`)
	p.expectAsked(`start a turn in 1 minute, and then every 1 minute until Thu 7 Jan 10:00 (in 1 day), for the timer "ci"`)

	p.wait(10*time.Minute + 59*time.Second)
	p.expect("news", `{}`, `"ring":false`)
	p.expect("claim", claim, `It repeats every 1 minute until Thu 7 Jan 10:00 (in 23 hours, 49 minutes); delete it to stop sooner.`)
	p.wait(59 * time.Second)
	p.expect("claim", claim, `!"wake"`)
	p.wait(time.Second)
	p.expect("claim", claim, `"wake"`)

	p.now = time.Date(2027, 1, 7, 9, 0, 1, 0, time.UTC)
	p.expect("claim", claim, `This is the last time`)
	p.expect("get", `{"name":"ci"}`, `"acknowledged":true`, `!"next"`)
	p.expect("set", `{"name":"ci","until":"1h","replace":true}`, `"remaining_seconds":59`, `"wake":true`)
	p.expectAsked("start a turn in 59 seconds, and then every 1 minute")
	p.wait(2 * time.Hour)
	p.expect("set", `{"name":"ci","every":"5m","replace":true}`, `"until":"2027-01-08T12:00:01+01:00"`, `"wake":true`)

	p.wait(48 * time.Hour) // OpenCode was closed
	p.expect("claim", claim, `!"wake"`)
	p.expect("summary", `{}`, `"due":1`)
	p.expect("poll", `{}`, `"sleepers":[]`)
}

func TestADamagedWakeHoldsUpNoOther(t *testing.T) {
	p := newProject(t)
	p.set(`"name":"bad","in":"1m","wake":true`)
	p.set(`"name":"good","in":"2m","wake":true`)
	p.exec(`UPDATE timers SET tags = '[1' WHERE name = 'bad'`)
	p.wait(time.Hour)
	p.expect("claim", claim, `!"wake"`)
	p.expect("claim", claim, `"name":"good"`)
}
