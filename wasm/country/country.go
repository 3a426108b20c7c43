// Package country turns the ways in which people name a country into its
// ISO 3166-1 alpha-2 code.
package country

import (
	_ "embed" // for the tables
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
	"github.com/opencode-utilities/opencode-utilities/wasm/internal/rows"
)

// gen/holidays writes these tables.
var (
	// Each line is: alpha-2|alpha-3|English name, then any other names.
	//
	//go:embed countries.txt
	countries string
	// Each line is: a folded code or name|alpha-2.
	//
	//go:embed names.txt
	names string
)

// Code returns the alpha-2 code of the country that text names: by alpha-2 or
// alpha-3 code, or by its English, everyday or own name, in any letter case and
// with or without accents. Kosovo is XK.
func Code(text string) (string, error) {
	const maxLength = 200
	if len(text) > maxLength {
		return "", fault.Invalid("is too long to name a country").Next("give an ISO 3166 code such as DE")
	}
	switch found := rows.Find(names, fold.Name(text)); len(found) {
	case 0:
		return "", unknown(text)
	case 1:
		return found[0][0], nil
	default:
		candidates := make([]string, len(found))
		for i, row := range found {
			candidates[i] = describe(row[0])
		}
		return "", fault.Invalid("%s names more than one country", fault.Quote(text)).
			Next("use %s", strings.Join(candidates, " or "))
	}
}

// Lookup is like [Code], but returns "" in place of an error, whose hint is slow to work out.
func Lookup(text string) string {
	if found := rows.Find(names, fold.Name(text)); len(found) == 1 {
		return found[0][0]
	}
	return ""
}

// Name returns the English name for an upper-case alpha-2 code, or "" if there
// is no such country.
func Name(code string) string {
	if found := rows.Find(countries, code); found != nil {
		return found[0][1]
	}
	return ""
}

// Codes lists every alpha-2 code, in order.
func Codes() (codes []string) {
	for line := range strings.Lines(countries) {
		codes = append(codes, line[:2])
	}
	return codes
}

// IsBritishNation reports whether text names one of the four nations of the
// United Kingdom, which people give as countries but ISO 3166 counts as regions.
func IsBritishNation(text string) bool {
	return slices.Contains([]string{"england", "scotland", "wales", "englandwales", "northernireland"}, fold.Name(text))
}

func describe(code string) string { return code + " (" + Name(code) + ")" }

func unknown(text string) error {
	err := fault.Invalid("%s is not a country", fault.Quote(text))
	if IsBritishNation(text) {
		return err.Next("use %s, of which it is a region", describe("GB"))
	}
	key, codes := fold.Name(text), Codes()
	folded := make([]string, len(codes))
	for i, code := range codes {
		folded[i] = fold.Name(Name(code))
	}
	if nearest, edits := fault.Nearest(key, folded); edits <= min(len(key)/3, 3) {
		return err.Next("if you mean %s, use that", describe(codes[slices.Index(folded, nearest)]))
	}
	return err.Next("give an ISO 3166 code such as DE, or an English name")
}
