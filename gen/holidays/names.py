"""Writes the names by which wasm/holiday finds a region or a large city without its country."""

import unicodedata
from collections import Counter, defaultdict

import geography
from model import Place

MIN_CITY_POPULATION = 100_000
# A place must have this many times the people of a namesake to take the name.
NAME_LEAD = 4


def table(places: list[Place]) -> str:
    """Returns the lines that wasm/holiday/table.go describes, before they are folded and sorted."""
    listed = geography.facts("city")
    cities = [city for city in geography.cities() if city.population >= MIN_CITY_POPULATION or label(city) in listed]
    # Each meaning is a place's code, a city's zone or "", and the name as it is spelt there.
    by_name, by_code = defaultdict(Counter), defaultdict(Counter)
    for place in places:
        inland = [city for city in geography.cities() if city.country == place.code]
        for view in place.views[1:]:
            code, keys = f"{place.code}-{view.code}", set(map(key, view.names))
            people = sum(city.population for city in inland if city.region == view.code or key(city.name) in keys)
            for name in view.names:
                if len(name) > 3:
                    by_name[key(name)][code, "", name] = max(people, MIN_CITY_POPULATION)
                elif name.isalpha() and place.code in geography.facts("divisions"):
                    by_code[key(name)][code, "", name] = people
            if view.code.isalpha() and len(view.code) <= 3 and place.code in geography.facts("divisions"):
                by_code[key(view.code)][code, "", view.code] = people

    regions = {f"{place.code}-{view.code}" for place in places for view in place.views}
    for city in cities:
        code = f"{city.country}-{city.region}" if city.region and f"{city.country}-{city.region}" in regions else city.country
        for name in [city.name, *listed.get(label(city), [])]:
            known = [other for other, _, _ in by_name[key(name)]]
            # A region of that name, such as Augsburg or Milan, is the better answer for the same city.
            if code not in known and not any(other.startswith(f"{city.country}-") and is_home(other, city) for other in known):
                by_name[key(name)][code, city.zone, name] = city.population

    best_known = {key(name): country for name, (country,) in geography.facts("best-known").items()}
    zones = {"-".join(filter(None, [place.code, view.code])): view.zones for place in places for view in place.views}
    lines = []
    for kind, meanings_by_key in ("", by_name), ("code", by_code):
        for meanings in meanings_by_key.values():
            for (code, zone, name), people in meanings.items():
                owner = best_known.get(key(name))
                leads = code[:2] == owner or not owner and people * NAME_LEAD >= max(meanings.values())
                if leads or not kind:
                    fields = [name, code, "" if zones[code] == [zone] else zone, kind if leads else "namesake"]
                    lines.append("|".join(fields).rstrip("|") + "\n")
    return "".join(lines)


def label(city: geography.City) -> str:
    return f"{city.name}, {city.country}"


def is_home(region: str, city: geography.City) -> bool:
    """Reports whether a region with a city's name can be taken for that city."""
    code = region.partition("-")[2]
    return not city.region or len(code) > 3  # a longer code is a city with holidays of its own


def key(name: str) -> str:
    """Returns a key that is equal for names that differ only in case, accents or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.lower().replace("saint ", "st "))))
