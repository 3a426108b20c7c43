package subtitle

import "slices"

// functionWords are the words of a language that show where its phrases start.
// Each belongs with the word after it, so a line should not end on one.
type functionWords struct {
	conjunctions, prepositions []string
	// others are articles, possessives, subject pronouns and auxiliary verbs.
	others []string
}

func (f functionWords) bindsToNext(word string) bool {
	return slices.Contains(f.conjunctions, word) || slices.Contains(f.prepositions, word) || slices.Contains(f.others, word)
}

// functionWordsOf is by language code. Other languages break at punctuation and pauses alone.
var functionWordsOf = map[string]functionWords{
	"en": {
		conjunctions: []string{"and", "but", "or", "because", "if", "when", "while", "although", "unless", "whether", "that", "which", "who", "where", "since", "until"},
		prepositions: []string{"of", "to", "in", "on", "at", "by", "for", "from", "with", "about", "into", "between", "through", "without", "than", "as"},
		others: []string{
			"a", "an", "the", "my", "your", "his", "our", "their", "its", "every", "i", "we", "he", "she", "they", "i'm", "i've", "i'll", "we're",
			"they're", "you're", "is", "are", "was", "were", "has", "have", "had", "will", "would", "can", "could", "should", "don't", "didn't", "not", "very",
		},
	},
	"de": {
		conjunctions: []string{"und", "aber", "oder", "denn", "weil", "dass", "wenn", "ob", "als", "obwohl", "sondern"},
		prepositions: []string{
			"in", "im", "an", "am", "auf", "aus", "bei", "mit", "nach", "von",
			"vom", "zu", "zum", "zur", "für", "über", "unter", "durch", "ohne", "gegen",
		},
		others: []string{"der", "die", "das", "den", "dem", "des", "ein", "eine", "einen", "einem", "einer", "eines", "mein", "meine", "kein", "keine", "sehr"},
	},
	"es": {
		conjunctions: []string{"y", "e", "o", "pero", "porque", "que", "si", "cuando", "aunque", "mientras", "donde"},
		prepositions: []string{"de", "del", "a", "al", "en", "con", "por", "para", "sin", "sobre", "entre", "desde", "hasta"},
		others: []string{
			"el", "la", "los", "las", "un", "una", "unos", "unas", "mi", "mis",
			"su", "sus", "tu", "se", "me", "te", "le", "no", "muy",
		},
	},
	"fr": {
		conjunctions: []string{"et", "mais", "ou", "car", "donc", "que", "qui", "si", "quand", "parce", "lorsque", "où", "dont"},
		prepositions: []string{"de", "du", "des", "à", "au", "aux", "en", "dans", "sur", "avec", "pour", "par", "sans", "sous", "chez", "entre"},
		others: []string{
			"le", "la", "les", "un", "une", "mon", "ma", "mes", "son", "sa", "ses", "votre", "vos",
			"notre", "ce", "cette", "ces", "je", "tu", "il", "elle", "on", "ils", "ne", "se", "très",
		},
	},
	"it": {
		conjunctions: []string{"e", "ma", "o", "perché", "che", "se", "quando", "mentre", "dove"},
		prepositions: []string{"di", "del", "della", "dei", "a", "al", "alla", "da", "dal", "in", "nel", "nella", "con", "su", "per", "tra", "fra"},
		others: []string{
			"il", "lo", "la", "i", "gli", "le", "un", "una", "uno",
			"mio", "mia", "suo", "sua", "si", "mi", "ti", "non", "molto",
		},
	},
	"nl": {
		conjunctions: []string{"en", "maar", "of", "want", "omdat", "dat", "als", "toen", "terwijl"},
		prepositions: []string{"van", "in", "op", "aan", "met", "voor", "naar", "bij", "uit", "door", "over", "zonder"},
		others:       []string{"de", "het", "een", "mijn", "onze", "geen"},
	},
	"pl": {
		conjunctions: []string{"i", "a", "ale", "lub", "albo", "bo", "że", "jeśli", "gdy", "kiedy", "który", "która", "które"},
		prepositions: []string{"w", "z", "na", "do", "od", "o", "po", "za", "przez", "dla", "bez", "przy"},
		others:       []string{"nie", "bardzo"},
	},
	"pt": {
		conjunctions: []string{"e", "mas", "ou", "porque", "que", "se", "quando", "embora", "enquanto", "onde"},
		prepositions: []string{"de", "do", "da", "dos", "das", "em", "no", "na", "nos", "nas", "com", "por", "para", "sem", "sobre", "entre", "ao"},
		others:       []string{"o", "a", "os", "as", "um", "uma", "meu", "minha", "seu", "sua", "não", "muito"},
	},
	"ru": {
		conjunctions: []string{"и", "а", "но", "или", "что", "чтобы", "если", "когда", "потому", "который", "которая", "которые"},
		prepositions: []string{"в", "на", "с", "к", "у", "о", "по", "за", "из", "от", "до", "для", "без", "при"},
		others:       []string{"не", "очень"},
	},
}
