"""Finds the years that the source really covers.

Its tables of lunar and gazetted dates end without a word: the year is still
answered, with those holidays left out.
"""

from collections import defaultdict

from holidays import HolidayBase
from holidays.groups.eastern import EasternCalendarHolidays

from model import YEARS, Holiday

# A holiday that stops after this year was not abolished: its table ran out.
LAST_YEAR_OF_KNOWN_LAW = 2030


def watch_lunar_tables() -> None:
    """Patches the package to record, in a place's `unlisted`, each holiday and year that its lunar tables lack."""
    add = EasternCalendarHolidays._add_eastern_calendar_holiday

    def add_or_note(self, name, dt_estimated, **options):
        if dt_estimated[0] is None:
            vars(self).setdefault("unlisted", set()).add((name, self._year))
        return add(self, name, dt_estimated, **options)

    EasternCalendarHolidays._add_eastern_calendar_holiday = add_or_note


def years(entity: HolidayBase, days: set[Holiday], ignored: set[str]) -> range:
    unlisted = {year for name, year in vars(entity).get("unlisted", ()) if name not in ignored}
    first = max(entity.start_year, min((holiday.day.year for holiday in days), default=YEARS[0]))
    listed = [year for year in YEARS if first <= year <= entity.end_year and year not in unlisted]
    last = listed[-1] if unlisted else min([listed[-1], *last_years_of_vanished(days)])
    return range(listed[0], last + 1)


def last_years_of_vanished(days: set[Holiday]) -> list[int]:
    """Returns the last year of each holiday that comes yearly and then never again."""
    seen = defaultdict(set)
    for holiday in days:
        if not holiday.observed:
            seen[holiday.name].add(holiday.day.year)
    return [
        last
        for held in seen.values()
        # Ignore the last ten years: a market omits a holiday that falls on a weekend, so it may yet return.
        if LAST_YEAR_OF_KNOWN_LAW < (last := max(held)) < YEARS[-10] and held.issuperset(range(last - 7, last))
    ]
