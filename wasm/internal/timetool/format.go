package timetool

import (
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var _ = define(tool.Spec{
	Name: "time_format",
	Description: "Write a date-time or Unix time in another format.\n" +
		"input defaults to now. A strftime pattern such as %A %-d %B %Y gives English names. " +
		"Without timezone, a date-time keeps its own offset.",
}, formatTime)

type formatInput struct {
	Input        string `json:"input,omitempty" arg:"true" also:"number"`
	Timezone     string `json:"timezone,omitempty"`
	OutputFormat string `json:"output_format" max:"1000" trim:"false" doc:"iso8601, rfc3339, rfc2822, epoch, epoch_ms, http, relative or a strftime pattern"`
}

type formatOutput struct {
	Formatted string `json:"formatted"`
	Weekday   string `json:"weekday"`
	Timezone  string `json:"timezone"`
	tool.Assumptions
}

func formatTime(call *tool.Call, in formatInput) (out formatOutput, err error) {
	how, err := readingIn(call, in.Timezone)
	if err != nil {
		return out, err
	}
	when, err := call.ReadPoint("input", in.Input, how)
	if err != nil {
		return out, err
	}
	t, err := call.TimeOf("input", when, how.Zone)
	if err != nil {
		return out, err
	}
	switch strings.ToLower(strings.TrimSpace(in.OutputFormat)) {
	case "iso8601", "rfc3339":
		out.Formatted = datetime.Format(t)
	case "rfc2822":
		if _, offset := t.Zone(); offset%60 != 0 { // the format has no room for those seconds
			t = t.UTC()
		}
		out.Formatted = t.Format(time.RFC1123Z)
	case "http":
		t = t.UTC()
		out.Formatted = t.Format("Mon, 02 Jan 2006 15:04:05 GMT")
	case "epoch":
		out.Formatted = strconv.FormatInt(t.Unix(), 10)
	case "epoch_ms":
		out.Formatted = strconv.FormatInt(t.UnixMilli(), 10)
	case "relative":
		out.Formatted = relativeTo(call.Now.In(t.Location()), t, !when.Start.HasTime)
	default:
		out.Formatted, err = strftime.Format(in.OutputFormat, t), checkPattern(in.OutputFormat)
	}
	out.Weekday, out.Timezone = t.Weekday().String(), t.Location().String()
	return out, fault.At("output_format", err)
}

func relativeTo(now, t time.Time, inDays bool) string {
	if !inDays {
		return datetime.Between(now.Truncate(time.Second), t.Truncate(time.Second)).Relative()
	}
	today, date := datetime.DateOf(now), datetime.DateOf(t)
	if date == today {
		return "today"
	}
	return datetime.Between(today.UTC(), date.UTC()).Relative()
}

// checkPattern refuses what strftime would copy through as if it had been formatted.
func checkPattern(pattern string) error {
	_, rest, found := strings.Cut(pattern, "%")
	if !found {
		return fault.Invalid("%s is neither a format's name nor a strftime pattern", fault.Quote(pattern)).
			Next("use iso8601, rfc3339, rfc2822, epoch, epoch_ms, http, relative, or a pattern such as %%Y-%%m-%%d")
	}
	for found {
		flags := len(rest) - len(strings.TrimLeft(rest, "-:EO"))
		end := min(flags+1, len(rest))
		if directive := "%" + rest[:end]; strings.HasPrefix(strftime.Format(directive, time.Time{}), "%") && directive != "%%" {
			return fault.Invalid("%s is not a strftime directive", fault.Quote(directive)).
				Next("use ones such as %%Y, %%m, %%-d, %%H, %%M, %%S, %%L and %%:z, or %%%% for a percent sign")
		}
		_, rest, found = strings.Cut(rest[end:], "%")
	}
	return nil
}
