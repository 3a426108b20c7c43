package transcript

// languageNames holds the English names of each of [Languages] and, for the most
// widely used, its own name.
var languageNames = map[string][]string{
	"af": {"Afrikaans"}, "am": {"Amharic"}, "ar": {"Arabic", "العربية"}, "as": {"Assamese"},
	"az": {"Azerbaijani"}, "ba": {"Bashkir"}, "be": {"Belarusian"}, "bg": {"Bulgarian", "Български"},
	"bn": {"Bengali", "Bangla"}, "bo": {"Tibetan"}, "br": {"Breton"}, "bs": {"Bosnian"},
	"ca": {"Catalan", "Valencian", "Català"}, "cs": {"Czech", "Čeština"}, "cy": {"Welsh", "Cymraeg"}, "da": {"Danish", "Dansk"},
	"de": {"German", "Deutsch"}, "el": {"Greek", "Ελληνικά"}, "en": {"English"}, "es": {"Spanish", "Castilian", "Español"},
	"et": {"Estonian", "Eesti"}, "eu": {"Basque", "Euskara"}, "fa": {"Persian", "Farsi", "فارسی"}, "fi": {"Finnish", "Suomi"},
	"fo": {"Faroese"}, "fr": {"French", "Français"}, "gl": {"Galician"}, "gu": {"Gujarati"},
	"ha": {"Hausa"}, "haw": {"Hawaiian"}, "he": {"Hebrew", "עברית"}, "hi": {"Hindi", "हिन्दी", "हिंदी"},
	"hr": {"Croatian", "Hrvatski"}, "ht": {"Haitian"}, "hu": {"Hungarian", "Magyar"}, "hy": {"Armenian"},
	"id": {"Indonesian", "Bahasa Indonesia"}, "is": {"Icelandic"}, "it": {"Italian", "Italiano"}, "ja": {"Japanese", "日本語"},
	"jw": {"Javanese"}, "ka": {"Georgian"}, "kk": {"Kazakh"}, "km": {"Khmer"},
	"kn": {"Kannada"}, "ko": {"Korean", "한국어"}, "la": {"Latin"}, "lb": {"Luxembourgish"},
	"ln": {"Lingala"}, "lo": {"Lao"}, "lt": {"Lithuanian", "Lietuvių"}, "lv": {"Latvian", "Latviešu"},
	"mg": {"Malagasy"}, "mi": {"Maori"}, "mk": {"Macedonian"}, "ml": {"Malayalam"},
	"mn": {"Mongolian"}, "mr": {"Marathi"}, "ms": {"Malay"}, "mt": {"Maltese", "Malti"},
	"my": {"Burmese"}, "ne": {"Nepali"}, "nl": {"Dutch", "Flemish", "Nederlands"}, "nn": {"Nynorsk", "Norwegian Nynorsk"},
	"no": {"Norwegian", "Norsk", "Bokmål"}, "oc": {"Occitan"}, "pa": {"Punjabi"}, "pl": {"Polish", "Polski"},
	"ps": {"Pashto"}, "pt": {"Portuguese", "Português"}, "ro": {"Romanian", "Moldovan", "Română"}, "ru": {"Russian", "Русский"},
	"sa": {"Sanskrit"}, "sd": {"Sindhi"}, "si": {"Sinhala"}, "sk": {"Slovak", "Slovenčina"},
	"sl": {"Slovenian", "Slovene", "Slovenščina"}, "sn": {"Shona"}, "so": {"Somali"}, "sq": {"Albanian"},
	"sr": {"Serbian", "Srpski", "Српски"}, "su": {"Sundanese"}, "sv": {"Swedish", "Svenska"}, "sw": {"Swahili"},
	"ta": {"Tamil"}, "te": {"Telugu"}, "tg": {"Tajik"}, "th": {"Thai", "ไทย"},
	"tk": {"Turkmen"}, "tl": {"Tagalog", "Filipino"}, "tr": {"Turkish", "Türkçe"}, "tt": {"Tatar"},
	"uk": {"Ukrainian", "Українська"}, "ur": {"Urdu"}, "uz": {"Uzbek"}, "vi": {"Vietnamese", "Tiếng Việt"},
	"yi": {"Yiddish"}, "yo": {"Yoruba"}, "zh": {"Chinese", "Mandarin", "Cantonese", "中文", "简体中文", "繁體中文", "普通话"},
}
