package country_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/country"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

func ExampleCode() {
	code, _ := country.Code("cote d'ivoire")
	fmt.Println(code, country.Name(code))
	// Output: CI Côte d'Ivoire
}

func TestCode(t *testing.T) {
	for text, want := range map[string]string{
		"de": "DE", " DEU ": "DE", "GERMANY": "DE", "Deutschland": "DE", "uk": "GB", "U.K.": "GB",
		"U.S.A.": "US", "the United States": "US", "Türkiye": "TR", "turkey": "TR", "and": "AD",
		"Saint Kitts and Nevis": "KN", "St Kitts & Nevis": "KN", "Viet Nam": "VN", "日本": "JP",
		"Korea, Republic of": "KR", "Curacao": "CW", "Kosovo": "XK", "UAE": "AE", "Georgia": "GE",
	} {
		if got, err := country.Code(text); got != want {
			t.Errorf("Code(%q) = %q, %v; want %s", text, got, err, want)
		}
	}
}

func TestEveryNameLeadsBackToItsCode(t *testing.T) {
	codes := country.Codes()
	if len(codes) < 250 {
		t.Fatalf("only %d countries", len(codes))
	}
	for _, want := range codes {
		if got := country.Lookup(want); got != want {
			t.Errorf("Lookup(%s) = %q", want, got)
		}
		if got, err := country.Code(country.Name(want)); got != want {
			t.Errorf("%s is %q, which gives %q, %v", want, country.Name(want), got, err)
		}
	}
}

func TestErrorsPointTheWay(t *testing.T) {
	for text, hint := range map[string]string{
		"Germny": "DE (Germany)", "Congo": "or CG", "Scotland": "GB", "ZZ": "ISO 3166", "": "ISO 3166",
		strings.Repeat("x", 1<<18): "ISO 3166",
	} {
		_, err := country.Code(text)
		if !fault.Is(err, fault.InputInvalid) || !strings.Contains(err.Error(), hint) {
			t.Errorf("Code(%.20q) = %v, want a hint of %q", text, err, hint)
		}
	}
}
