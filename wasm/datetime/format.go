package datetime

import (
	"bytes"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

const maxFormatBytes = len("2006-01-02T15:04:05.999999999-07:00:00")

// Format writes t in RFC 3339 with its location's offset, which for UTC is
// +00:00. A fraction of a second is kept. So are an offset's seconds, which
// RFC 3339 has no room for but without which the text would be another instant.
func Format(t time.Time) string {
	_, offset := t.Zone()
	text := appendWall(make([]byte, 0, maxFormatBytes), t.UTC().Add(time.Duration(offset)*time.Second))
	return string(zone.AppendOffset(text, offset))
}

// FormatUTC writes t in RFC 3339 as a time in UTC, ending in Z.
func FormatUTC(t time.Time) string {
	return string(append(appendWall(make([]byte, 0, maxFormatBytes), t.UTC()), 'Z'))
}

func appendWall(text []byte, t time.Time) []byte {
	date, clock := Split(t)
	return appendClock(append(appendDate(text, date), 'T'), clock)
}

func appendDate(text []byte, date Date) []byte {
	year, month, day := date.Parts()
	text = appendDigits(text, year, 4)
	text = appendDigits(append(text, '-'), int(month), 2)
	return appendDigits(append(text, '-'), day, 2)
}

func appendClock(text []byte, clock time.Duration) []byte {
	seconds := int(clock / time.Second)
	text = appendDigits(text, seconds/3600, 2)
	text = appendDigits(append(text, ':'), seconds/60%60, 2)
	text = appendDigits(append(text, ':'), seconds%60, 2)
	return appendFraction(text, int(clock%time.Second))
}

func appendFraction(text []byte, nanoseconds int) []byte {
	if nanoseconds == 0 {
		return text
	}
	return bytes.TrimRight(appendDigits(append(text, '.'), nanoseconds, 9), "0")
}

func appendDigits(text []byte, number, width int) []byte {
	text = append(text, "000000000"[:width]...)
	for i := len(text) - 1; number > 0 && i >= len(text)-width; i, number = i-1, number/10 {
		text[i] += byte(number % 10)
	}
	return text
}
