"""Reads one country or market from the holidays package."""

import inspect
import re
from datetime import date, timedelta
from functools import cache
from pathlib import Path

import holidays
from holidays import HolidayBase

import coverage
from model import YEARS, Holiday, Place, View

OBSERVED = re.compile(r"observed|in lieu|substitut|alternative holiday|adjusted holiday|day off for", re.I)
HALF_DAY = re.compile(r"half-day|\(afternoon\)", re.I)
# These subdivisions differ in their school holidays alone.
SCHOOL_ZONE = re.compile(r"BE-.*|NL-.*|FR-Zone .")


def read(code: str, names: list[str], categories: list[str], half_days: bool, worked: set[tuple[str, str]]) -> Place:
    """Returns a place with the days off of the given categories, less those that a region works on."""
    blank = getattr(holidays, code)()
    regions = [] if names else [r for r in blank.subdivisions if not SCHOOL_ZONE.fullmatch(f"{code}-{r}")]
    half_days = half_days and "half_day" in blank.supported_categories
    place = Place(code, names, [])
    for region in ["", *regions]:
        entity, days = read_days(blank, region, categories)
        ignored = {name for where, name in worked if where in (region, "all")}
        unknown = ignored - {holiday.name for holiday in days}
        if unknown:
            raise SystemExit(f"{code}-{region} has no holiday named {sorted(unknown)}")
        days = {holiday for holiday in days if holiday.name.removesuffix(" (observed)") not in ignored}
        if half_days:
            off = {holiday.day for holiday in days}
            halves = read_days(blank, region, ["half_day"])[1]
            days |= {h for h in halves if h.day not in off and not entity.is_weekend(h.day)}
        years = coverage.years(entity, days, ignored)
        days = {holiday for holiday in days if holiday.day.year in years}
        place.views.append(View(region, region_names(code, blank, region), years, days, weekends(entity)))
        if not region:
            place.extra_workdays = {day for day in entity.weekend_workdays if day.year in years}
    return place


def read_days(blank: HolidayBase, region: str, categories: list[str]) -> tuple[HolidayBase, set[Holiday]]:
    own = blank.default_language or "en_US"
    in_english = own.startswith("en")
    english = populate(blank, region, categories, own if in_english else "en_US")
    local = english if in_english else populate(blank, region, categories, own)
    days = set()
    for day in english:
        for name in english.get_list(day):
            plain = without_estimated(english, name)
            local_name = plain if in_english else find_local_name(english, local, day, plain)
            days.add(
                Holiday(
                    day=day,
                    half_day=categories == ["half_day"] or bool(HALF_DAY.search(name)),
                    name=re.sub(r"(\d\d)/(\d\d)/(\d{4})", r"\3-\1-\2", plain),
                    local_name="" if local_name == plain else local_name,
                    observed=bool(OBSERVED.search(name)),
                    estimated="estimated" in name,
                )
            )
    return english, days


def populate(blank: HolidayBase, region: str, categories: list[str], language: str) -> HolidayBase:
    options = {"years": YEARS, "expand": False, "categories": categories, "language": language}
    if region:
        options["subdiv"] = region
    # A few countries hide by default that their future dates await the sighting of the moon.
    if "islamic_show_estimated" in inspect.signature(type(blank).__init__).parameters:
        options["islamic_show_estimated"] = hasattr(blank, "estimated_label")
    return type(blank)(**options)


def find_local_name(english: HolidayBase, local: HolidayBase, day: date, name: str) -> str:
    """Returns the local name of a holiday. Position cannot match it to the English one, since each
    language sorts a day's holidays differently, and assigns their days in lieu in that order."""
    nearby = range(-4, 5) if OBSERVED.search(name) else []
    names = [own for offset in (0, *nearby) for own in local.get_list(day + timedelta(offset))]
    names = [without_estimated(local, own) for own in names]
    return names[0] if len(names) == 1 else max(names, key=lambda own: agreement(english.tr, name, own))


@cache
def agreement(gettext, name: str, local_name: str) -> int:
    """Scores how well the translation's words, and any dates, match in two names."""
    found = [(len(own), own in local_name, other in name) for own, other in translations(gettext)]
    score = sum(length if ours and theirs else -length for length, ours, theirs in found if ours or theirs)
    return score + sum(digits.lstrip("0") in local_name for digits in re.findall(r"\d+", name))


@cache
def translations(gettext) -> list[tuple[str, str]]:
    """Returns every (local, English) pair of words behind a gettext function."""
    pairs, source = [], gettext.__self__
    while source:
        for own, other in getattr(source, "_catalog", {}).items():
            pairs.append((own.replace("%s", "").strip(), other.replace("%s", "").strip()))
        source = source._fallback
    return [pair for pair in pairs if all(pair)]


def without_estimated(entity: HolidayBase, name: str) -> str:
    """Takes out of a name what the estimated flag says."""
    for label, plain in ("observed_estimated_label", "observed_label"), ("estimated_label", ""):
        before, _, after = entity.tr(getattr(entity, label, "%s")).partition("%s")
        if (before or after) and name.startswith(before) and name.endswith(after):
            bare = name[len(before) : len(name) - len(after)]
            return entity.tr(getattr(entity, plain, "%s")) % bare
    return name.replace(" (estimated)", "")


def weekends(entity: HolidayBase) -> list[tuple[date, frozenset[int]]]:
    day = date(YEARS[0], 1, 1)
    changes = [(day, frozenset(entity._get_weekend(day)))]
    while type(entity)._get_weekend is not HolidayBase._get_weekend and day.year in YEARS:
        weekend = frozenset(entity._get_weekend(day))
        if weekend != changes[-1][1]:
            changes.append((day, weekend))
        day += timedelta(1)
    return changes


def region_names(code: str, blank: HolidayBase, region: str) -> list[str]:
    if not region:
        return []
    names = more_region_names().get(f"{code}-{region}", [])
    names = names + [alias for alias, target in blank.subdivisions_aliases.items() if target == region]
    # German is often typed with ue for ü.
    names += [name.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})) for name in names]
    return list(dict.fromkeys(names)) or [region]


@cache
def more_region_names() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("regions.txt").read_text("utf-8").splitlines()
    return {code: names.split("|") for code, names in (line.split(" ", 1) for line in lines)}
