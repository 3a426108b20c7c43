//go:build speech

package kitten

import (
	"slices"
	"unicode"
)

// symbols holds each symbol at the index that is its id. NUL fills the ids that are never used.
const symbols = "$;:,.!?¡¿—…\x00«»\x00\" " +
	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz" +
	"ɑɐɒæɓʙβɔɕçɗɖðʤəɘɚɛɜɝɞɟʄɡɠɢʛɦɧħɥʜɨɪʝ" +
	"ɭɬɫɮʟɱɯɰŋɳɲɴøɵɸθœɶʘɹɺɾɻʀʁɽʂʃʈʧʉʊʋⱱʌ" +
	"ɣɤʍχʎʏʑʐʒʔʡʕʢǀǁǂǃˈˌːˑʼʴʰʱʲʷˠˤ˞↓↑→↗↘" +
	"\x00\u0329'ᵻ"

const padID, endID = 0, 10

// encode returns the network's input. It was trained with a space before each
// mark, and a mark at the end.
func encode(phonemes string) []int64 {
	table := []rune(symbols)
	ids := []int64{padID}
	add := func(symbol rune) {
		if id := slices.Index(table, symbol); id > padID {
			ids = append(ids, int64(id))
		}
	}
	marked := false
	for _, symbol := range phonemes {
		marked = unicode.IsPunct(symbol)
		if marked {
			add(' ')
		}
		add(symbol)
	}
	if !marked {
		add(' ')
		add(',')
	}
	return append(ids, endID, padID)
}
