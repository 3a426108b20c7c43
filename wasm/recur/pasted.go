package recur

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

const (
	quotes = "\"'`"
	// maxPastedWords bounds the time spent around the schedule. A whole CronJob has about a hundred keys and values.
	maxPastedWords = 600
)

// An expression is a schedule without the configuration or code that was around it.
type expression struct {
	text string
	// certain is the dialect that its surroundings prove, and likely one that they only suggest.
	certain, likely Dialect
}

// pasted holds what was found in lines of a crontab, YAML, JSON, a unit file or code.
// They are too often fragments for a parser of any one of those formats.
type pasted struct {
	expressions []expression
	// fallback is the text to read, or to report a mistake in, if nothing is plainly a schedule.
	fallback             expression
	zone, zoneKey, delay string
	// blockKey is a YAML key whose value is on the next line.
	blockKey string
	words    int
}

// plainPunctuation undoes what word processors and web pages do to a schedule.
func plainPunctuation(text string) string {
	text = strings.Map(func(r rune) rune {
		switch r {
		case '“', '”':
			return '"'
		case '‘', '’':
			return '\''
		case '–':
			return '-'
		case '\u00a0':
			return ' '
		case '\u200b', '\ufeff':
			return -1
		}
		return r
	}, text)
	// Markdown escapes a star, and a block comment the slash after one.
	return strings.ReplaceAll(strings.ReplaceAll(text, `\*`, "*"), `*\/`, "*/")
}

func readPasted(text string) *pasted {
	p := &pasted{}
	if !strings.ContainsAny(text, "\r\n") && !isSchedule(text) {
		text = strings.ReplaceAll(text, `\n`, "\n") // as a model may write a line break
	}
	if line := strings.TrimSpace(text); !strings.ContainsAny(line, "\r\n") {
		text = strings.TrimLeft(line, "#") // a lone line is meant, even if it is commented out
	}
	for line := range strings.FieldsFuncSeq(plainPunctuation(text), func(r rune) bool { return r == '\r' || r == '\n' }) {
		line = strings.TrimSpace(line)
		if !strings.HasPrefix(line, "```") || strings.Contains(line, " ") {
			p.readLine(elementText(line))
		}
	}
	if strings.Contains(text, "@Scheduled") && len(p.expressions) > 0 {
		p.expressions[0].likely = Spring
	}
	return p
}

// elementText returns what a line such as <cron>0 4 * * *</cron> holds, and any other line as it is.
func elementText(line string) string {
	_, rest, _ := strings.Cut(line, ">")
	if text, _, closed := strings.Cut(rest, "</"); closed && line[0] == '<' {
		return text
	}
	return line
}

func (p *pasted) expression() (expression, error) {
	if p.words > maxPastedWords {
		return expression{}, fault.New(fault.InputLimit, "has more than %d keys and values", maxPastedWords).Next("give only the lines of the schedule and its zone")
	}
	switch len(p.expressions) {
	case 0:
		return p.fallback, nil
	case 1:
		return p.expressions[0], nil
	}
	return expression{}, fault.Invalid("holds %d schedules", len(p.expressions)).Next("list each in a call of its own")
}

// readLine goes through a line's keys and values. A key keeps its separator, as in "cron:" and "cron(".
func (p *pasted) readLine(line string) {
	key, whole := p.blockKey, line
	p.blockKey = ""
	// A flag's value ends at the next flag. Any other key's runs on, over the flags of a command in it.
	cutValue := func(text string) (value, rest string) {
		if strings.Contains(whole, "--"+key) {
			text, rest, _ = strings.Cut(text, " --")
		}
		return text, rest
	}
	for first := true; ; first = false {
		line = strings.TrimLeftFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-{}[](),;", r) })
		if line == "" || line[0] == '#' {
			return
		}
		p.words++
		if p.words > maxPastedWords {
			return
		}
		if isSchedule(line) && (first || key != "") {
			p.take(key, line)
			return
		}
		word, rest, quoted := cutWord(line)
		separator, value := cutSeparator(rest)
		switch {
		case isZoneKey(key) && separator == "(": // as in ZoneId.of("UTC")
			line = value
		case isZoneKey(key) && (!quoted || isSchedule(strings.TrimSpace(rest))):
			value, line = cutValue(line)
			p.takeZone(key, value)
			key = ""
		case separator != "" && (startsWithLetter(word) || strings.HasPrefix(word, "@")):
			key, line = word+separator, value
			if quoted {
				key = word // JSON's keys are too common to suggest a scheduler
			}
		case quoted:
			p.take(key, word)
			key, line = "", rest
		case key == "" && isZoneKey(word) && strings.Contains(whole, "--"+word):
			key, line = word, rest
		case key != "" && !strings.HasSuffix(key, "("):
			value, _, _ = strings.Cut(line, " #")
			if strings.Trim(value, ">|- ") == "" {
				p.blockKey = key
				return
			}
			value, line = cutValue(value)
			p.take(key, value)
			key = ""
		default:
			if first && p.fallback.text == "" {
				p.fallback.text, _, _ = strings.Cut(line, " #")
			}
			key, line = "", rest
		}
	}
}

// takeZone takes the zone that text begins with. After CRON_TZ=…, the schedule may follow on the same line.
func (p *pasted) takeZone(key, text string) {
	name := strings.Fields(text)[0]
	if rest := strings.TrimSpace(text[len(name):]); isSchedule(rest) {
		p.zone = strings.Trim(name, quotes)
		p.take("", rest)
		return
	}
	p.take(key, text[:strings.IndexAny(text+"#", `#,})\`)])
}

// cutWord cuts off a quoted string, or else a word of at least one character.
func cutWord(line string) (word, rest string, quoted bool) {
	if strings.Contains(quotes, line[:1]) {
		word, rest, _ = strings.Cut(strings.TrimLeft(line, line[:1]), line[:1])
		return word, strings.TrimLeft(rest, line[:1]), true
	}
	end := strings.IndexFunc(line[1:], func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":=("+quotes, r) })
	if end < 0 {
		return line, "", false
	}
	return line[:1+end], line[1+end:], false
}

func cutSeparator(text string) (separator, value string) {
	text = strings.TrimLeft(text, " \t")
	if text == "" || !strings.ContainsAny(text[:1], ":=(") {
		return "", ""
	}
	return text[:1], text[1:]
}

func isZoneKey(key string) bool {
	name := strings.ToLower(strings.TrimRight(key, ":=("))
	return slices.Contains([]string{"tz", "cron_tz", "zone"}, name) || slices.ContainsFunc([]string{"timezone", "time_zone", "time-zone"},
		func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// isCloudZone recognizes a data centre's name, such as us-east-1a.
func isCloudZone(name string) bool {
	return strings.ContainsAny(name, "0123456789") && !strings.Contains(name, "/") && !zone.Known(name)
}

// keyDialects holds the keys that suggest a scheduler.
var keyDialects = map[string]Dialect{"cron:": GitHub, "schedule:": Kubernetes, "cron(": Jenkins, "pollSCM(": Jenkins}

func (p *pasted) take(key, value string) {
	value = strings.Trim(value, " \t"+quotes)
	value = strings.TrimPrefix(value, "USING CRON ") // Snowflake
	// A placeholder such as ${report.cron:0 0 4 * * *} stands for its default.
	if _, preset, found := strings.Cut(value, ":"); found && strings.HasPrefix(value, "${") {
		value = strings.Trim(preset, "-}")
	}
	name := strings.ToLower(key)
	words := strings.Fields(value)
	switch {
	case value == "":
	case strings.TrimRight(name, ":=") == "zone" && isCloudZone(value):
	case key == "TZ:" && p.zone != "": // an environment variable does not outrank the schedule's own zone
	case isZoneKey(key):
		// In a crontab, a variable holds only for the lines below it.
		if len(p.expressions) == 0 || !strings.HasSuffix(key, "TZ=") {
			p.zone, p.zoneKey = value, key
		}
	case name == "randomizeddelaysec=":
		p.delay = value
	case strings.Contains(name, "oncalendar"), strings.Contains(name, "on-calendar"):
		p.expressions = append(p.expressions, expression{text: value, certain: Systemd})
	case len(words) > 1 && (strings.HasPrefix(value, "TZ=") || strings.HasPrefix(value, "CRON_TZ=")):
		_, p.zone, _ = strings.Cut(words[0], "=")
		p.expressions = append(p.expressions, expression{text: strings.Join(words[1:], " "), likely: keyDialects[key]})
	case isSchedule(value):
		p.expressions = append(p.expressions, expression{text: value, likely: keyDialects[key]})
	case strings.Contains(name, "cron"), strings.Contains(name, "schedule"):
		p.fallback.text = value
	case key == "" && strings.Contains(value, "="): // a setting inside quotes, as echo takes it
		p.readLine(value)
	case key == "":
		p.fallback.text = cmp.Or(p.fallback.text, value)
	}
}

// isSchedule reports whether text begins with something that can only be a schedule.
func isSchedule(text string) bool {
	const enough = 4       // fields, so that a mistake in the fifth is reported as one
	const maxScanned = 200 // because this is asked at each key of a line
	count := 0
	for word := range strings.FieldsSeq(text[:min(len(text), maxScanned)]) {
		word = strings.ToLower(word)
		if count == 0 && (macros[word] != "" || word == "@every" || word == "@reboot") {
			return true
		}
		if count == enough || !isField(word) {
			break
		}
		count++
	}
	function, _ := cutCall(text[:min(len(text), len("cron ( '"))])
	return count == enough || function != ""
}
