"""Writes the tables of wasm/holiday and wasm/country from the pinned packages."""

import re
import subprocess
import warnings
from collections import Counter
from pathlib import Path

import holidays
from holidays.registry import COUNTRIES, FINANCIAL

import corrections
import countries
import coverage
import geography
import names
import source
import table
from model import Place

WASM = Path(__file__).resolve().parents[2] / "wasm"

# Names that the source lacks. The first is the one to show.
MARKET_NAMES = {
    "XAMS": ["Euronext Amsterdam"],
    "XATH": ["Euronext Athens"],
    "XBRU": ["Euronext Brussels"],
    "XDUB": ["Euronext Dublin"],
    "XECB": ["European Central Bank", "TARGET", "TARGET2", "T2"],
    "XETR": ["Xetra", "Frankfurt Stock Exchange", "Deutsche Börse"],
    "XJPX": ["Japan Exchange Group", "Tokyo Stock Exchange", "XTKS"],
    "XLIS": ["Euronext Lisbon"],
    "XMIL": ["Euronext Milan", "Borsa Italiana"],
    "XNAS": ["Nasdaq"],
    "XOSL": ["Euronext Oslo", "Oslo Børs"],
    "XPAR": ["Euronext Paris"],
    "XSAU": ["Saudi Exchange", "Tadawul"],
}


def markets() -> dict[str, list[str]]:
    """Returns the names of each market by its code. A venue with days of its own is a market too."""
    named = {}
    for _, code, *aliases in FINANCIAL.values():
        entity = getattr(holidays, code)()
        title = re.match(r"(.*?)( \(.*\))? holidays", type(entity).__mro__[1].__doc__)[1]
        spellings = [*MARKET_NAMES.get(code, []), title, *(a for a in aliases if a not in entity.subdivisions)]
        named[code] = list(dict.fromkeys(spellings))
        named |= {venue: MARKET_NAMES[venue] for venue in entity.subdivisions}
    return named


def promote_shared_days(place: Place) -> None:
    """Makes nationwide a day that every region has off, such as Australia's days in lieu."""
    nation, *regions = place.views
    if len(regions) < 2:
        return
    shared = set.intersection(*(region.days_off() for region in regions)) - nation.days_off()
    votes = Counter(h for region in regions for h in region.holidays if h.day in shared and not h.half_day)
    commonest = {holiday.day: holiday for holiday in sorted(votes, key=lambda h: (votes[h], h))}
    nation.holidays.update(commonest.values())


def mark_announced(places: list[Place]) -> None:
    """Records the last announced year of the places that still swap working days by decree."""
    swaps = {
        place.code: {h.day.year for h in place.views[0].holidays if "substituted from" in h.name} for place in places
    }
    newest = max(year for years in swaps.values() for year in years)
    for place in places:
        if sum(year > newest - 5 for year in swaps[place.code]) >= 2:
            place.announced_through = max(swaps[place.code])


def name_index(lines: str) -> bytes:
    """Folds the name that begins each line, and sorts the lines."""
    return subprocess.check_output(["go", "run", "./gen/nameindex"], input=lines.encode(), cwd=WASM.parent)


def main() -> None:
    warnings.simplefilter("ignore")  # India warns of years with no data, which coverage.py handles
    coverage.watch_lunar_tables()
    corrections_of = corrections.load()
    named = {code: [] for _, code, *_ in COUNTRIES.values()} | markets()
    unknown = corrections_of.keys() - named.keys()
    if unknown:
        raise SystemExit(f"corrections.txt names unknown places: {sorted(unknown)}")

    places = [
        source.read(
            code,
            market_names,
            corrections.categories(corrections_of[code]),
            half_days=["no_half_days"] not in corrections_of[code],
            worked=corrections.worked(corrections_of[code]),
        )
        for code, market_names in sorted(named.items())
    ]
    mark_announced(places)
    index, data = [f"holidays {holidays.__version__}"], bytearray()
    for place in places:
        promote_shared_days(place)
        corrections.apply(place, corrections_of[place.code])
        geography.set_zones(place)
        encoded = table.encode(place)
        index.append("|".join([place.code, str(len(data)), *place.names]))
        data += encoded

    (WASM / "holiday/places.txt").write_bytes("\n".join([*index, ""]).encode())
    (WASM / "holiday/table.bin").write_bytes(data)
    (WASM / "holiday/names.txt").write_bytes(name_index(names.table(places)))
    (WASM / "country/countries.txt").write_bytes(countries.table().encode())
    (WASM / "country/names.txt").write_bytes(name_index(countries.names()))
    print(f"{index[0]}: {len(places)} places in {len(data) // 1000} kB")


if __name__ == "__main__":
    main()
