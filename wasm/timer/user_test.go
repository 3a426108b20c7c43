package timer_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
)

func TestTheTimerCommand(t *testing.T) {
	for _, test := range [][3]string{
		{"20m check the deploy", "check the deploy", "06T10:20"},
		{"20 tea", "tea", "06T10:20"},
		{"1h 30m  stand up", "stand up", "06T11:30"},
		{"in 20 minutes to check PR 12", "check PR 12", "06T10:20"},
		{"half an hour: eggs", "eggs", "06T10:30"},
		{"5pm go home", "go home", "06T17:00"},
		{"tomorrow at 9 standup", "standup", "07T09:00"},
		{"17:30 call Sam", "call Sam", "06T17:30"},
		{"tea in 5m", "tea", "06T10:05"},
		{"tea for 5 minutes", "tea", "06T10:05"},
		{"call Sam at 3pm", "call Sam", "06T15:00"},
		{"every 30m stretch", "stretch", "06T10:30"},
		{"every day at 9am standup", "standup", "07T09:00"},
		{"standup every weekday at 9:30", "standup", "07T09:30"},
		{"25m", "25m", "06T10:25"},
		{"5m 2 eggs", "2 eggs", "06T10:05"},
		{"10m second coat", "second coat", "06T10:10"},
		{"20m Monday report", "Monday report", "06T10:20"},
		{"march on in 5m", "march on", "06T10:05"},
	} {
		newProject(t).expect("command", `{"text":"`+test[0]+`"}`, `{"name":"`+test[1]+`","deadline":"2027-01-`+test[2])
	}
	p := newProject(t)
	p.expect("command", `{"text":"stopwatch focus"}`, `"name":"focus"`, `"stopwatch":true`)
	p.expect("command", `{"text":"look at issue 1234567890"}`, "has no time at its start or end")
	p.expect("command", `{"text":"5m `+strings.Repeat("é", 200)+`"}`, `"description":"`+strings.Repeat("é", 200))
}

func TestTheUserNeverCreatesOrRewordsAWake(t *testing.T) {
	p := newProject(t)
	p.set(`"name":"tea","in":"1h","description":"old","wake":true`)
	p.expect("command", `{"text":"5m tea"}`, `"name":"tea 2"`, `!"wake"`)
	p.expect("command", `{"text":"5m tea"}`, `"name":"tea 3"`)
	p.expect("dismiss", `{"name":"tea"}`, "is not due")
	p.expect("snooze", `{"name":"tea","for":"-5m"}`, "must not be negative")
	p.expect("snooze", `{"name":"tea","for":"5"}`, `"remaining_seconds":3900`, `"description":"old"`, `"wake":true`)
	p.expectAsked("utilities_timer_set", "utilities_timer_wake")

	p.wait(2 * time.Hour)
	p.expect("command", `{"text":"5m tea"}`, `"name":"tea 2"`, `"pending"`)
	p.expect("claim", claim, `"wake"`)
	p.expect("overview", `{}`, `"total":3,"count":3`, `"timers":[{"name":"tea 3"`)
	p.expect("snooze", `{"name":"tea","for":"5m"}`, `"remaining_seconds":300`, `!"wake"`, `!"acknowledged"`)
}

func FuzzCommand(f *testing.F) {
	for _, seed := range []string{"20m tea", "tea at 5pm", "every 1h x", "for", "stopwatch"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		quoted, _ := json.Marshal(text)
		output := newProject(t).call("command", `{"text":%s}`, quoted)
		var set timer.Timer
		err := json.Unmarshal([]byte(output), &set)
		if strings.HasPrefix(output, "INTERNAL") || err == nil && (set.Name == "" || set.Overdue || set.Wake) {
			t.Fatal(output)
		}
	})
}
