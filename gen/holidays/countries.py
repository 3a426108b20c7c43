"""Writes wasm/country's table: a line of codes and names for each country."""

from babel import Locale, UnknownLocaleError
from babel.languages import get_official_languages
from holidays.registry import COUNTRIES

# Formal, former and everyday names that CLDR lacks. A leading * marks the one to show.
MORE_NAMES = {
    "AE": "UAE|Emirates",
    "BA": "Bosnia|Bosnia-Herzegovina",
    "BN": "Brunei Darussalam",
    "BO": "Bolivia, Plurinational State of",
    "BQ": "Bonaire, Sint Eustatius and Saba|Bonaire",
    "CC": "Cocos Islands",
    "CD": "*Democratic Republic of the Congo|Congo, Democratic Republic of the|DR Congo|DRC|Congo|Zaire",
    "CG": "*Republic of the Congo|Congo Republic|Congo",
    "CI": "Ivory Coast",
    "CN": "People's Republic of China|PRC|Mainland China",
    "CV": "Cabo Verde",
    "CZ": "Czech Republic",
    "DE": "Federal Republic of Germany",
    "FK": "Falklands|Falkland Islands (Malvinas)",
    "FM": "Micronesia, Federated States of|Federated States of Micronesia",
    "FO": "Faroes|Faeroe Islands",
    "GB": "UK|Great Britain|Britain|United Kingdom of Great Britain and Northern Ireland",
    "HK": "*Hong Kong|Hong Kong SAR",
    "IE": "Republic of Ireland",
    "IR": "Iran, Islamic Republic of|Islamic Republic of Iran",
    "KP": "Korea, Democratic People's Republic of|Democratic People's Republic of Korea|DPRK|Korea, North",
    "KR": "Korea, Republic of|Republic of Korea|Korea|Korea, South",
    "LA": "Lao People's Democratic Republic|Lao PDR",
    "MD": "Moldova, Republic of|Republic of Moldova",
    "MF": "Saint Martin (French part)",
    "MK": "Macedonia",
    "MM": "*Myanmar|Burma",
    "MO": "*Macao|Macau",
    "NL": "Holland",
    "PS": "*Palestine|Palestine, State of|State of Palestine",
    "RU": "Russian Federation",
    "SH": "Saint Helena",
    "SK": "Slovak Republic",
    "SX": "Sint Maarten (Dutch part)",
    "SY": "Syrian Arab Republic",
    "SZ": "Swaziland",
    "TC": "Turks and Caicos",
    "TL": "East Timor",
    "TR": "Turkey",
    "TT": "Trinidad",
    "TW": "Taiwan, Province of China",
    "TZ": "Tanzania, United Republic of|United Republic of Tanzania",
    "US": "United States of America|America",
    "VA": "Holy See|Holy See (Vatican City State)|Vatican",
    "VE": "Venezuela, Bolivarian Republic of",
    "VG": "Virgin Islands, British|Virgin Islands",
    "VI": "Virgin Islands, U.S.|United States Virgin Islands|Virgin Islands",
}


def table() -> str:
    """Returns lines of alpha-2, alpha-3, the name to show, then other names."""
    english = Locale("en").territories
    lines = []
    for class_name, alpha2, alpha3, *_ in sorted(COUNTRIES.values(), key=lambda entry: entry[1]):
        names = [english[alpha2].replace("&", "and").replace("’", "'")]
        for name in filter(None, MORE_NAMES.get(alpha2, "").split("|")):
            names.insert(0 if name.startswith("*") else len(names), name.lstrip("*"))
        names += own_names(alpha2)
        if not any(class_name.lower() == "".join(filter(str.isalpha, name)).lower() for name in names):
            names.append(class_name)
        lines.append("|".join([alpha2, alpha3, *dict.fromkeys(names)]) + "\n")
    return "".join(lines)


def names() -> str:
    """Returns a line of each code or name, with its country's alpha-2 code."""
    return "".join(f"{name}|{line[:2]}\n" for line in table().splitlines() for name in line.split("|"))


def own_names(alpha2: str) -> list[str]:
    """Returns what a country is called in its official languages."""
    names = []
    for language in sorted(get_official_languages(alpha2, de_facto=True)):
        try:
            names.append(Locale.parse(language).territories.get(alpha2))
        except UnknownLocaleError:
            continue
    return list(filter(None, names))
