// Package country turns the ways in which people name a country into its
// ISO 3166-1 alpha-2 code.
package country

import (
	"maps"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// Code returns the alpha-2 code of the country that text names: by alpha-2 or
// alpha-3 code, or by its English, everyday or own name, in any letter case and
// with or without accents. Kosovo is XK.
func Code(text string) (string, error) {
	if _, err := loadTable(); err != nil {
		return "", err
	}
	const maxLength = 200
	if len(text) > maxLength {
		return "", fault.Invalid("is too long to name a country").Next("give an ISO 3166 code such as DE")
	}
	if len(text) == 2 && Name(strings.ToUpper(text)) != "" {
		return strings.ToUpper(text), nil
	}
	switch codes := codesByName()[fold.Name(text)]; len(codes) {
	case 0:
		return "", unknown(text)
	case 1:
		return codes[0], nil
	default:
		candidates := make([]string, len(codes))
		for i, code := range codes {
			candidates[i] = describe(code)
		}
		return "", fault.Invalid("%s names more than one country", fault.Quote(text)).
			Next("use %s", strings.Join(candidates, " or "))
	}
}

// Name returns the English name for an upper-case alpha-2 code, or "" if there
// is no such country.
func Name(code string) string {
	fields, found := mustLoadTable()[code]
	if !found {
		return ""
	}
	return fields[englishName]
}

// Codes lists every alpha-2 code, in order.
func Codes() []string { return slices.Sorted(maps.Keys(mustLoadTable())) }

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
	names := make([]string, len(codes))
	for i, code := range codes {
		names[i] = fold.Name(Name(code))
	}
	if nearest, edits := fault.Nearest(key, names); edits <= min(len(key)/3, 3) {
		return err.Next("if you mean %s, use that", describe(codes[slices.Index(names, nearest)]))
	}
	return err.Next("give an ISO 3166 code such as DE, or an English name")
}
