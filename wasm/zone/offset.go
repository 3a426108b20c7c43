package zone

import (
	"strconv"
	"strings"
	"time"
)

// maxOffset is further from UTC than any place has ever been.
const maxOffset = 18 * 3600

// Fixed returns the zone that is always offset seconds east of UTC. It is
// named like "+05:30", or "UTC".
func Fixed(offset int) *time.Location {
	if offset == 0 {
		return time.UTC
	}
	return time.FixedZone(FormatOffset(offset), offset)
}

// IsFixed reports whether location is a bare offset, as [Fixed] returns, rather
// than the clock of a place.
func IsFixed(location *time.Location) bool {
	_, isOffset := ParseOffset(location.String())
	return isOffset || location.String() == "UTC"
}

// FormatOffset writes seconds east of UTC as +05:30. Seconds appear only when
// there are some, as in the local mean times that came before standard time.
func FormatOffset(offset int) string {
	return string(AppendOffset(make([]byte, 0, len("+00:00:00")), offset))
}

// AppendOffset appends what [FormatOffset] returns.
func AppendOffset(text []byte, offset int) []byte {
	sign := byte('+')
	if offset < 0 {
		sign, offset = '-', -offset
	}
	hours, minutes, seconds := byte(offset/3600), byte(offset/60%60), byte(offset%60)
	text = append(text, sign, '0'+hours/10, '0'+hours%10, ':', '0'+minutes/10, '0'+minutes%10)
	if seconds != 0 {
		text = append(text, ':', '0'+seconds/10, '0'+seconds%10)
	}
	return text
}

// ParseOffset reads a signed offset such as +05:30, +0530, -8 or -04:56:02, as
// seconds east of UTC.
func ParseOffset(text string) (offset int, ok bool) {
	text = strings.Replace(text, "−", "-", 1)
	if text == "" || text[0] != '+' && text[0] != '-' {
		return 0, false
	}
	rest := text[1:]
	hourDigits := strings.IndexByte(rest, ':')
	if hourDigits < 0 {
		hourDigits = 2 - len(rest)%2
	}
	if hourDigits > 2 {
		return 0, false
	}
	for width, unit := hourDigits, 3600; ; width, unit = 2, unit/60 {
		if len(rest) < width || unit == 0 {
			return 0, false
		}
		count, err := strconv.ParseUint(rest[:width], 10, 8)
		if err != nil || count > 59 {
			return 0, false
		}
		offset += int(count) * unit
		rest = rest[width:]
		if rest == "" {
			break
		}
		rest = strings.TrimPrefix(rest, ":")
	}
	if text[0] == '-' {
		return -offset, offset <= maxOffset
	}
	return offset, offset <= maxOffset
}

// parseOffsetName reads an offset with or without UTC or GMT before it.
func parseOffsetName(name string) (offset int, ok bool) {
	name = strings.ToUpper(strings.TrimSpace(name))
	name = strings.TrimPrefix(strings.TrimPrefix(name, "UTC"), "GMT")
	if fields := strings.Fields(name); len(fields) == 1 || len(fields) == 2 && (fields[0] == "+" || fields[0] == "-") {
		name = strings.Join(fields, "")
	}
	if hours, isHalf := strings.CutSuffix(name, ".5"); isHalf {
		name = hours + ":30"
	}
	return ParseOffset(name)
}
