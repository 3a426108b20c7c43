package place

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// coordinates captures sign, degrees, minutes, seconds and hemisphere, twice.
var coordinates = sync.OnceValue(func() *regexp.Regexp {
	const number = `(\d+(?:[.,]\d+)?|\.\d+)`
	const angle = `([-+−–]?)` + number + `(?: ?[°º](?: ?` + number + `['′’](?: ?` + number + `["″”])?)?)?(?: ?([NSEW]))?`
	return regexp.MustCompile(`(?i)^[(\[]? ?` + angle + `(?: ?[,;/] ?| )` + angle + ` ?[)\]]?$`)
})

// parseCoordinates reads "52.37, 4.89", "52,37; 4,89" or "52°22′N 4°53′E". It
// returns nil for text that is something else.
func parseCoordinates(text string) (*meteo.Place, error) {
	// Two bare numbers, such as 114 55, are a postal code.
	if !hasDigit(text) || strings.Trim(text, "0123456789 ") == "" {
		return nil, nil
	}
	match := coordinates().FindStringSubmatch(strings.ToUpper(strings.Join(strings.Fields(text), " ")))
	if match == nil {
		return nil, nil
	}
	first, second := match[1:6], match[6:11]
	if strings.ContainsAny(first[4], "EW") || strings.ContainsAny(second[4], "NS") {
		first, second = second, first
	}
	latitude, longitude := degrees(first, "N", "S"), degrees(second, "E", "W")
	oneDecimalComma := strings.Contains(first[1], ",") != strings.Contains(second[1], ",")
	if !(math.Abs(latitude) <= 90 && math.Abs(longitude) <= 180) || oneDecimalComma && !strings.Contains(text, ";") {
		return nil, fault.Invalid("%s is not a latitude from -90 to 90 and a longitude from -180 to 180", fault.Quote(text)).
			Next(`give the latitude first, such as "52.37, 4.89"`)
	}
	name := FormatDegrees(latitude) + ", " + FormatDegrees(longitude)
	return &meteo.Place{Name: name, Latitude: latitude, Longitude: longitude}, nil
}

// degrees adds up one angle's captures. It is NaN for an angle that makes no sense.
func degrees(angle []string, positive, negative string) float64 {
	sign, hemisphere := angle[0], angle[4]
	total := 0.0
	for i, scale := range []float64{1, 60, 3600} {
		part, _ := strconv.ParseFloat(strings.Replace(angle[1+i], ",", ".", 1), 64) // absent is 0
		if i > 0 && part >= 60 {
			return math.NaN()
		}
		total += part / scale
	}
	minus := sign != "" && sign != "+"
	switch {
	case hemisphere != "" && hemisphere != negative && (hemisphere != positive || minus):
		return math.NaN()
	case minus || hemisphere == negative:
		total = -total
	}
	return roundDegrees(total)
}

// roundDegrees keeps about a metre. Adding zero turns -0 into 0.
func roundDegrees(angle float64) float64 { return math.Round(angle*1e5)/1e5 + 0 }

// FormatDegrees writes an angle with no more digits than it needs.
func FormatDegrees(angle float64) string { return strconv.FormatFloat(angle, 'f', -1, 64) }
