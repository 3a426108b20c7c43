package recur

import (
	"strings"
	"testing"
	"time"
)

func TestPastedSchedules(t *testing.T) {
	for text, want := range map[string]string{
		"17 *\t* * *\troot\tcd / && run-parts /etc/cron.hourly": "cron: At minute 17 of every hour",
		"0 4 * * * cpufreq-set -g powersave":                    "cron: At 04:00 every day",
		"0 4 * * * w":                                           `cron: At 04:00 every day "w" is taken`,
		"0 4 * * * Asia/Tokyo":                                  "cron: At 04:00 every day (Asia/Tokyo)",
		"“0 4 * * 1–5”":                                         "cron: At 04:00 every Monday to Friday",
		"# nightly\r\nMAILTO=\"\"\r\nCRON_TZ=Asia/Tokyo\r\n@daily me x\r\n":                         "cron: At 00:00 every day (Asia/Tokyo)",
		"CRON_TZ=Asia/Tokyo\n0 4 * * * /bin/x":                                                      "cron: At 04:00 every day (Asia/Tokyo) cronie follows",
		"TZ=Asia/Tokyo\n0 4 * * * /bin/x":                                                           "cron: At 04:00 every day TZ in a crontab",
		"TZ=Asia/Tokyo 0 4 * * * /bin/x":                                                            "cron: At 04:00 every day (Asia/Tokyo)",
		"*/90 * * * *":                                                                              "cron: Every hour, on the hour A step does not",
		`{"path": "/api/sync", "schedule": "0 4 * * *"}`:                                            "cron: At 04:00 every day",
		"cron.schedule('0 4 * * *', () => {}, { timezone: 'UTC' })":                                 "cron: At 04:00 every day (UTC)",
		"on:\n  schedule:\n    - cron: 0 4 * * * # nightly\n  push:":                                "github: At 04:00 every day (UTC) GitHub Actions runs in UTC",
		"- cron: '0,2 4 * * *'\n  timezone: Asia/Tokyo":                                             "github: At 04:00 and 04:02 every day (Asia/Tokyo) GitHub Actions runs a workflow at most",
		"```yaml\nspec:\n  timeZone: \"Asia/Tokyo\"\n  schedule: \"@weekly\"\n```":                  "kubernetes: At 00:00 every Sunday (Asia/Tokyo)",
		`schedule: "CRON_TZ=UTC 0 4 * * *"`:                                                         "kubernetes: At 04:00 every day (UTC)",
		`schedule: "0 4 * * 7"`:                                                                     "cron: At 04:00 every Sunday Kubernetes would refuse",
		`@Scheduled(cron = "0 0 4 ? * 2", zone = "Asia/Tokyo")`:                                     "spring: At 04:00 every Tuesday (Asia/Tokyo)",
		"cron: 0 0 4 ? * 2":                                                                         "quartz: At 04:00 every Monday",
		"0 4 ? * 2 *":                                                                               "eventbridge: At 04:00 every Monday (UTC) EventBridge runs",
		`schedule_expression = "cron(0 4 ? * 6#2 2028)"`:                                            "eventbridge: At 04:00 on the 2nd Friday of the month in 2028 (UTC) EventBridge runs",
		"at(2027-06-01T04:00:00)\nScheduleExpressionTimezone: Asia/Tokyo":                           "eventbridge: At 04:00 on the 1st of June in 2027 (Asia/Tokyo)",
		"- schedule: rate(2 hours)":                                                                 "eventbridge: Every 2 hours The interval",
		`aws --schedule-expression "cron(0 4 * * ? *)" --schedule-expression-timezone "Asia/Tokyo"`: "eventbridge: At 04:00 every day (Asia/Tokyo)",
		`cronSchedule("0 0 4 * * ?").inTimeZone(TimeZone.getTimeZone("Asia/Tokyo"))`:                "quartz: At 04:00 every day (Asia/Tokyo)",
		"SYNC_CRON=0 4 * * *\nSYNC_TIMEZONE=+05:30 # India":                                         "cron: At 04:00 every day (+05:30)",
		`CRON_TZ="Asia/Tokyo" 0 4 * * *`:                                                            "cron: At 04:00 every day (Asia/Tokyo)",
		`CRON_TZ=Asia/Tokyo\n0 4 * * *`:                                                             "cron: At 04:00 every day (Asia/Tokyo)",
		"0 4 * * * mon-agent --check":                                                               "cron: At 04:00 every day",
		"- cron: >-\n    0 4 * * *":                                                                 "github: At 04:00 every day (UTC) GitHub Actions runs in UTC",
		"@every 1h30m":                                                                              "robfig: Every 90 minutes The interval",
		"triggers { cron('0 4 13 * 5') }":                                                           "jenkins: At 04:00 on the 13th of the month if it is a Friday",
		"[Timer]\nOnCalendar=\nOnCalendar=Sat 4:00\nRandomizedDelaySec=1h":                          "systemd: At 04:00 every Saturday RandomizedDelaySec",
		`echo "OnCalendar=daily UTC" >> backup.timer`:                                               "systemd: At 00:00 every day (UTC)",

		`gcloud --schedule="0 4 * * *" --time-zone="Asia/Tokyo"`:       "cron: At 04:00 every day (Asia/Tokyo)",
		`gcloud --timezone Asia/Tokyo --schedule "0 4 * * *"`:          "cron: At 04:00 every day (Asia/Tokyo)",
		`gcloud --zone=us-east1-b --schedule="0 4 * * *"`:              "cron: At 04:00 every day",
		`kubectl create cronjob x --image=y --schedule="0 4 * * *"`:    "cron: At 04:00 every day",
		"systemd-run --on-calendar=daily --unit=x":                     "systemd: At 00:00 every day",
		"- cron: '0 4 * * *'\nenv:\n  TZ: Asia/Tokyo":                  "github: At 04:00 every day (UTC) TZ in a workflow",
		"- cron: '0 4 * * *'\n  timezone: UTC\nenv:\n  TZ: Asia/Tokyo": "github: At 04:00 every day (UTC)",
		"schedule: 0 4 * * *\nnodeSelector:\n  zone: us-east-1a":       "kubernetes: At 04:00 every day",
		"schedule: 0 4 * * *\ncommand: report --timezone Asia/Tokyo":   "kubernetes: At 04:00 every day",
		`gcloud --zone us-east1-b --schedule "0 4 * * *"`:              "cron: At 04:00 every day",
		"# 0 4 * * * /bin/x":                              "cron: At 04:00 every day",
		"<cron-expression>0 0 4 * * ?</cron-expression>":  "quartz: At 04:00 every day",
		`@Scheduled(cron = "${report.cron:0 0 4 * * *}")`: "spring: At 04:00 every day",
		"SCHEDULE = 'USING CRON 0 4 * * * Asia/Tokyo'":    "cron: At 04:00 every day (Asia/Tokyo)",
	} {
		rule, err := Parse(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		// want has the whole description, and the start of any note.
		described := string(rule.Dialect()) + ": " + rule.Describe(Query{})
		note, found := strings.CutPrefix(want, described)
		if notes := strings.Join(rule.Notes(), " "); !found || !strings.HasPrefix(notes, strings.TrimSpace(note)) || note == "" && notes != "" {
			t.Errorf("%q:\n got %s %s\nwant %s", text, described, notes, want)
		}
	}
}

func TestDescriptions(t *testing.T) {
	for text, want := range map[string]string{
		"* * * * *":            "Every minute",
		"*/7 * * * *":          "At minutes 0, 7, 14 and so on to 56 of every hour",
		"5-55/10 * * 6-8 *":    "Every 10 minutes from minute 5, in June to August",
		"*/30 9-11,14 * * 6,0": "Every 30 minutes from 09:00 to 11:30 and from 14:00 to 14:30, on Saturday and Sunday",
		"09,39 * * * *":        "At minutes 9 and 39 of every hour",
		"0 0 */2 * *":          "At 00:00 on the 1st, 3rd, 5th and so on to the 31st of the month",
		"0 */2 * * *":          "Every 2 hours from 00:00 to 22:00",
		"*/10 * * * * *":       "Every 10 seconds",
		"5,6 1-3 * * * *":      "At seconds 5 and 6 of minutes 1 to 3 of every hour",
		"0 0 13 1 FRI":         "At 00:00 on the 13th of January, and also every Friday in January",
		"0 0 1-31 * FRI":       "At 00:00 every day",
		"0 0 9 L-2,LW * ?":     "At 09:00 on the 3rd-last day and the last weekday of the month",
		"0 0 9 15W * ?":        "At 09:00 on the weekday nearest the 15th of the month",
		"Mon *-05~07/1":        "At 00:00 on the last 7 days of May if it is a Monday",

		"FREQ=WEEKLY": "At 09:15 every Wednesday",
		"FREQ=YEARLY": "At 09:15 on the 6th of January",
		"FREQ=DAILY;INTERVAL=3;UNTIL=20270630T120000Z":              "At 09:15 every 3 days, until 2027-06-30 12:00 UTC",
		"FREQ=WEEKLY;INTERVAL=2;BYDAY=SU,TH;WKST=SU;COUNT=9":        "At 09:15 on Thursday and Sunday, every 2 weeks (weeks begin on Sunday), 9 times",
		"FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1":             "At 09:15 on the last weekday of the month",
		"FREQ=MONTHLY;BYDAY=SA,SU;BYSETPOS=1":                       "At 09:15 every Saturday and Sunday, but only the 1st of these in each month",
		"FREQ=YEARLY;BYDAY=20MO":                                    "At 09:15 on the 20th Monday of the year",
		"FREQ=YEARLY;BYWEEKNO=-1":                                   "At 09:15 every Wednesday in the last week of the year",
		"FREQ=HOURLY;INTERVAL=5;BYDAY=MO":                           "Every 5 hours at minute 15, on Monday",
		"DTSTART:20270104T080000Z RRULE:FREQ=DAILY EXDATE:20270105": "At 08:00 every day, from 2027-01-04, except on 2027-01-05 (UTC)",
	} {
		rule, err := Parse(text)
		if err != nil {
			t.Fatal(text, err)
		}
		if got := rule.Describe(query(t, "", "2027-01-06T09:15", "", 0)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestARuleWithNoStartIsDescribedWithNoTime(t *testing.T) {
	for text, want := range map[string]string{
		"FREQ=DAILY":             "Every day",
		"FREQ=MONTHLY;BYDAY=2TU": "On the 2nd Tuesday of the month",
		"FREQ=DAILY;BYHOUR=9":    "At 09:00 every day",
	} {
		rule, err := Parse(text)
		if err != nil {
			t.Fatal(text, err)
		}
		if got := rule.Describe(Query{Now: time.Date(2027, 1, 6, 14, 58, 29, 0, time.UTC)}); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestSeriesUsesOnlyPortableRules(t *testing.T) {
	for text, want := range map[string]string{
		"0 9 * * *":                            "FREQ=DAILY",
		"Mon,Fri 09:00":                        "FREQ=WEEKLY;BYDAY=MO,FR;WKST=SU",
		"0 9 L */3 *":                          "FREQ=MONTHLY;INTERVAL=3;BYMONTHDAY=-1",
		"0 0 9 ? 11 THU#4":                     "FREQ=YEARLY;BYMONTH=11;BYDAY=4TH",
		"FREQ=MONTHLY;INTERVAL=2":              "FREQ=MONTHLY;INTERVAL=2;BYMONTHDAY=6",
		"FREQ=MONTHLY;BYDAY=SA,SU;BYSETPOS=-1": "FREQ=MONTHLY;BYDAY=SU,SA;BYSETPOS=-1",
		"0 9 31 * *":                           "", "0 9 1,15 * *": "", "0 9,17 * * *": "", "0 9 13 * FRI": "", "FREQ=HOURLY": "", "@every 24h": "",
		"FREQ=WEEKLY RDATE:20270107": "",
	} {
		rule, err := Parse(text)
		if err != nil {
			t.Fatal(text, err)
		}
		q := query(t, "", "2027-01-06T09:15", "", 0)
		listed, _, _ := rule.List(q)
		if got := rule.Series(q, listed); got.RRULE != want || len(got.Excluded) > 0 {
			t.Errorf("%s: got %+v, want %s", text, got, want)
		}
	}
}

func TestSchedulersDisagreeOnlyInTheHoursThatChange(t *testing.T) {
	for text, want := range map[string]string{
		"30 2 * * *":  "not run on Sunday 2027-03-14T03:00",
		"30 1 * * *":  "run on Sunday 2027-11-07T01:30:00-05:00",
		"0 0,3 * * *": "",
	} {
		rule, err := Parse(text)
		if err != nil {
			t.Fatal(text, err)
		}
		q := query(t, "America/New_York", "2027-01-06T09:15", "", 700)
		listed, complete, _ := rule.List(q)
		if got := strings.Join(rule.Disagreements(q, listed, complete), " "); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
