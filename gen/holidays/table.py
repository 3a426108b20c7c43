"""Encodes places for wasm/holiday, whose decode.go describes the format."""

import zlib
from collections import defaultdict
from datetime import date

from model import Holiday, Place

EPOCH = date(1970, 1, 1)
NATIONWIDE, OBSERVED, ESTIMATED, HALF_DAY, CUSTOMARY = 1, 2, 4, 8, 16


class Writer(bytearray):
    def number(self, value: int) -> None:
        while value >= 0x80:
            self.append(value & 0x7F | 0x80)
            value >>= 7
        self.append(value)

    def text(self, value: str | bytes) -> None:
        data = value.encode() if isinstance(value, str) else value
        self.number(len(data))
        self.extend(data)

    def dates(self, days: list[date]) -> None:
        steps = Writer()
        for previous, day in zip([EPOCH, *days], days):
            steps.number((day - previous).days)
        self.text(steps)


def encode(place: Place) -> bytes:
    out = Writer()
    out.text(place.note)
    out.number(place.announced_through)
    out.dates(sorted(place.extra_workdays))

    out.number(len(place.views))
    for view in place.views:
        out.text(view.code)
        out.text("|".join(view.names))
        out.text("|".join(view.zones))
        out.number(view.has_main_zone)
        out.number(view.years[0])
        out.number(view.years[-1])
        out.dates([since for since, _ in view.weekends])
        for _, days in view.weekends:
            out.number(sum(1 << (day + 1) % 7 for day in days))  # Go's week starts on Sunday

    series = merge_views(place) | merge_customary(place)
    out.number(len(series))
    for name, local_name, flags, views, lacking in series:
        out.text(name)
        out.text(local_name)
        out.number(flags)
        out.text(views)
        out.text(lacking)
    for days in series.values():
        out.dates(days)
    return zlib.compress(out, level=9, wbits=-15)


def merge_views(place: Place) -> dict[tuple, list[date]]:
    """Returns each holiday's dates, by its names, its flags and the views that have it.

    Whole days come before half days, and nationwide before regional.
    """
    seen_in = defaultdict(list)
    for index, view in enumerate(place.views):
        for holiday in view.holidays:
            seen_in[holiday].append(index)
    days_off = [view.days_off() for view in place.views]
    has_national = defaultdict(set)
    for holiday in place.views[0].holidays:
        if not holiday.half_day:
            has_national[holiday.day].update(seen_in[holiday])

    def series(holiday: Holiday, views: list[int]) -> tuple:
        # A region may keep a nationwide holiday under a name of its own.
        renamed = not holiday.half_day and holiday.day in days_off[0] and has_national[holiday.day].isdisjoint(views)
        nationwide = 0 in views or renamed
        flags = NATIONWIDE * nationwide | OBSERVED * holiday.observed
        flags |= ESTIMATED * holiday.estimated | HALF_DAY * holiday.half_day
        lacking = [
            index
            for index, view in enumerate(place.views)
            if nationwide and not holiday.half_day and holiday.day.year in view.years
            if holiday.day not in days_off[index]
        ]
        return holiday.name, holiday.local_name, flags, bytes(views), bytes(lacking)

    def rank(holiday: Holiday) -> tuple:
        return holiday.half_day, 0 not in seen_in[holiday], -len(seen_in[holiday]), holiday.name, holiday

    dates = defaultdict(list)
    for holiday in sorted(seen_in, key=rank):
        dates[series(holiday, seen_in[holiday])].append(holiday.day)
    return dates


def merge_customary(place: Place) -> dict[tuple, list[date]]:
    """Does what merge_views does, for the customary days off."""
    seen_in = defaultdict(list)
    for index, view in enumerate(place.views):
        for holiday in view.customary:
            seen_in[holiday].append(index)
    dates = defaultdict(list)
    for holiday, views in sorted(seen_in.items()):
        dates[holiday.name, "", CUSTOMARY, bytes(views), b""].append(holiday.day)
    return dates
