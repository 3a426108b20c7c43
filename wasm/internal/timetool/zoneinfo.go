package timetool

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

var _ = define(tool.Spec{
	Name: "time_zone_info",
	Description: "A zone's offset and daylight saving now or at a time, with its next and previous clock change.\n" +
		"timezone defaults to the user's. A transition is null where the offset never changes again, or never has.",
}, describeZone)

type zoneInfoInput struct {
	Timezone string `json:"timezone,omitempty" arg:"true"`
	At       string `json:"at,omitempty" also:"number"`
}

type zoneInfoOutput struct {
	Current            moment      `json:"current"`
	NextTransition     *transition `json:"next_transition"`
	PreviousTransition *transition `json:"previous_transition"`
	tool.Assumptions
}

type transition struct {
	UTC          string `json:"transition_utc"`
	Local        string `json:"transition_local" doc:"as the clocks show it after the change"`
	Weekday      string `json:"weekday"`
	OffsetBefore string `json:"offset_before"`
	OffsetAfter  string `json:"offset_after"`
}

func describeZone(call *tool.Call, in zoneInfoInput) (out zoneInfoOutput, err error) {
	how, err := readingIn(call, in.Timezone)
	if err != nil {
		return out, err
	}
	when, err := readStart(call, "at", in.At, how)
	if err != nil {
		return out, err
	}
	t, err := when.In(how.Zone)
	if err != nil {
		return out, fault.At("at", err)
	}
	out.Current = momentOf(t)
	out.NextTransition = transitionAt(zone.NextTransition(t))
	out.PreviousTransition = transitionAt(zone.PreviousTransition(t))
	return out, nil
}

func transitionAt(t time.Time, found bool) *transition {
	if !found || datetime.Check(t) != nil {
		return nil
	}
	_, before := t.Add(-time.Second).Zone()
	_, after := t.Zone()
	return &transition{datetime.FormatUTC(t), datetime.Format(t), t.Weekday().String(), zone.FormatOffset(before), zone.FormatOffset(after)}
}
