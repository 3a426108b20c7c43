package lexicon

import (
	"fmt"
	"slices"
	"strings"
)

// A Phone is a speech sound; a vowel also carries its stress. The set is
// ARPAbet plus four distinctions that spelling reveals, which lets one
// dictionary serve both American and British voices.
type Phone uint8

// The vowels, unstressed.
const (
	AA Phone = iota * stressLevels // father
	AE                             // trap
	AH                             // strut, or the a of about
	AO                             // thought
	AW                             // mouth
	AY                             // price
	EH                             // dress
	ER                             // nurse
	EY                             // face
	IH                             // kit
	IX                             // the e of roses
	IY                             // fleece
	OC                             // cloth: AO in America, OL in Britain
	OL                             // lot: AA in America
	OW                             // goat
	OY                             // choice
	UH                             // foot
	UW                             // goose
)

// The consonants.
const (
	B Phone = UW + stressLevels + iota
	CH
	D
	DH
	F
	G
	HH
	JH
	K
	L
	M
	N
	NG
	P
	R
	S
	SH
	T
	TH
	V
	W
	Y
	YB // the y that only Britain says in "new"
	Z
	ZH
)

var (
	vowelNames = []string{
		"AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IX", "IY", "OC", "OL", "OW", "OY", "UH", "UW",
	}
	consonantNames = []string{
		"B", "CH", "D", "DH", "F", "G", "HH", "JH", "K", "L", "M", "N", "NG", "P",
		"R", "S", "SH", "T", "TH", "V", "W", "Y", "YB", "Z", "ZH",
	}
)

// A Stress is how strongly a vowel is said, numbered as in ARPAbet.
type Stress uint8

// The stresses.
const (
	Unstressed Stress = iota
	Primary
	Secondary

	stressLevels = 3
)

// IsVowel reports whether p is a vowel.
func (p Phone) IsVowel() bool { return p < B }

// Stress returns a vowel's stress. A consonant is unstressed.
func (p Phone) Stress() Stress {
	if !p.IsVowel() {
		return Unstressed
	}
	return Stress(p % stressLevels)
}

// Sound returns p without its stress.
func (p Phone) Sound() Phone { return p - Phone(p.Stress()) }

// With returns the vowel p with another stress.
func (p Phone) With(stress Stress) Phone { return p.Sound() + Phone(stress) }

func (p Phone) String() string {
	if p.IsVowel() {
		return fmt.Sprint(vowelNames[p/stressLevels], p.Stress())
	}
	return consonantNames[p-B]
}

// ParsePhones reads phones as [Phone.String] writes them, such as "K AE1 T".
func ParsePhones(text string) ([]Phone, error) {
	var phones []Phone
	for name := range strings.FieldsSeq(text) {
		last := len(name) - 1
		if i := slices.Index(consonantNames, name); i >= 0 {
			phones = append(phones, B+Phone(i))
		} else if i, stress := slices.Index(vowelNames, name[:last]), name[last]-'0'; i >= 0 && stress < stressLevels {
			phones = append(phones, Phone(i*stressLevels).With(Stress(stress)))
		} else {
			return nil, fmt.Errorf("%q is not a phone", name)
		}
	}
	return phones, nil
}
