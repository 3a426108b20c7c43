// Package fold reduces a name to a key, so that the ways in which people type
// it compare equal.
package fold

import (
	"strings"
	"unicode"
)

// Name drops letter case, accents, spaces, punctuation and the words "the" and
// "and", and shortens "Saint" to "St". Letters of other scripts are kept. A text
// too long to be a name is returned as it is, and so matches none.
func Name(name string) string {
	const maxLength = 256
	if len(name) > maxLength {
		return name
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	var key strings.Builder
	key.Grow(len(name))
	for _, word := range words {
		switch {
		case word == "saint":
			key.WriteString("st")
		case len(words) == 1 || word != "the" && word != "and": // alone, AND is Andorra
			for _, r := range word {
				writePlain(&key, r)
			}
		}
	}
	return key.String()
}

func writePlain(key *strings.Builder, r rune) {
	switch {
	case r <= unicode.MaxASCII:
		key.WriteByte(byte(r))
	case r >= '\u02b0' && r <= '\u036f': // modifier letters and combining accents
	case r == 'ß':
		key.WriteString("ss")
	case r == 'æ':
		key.WriteString("ae")
	case r == 'œ':
		key.WriteString("oe")
	default:
		for plain, forms := range accented {
			if strings.ContainsRune(forms, r) {
				r = plain
				break
			}
		}
		key.WriteRune(r)
	}
}

// accented maps a plain letter to its other forms. Unicode's decomposition would
// not do, since it leaves ø, ł, đ and ı as they are.
var accented = map[rune]string{
	'a': "àáâãäåāăąǎǟǡǻȁȃȧḁạảấầẩẫậắằẳẵặ",
	'b': "ḃḅḇ",
	'c': "çćĉċčḉ",
	'd': "ďḋḍḏḑḓđð",
	'e': "èéêëēĕėęěȅȇȩḕḗḙḛḝẹẻẽếềểễệə",
	'f': "ḟ",
	'g': "ĝğġģǧǵḡ",
	'h': "ĥȟḣḥḧḩḫẖħ",
	'i': "ìíîïĩīĭįǐȉȋḭḯỉịı",
	'j': "ĵǰ",
	'k': "ķǩḱḳḵ",
	'l': "ĺļľḷḹḻḽł",
	'm': "ḿṁṃ",
	'n': "ñńņňǹṅṇṉṋ",
	'o': "òóôõöōŏőơǒǫǭȍȏȫȭȯȱṍṏṑṓọỏốồổỗộớờởỡợø",
	'p': "ṕṗ",
	'r': "ŕŗřȑȓṙṛṝṟ",
	's': "śŝşšșṡṣṥṧṩ",
	't': "ţťțṫṭṯṱẗ",
	'u': "ùúûüũūŭůűųưǔǖǘǚǜȕȗṳṵṷṹṻụủứừửữự",
	'v': "ṽṿ",
	'w': "ŵẁẃẅẇẉẘ",
	'x': "ẋẍ",
	'y': "ýÿŷȳẏẙỳỵỷỹ",
	'z': "źżžẑẓẕ",
}
