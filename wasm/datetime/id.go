package datetime

import (
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// parseUUID reads the Unix milliseconds in the first 48 bits of a UUID of version 7.
func parseUUID(text string) (Stamp, error) {
	const hexDigits, versionAt = 32, 12
	digits := strings.ReplaceAll(strings.TrimPrefix(strings.ToLower(text), "urn:uuid:"), "-", "")
	if len(digits) != hexDigits || strings.Trim(digits, "0123456789abcdef") != "" {
		return Stamp{}, errSyntax
	}
	if digits[versionAt] != '7' {
		return Stamp{}, fault.Invalid("%s is a UUID of version %c, and only version 7 is read as a time", fault.Quote(text), digits[versionAt])
	}
	milliseconds, err := strconv.ParseInt(digits[:versionAt], 16, 64)
	if err != nil {
		return Stamp{}, errSyntax
	}
	return fromUnixMilli(milliseconds)
}

// parseULID reads the Unix milliseconds in the first ten characters of a ULID.
func parseULID(text string) (Stamp, error) {
	const crockford, length, timeLength = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 26, 10
	text = strings.ToUpper(text)
	// Only a ULID from after the year 3084 starts with another digit than 0.
	if len(text) != length || text[0] != '0' || strings.Trim(text, crockford) != "" {
		return Stamp{}, errSyntax
	}
	var milliseconds int64
	for _, digit := range text[:timeLength] {
		milliseconds = milliseconds*32 + int64(strings.IndexRune(crockford, digit))
	}
	return fromUnixMilli(milliseconds)
}

func fromUnixMilli(milliseconds int64) (Stamp, error) {
	timestamp := ExactStamp(time.UnixMilli(milliseconds))
	return timestamp, timestamp.Date.Check()
}
