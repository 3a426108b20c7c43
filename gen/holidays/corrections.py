"""Applies corrections.txt. Each correction is a function of that name here."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import holidays

import source
from model import YEARS, Place

DAY_NAMES = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def load() -> dict[str, list[list[str]]]:
    """Returns each place's corrections, as a name followed by values."""
    by_place = defaultdict(list)
    for line in Path(__file__).with_name("corrections.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            code, correction, _source = line.split(" | ")
            by_place[code].append(correction.split())
    return by_place


def categories(corrections: list[list[str]]) -> list[str]:
    """The source's categories that hold a place's days off."""
    return next((values for name, *values in corrections if name == "categories"), ["public"])


def worked(corrections: list[list[str]]) -> set[tuple[str, str]]:
    """The region, or "all", and the name of each of the source's holidays that is no day off."""
    lines = [values for name, *values in corrections if name == "worked"]
    return {(region, name) for region, *words in lines for name in " ".join(words).split(", ")}


def apply(place: Place, corrections: list[list[str]]) -> None:
    """Makes the corrections that follow the reading of the source."""
    known = {f.__name__: f for f in (customary, days_in_lieu, announced, decreed, settled, no_extra_workdays, note, weekend)}
    for name, *values in corrections:
        if name not in ("categories", "no_half_days", "worked"):
            known[name](place, *values)


def customary(place: Place, origin: str, *words: str) -> None:
    """Marks days that most people or the banks take off, named by how their names end.

    origin is one of the package's categories, which is read for each region. With a place before it, as in
    AT/bank, that place's days are borrowed. Those of one of the country's own regions serve only the nationwide view.
    """
    lender, _, category = origin.rpartition("/")
    code, _, region = (lender or place.code).partition("-")
    blank, names = getattr(holidays, code)(), tuple(" ".join(words).split(", "))
    found = set()
    for view in place.views[:1] if region else place.views:
        _, days = source.read_days(blank, region if lender else view.code, [category])
        days = {h for h in days if h.name.removesuffix(" (observed)").endswith(names)}
        found |= {h.name.removesuffix(" (observed)") for h in days}
        taken = view.days_off() | {h.day for h in view.customary}
        view.customary |= {h for h in days if h.day not in taken and h.day.year in view.years}
    missing = [name for name in names if not any(other.endswith(name) for other in found)]
    if missing:
        raise SystemExit(f"{origin} has no holiday named {missing} for {place.code}")


def days_in_lieu(place: Place, since: str) -> None:
    """Russia's rule: outside January, a holiday on a weekend frees the next
    working day, unless a decree has moved that day off elsewhere."""
    for view in place.views:
        off = view.days_off()
        moved = {day for holiday in view.holidays for day in re.findall(r"\d{4}-\d\d-\d\d", holiday.name)}
        given = {holiday.day for holiday in view.holidays if holiday.name.endswith("(observed)")}
        for holiday in sorted(view.holidays):
            day = holiday.day
            if day.year < int(since) or day.month == 1 or day.weekday() < 5 or str(day) in moved:
                continue
            while day.weekday() >= 5 or day in off and day not in given:
                day += timedelta(1)
            if day not in given:
                names = {"name": f"{holiday.name} (observed)", "local_name": f"{holiday.local_name} (выходной)"}
                view.holidays.add(replace(holiday, day=day, observed=True, **names))


def announced(place: Place, year: str) -> None:
    """Years after this one are not yet in the source."""
    place.announced_through = int(year)


def decreed(place: Place, *name: str) -> None:
    """Years after the last holiday of this name are not yet announced."""
    place.announced_through = max(h.day.year for h in place.views[0].holidays if " ".join(name) in h.name)


def settled(place: Place) -> None:
    """Working days are no longer swapped, so no year awaits an announcement."""
    place.announced_through = 0


def no_extra_workdays(place: Place, since: str) -> None:
    """No weekend day is worked from this year on."""
    place.extra_workdays = {day for day in place.extra_workdays if day.year < int(since)}


def note(place: Place, *words: str) -> None:
    """A sentence that goes with the place's holiday lists."""
    place.note = " ".join(words)


def weekend(place: Place, *values: str) -> None:
    """Sets the weekend's days, always or `from` and `until` dates."""
    days = frozenset(DAY_NAMES.index(value) for value in values if value in DAY_NAMES)
    after = dict(zip(values, values[1:]))
    start = date.fromisoformat(after.get("from", f"{YEARS[0]}-01-01"))
    end = date.fromisoformat(after.get("until", f"{YEARS[-1]}-12-31")) + timedelta(1)
    for view in place.views:
        resumed = [other for since, other in view.weekends if since <= end][-1]
        changes = {since: other for since, other in view.weekends if not start <= since < end}
        view.weekends = sorted({**changes, start: days, end: resumed}.items())
