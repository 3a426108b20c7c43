package timer

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// dayGroups gives cron's field for the words that mean several days of the week.
var dayGroups = map[string]string{"day": "0-6", "daily": "0-6", "weekday": "1-5", "weekend": "0,6"}

// cronFromWords turns days of the week and a time, such as "Mon and Thu at 5pm", into a cron expression.
func cronFromWords(call *tool.Call, text string) (cron string, ok bool) {
	var days []string
	words := strings.Fields(strings.ReplaceAll(text, ",", " "))
	for ; len(words) > 0; words = words[1:] {
		word := strings.ToLower(words[0])
		singular := strings.TrimSuffix(word, "s")
		weekday, isWeekday := datetime.WeekdayNamed(singular)
		if group, isGroup := dayGroups[singular]; isGroup {
			days = append(days, group)
		} else if isWeekday {
			days = append(days, strconv.Itoa(int(weekday)))
		} else if word != "every" && word != "and" {
			break
		}
	}
	if len(days) == 0 {
		return "", false
	}
	if len(words) == 0 {
		call.Assume("every: at 09:00")
		return "0 9 * * " + strings.Join(days, ","), true
	}

	// Behind a date of its own, the rest can be read only as a time of day.
	const someDay = "2001-01-01 "
	at, err := call.Trial().ReadPoint("every", someDay+strings.Join(words, " "), tool.Reading{Zone: time.UTC, Strict: true})
	if err != nil || !at.Start.HasTime || at.Start.Date.Year() != 2001 {
		return "", false
	}
	if at.Zoned {
		cron = "CRON_TZ=" + at.Location.String() + " "
	}
	return cron + fmt.Sprintf("%d %d * * %s", at.Start.Time.Minute(), at.Start.Time.Hour(), strings.Join(days, ",")), true
}
