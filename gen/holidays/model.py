"""What the table holds, between reading the source and writing it out."""

from dataclasses import dataclass, field
from datetime import date

YEARS = range(1970, 2101)


@dataclass(frozen=True, order=True)
class Holiday:
    day: date
    half_day: bool
    name: str
    local_name: str
    observed: bool
    estimated: bool


@dataclass
class View:
    """A place as seen from one region, or nationwide when code is empty."""

    code: str
    names: list[str]
    years: range
    holidays: set[Holiday]
    # Each weekend holds from its date until the next. Monday is 0.
    weekends: list[tuple[date, frozenset[int]]]
    # Days that are worked in law, but that most people or the banks take off.
    customary: set[Holiday] = field(default_factory=set)
    # One zone for each clock, the most populous first, and whether that one stands for the whole view.
    zones: list[str] = field(default_factory=list)
    has_main_zone: bool = False

    def days_off(self) -> set[date]:
        return {holiday.day for holiday in self.holidays if not holiday.half_day}


@dataclass
class Place:
    """A country or a market. Its first view is the nationwide one."""

    code: str
    # A market's names. Those of countries are in wasm/country.
    names: list[str]
    views: list[View]
    extra_workdays: set[date] = field(default_factory=set)
    # Where days are decreed a year at a time, the last year that has been.
    announced_through: int = 0
    note: str = ""
