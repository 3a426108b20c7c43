"""Picks the zones and times at which date arithmetic tends to go wrong."""

from calendar import monthrange
from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random
from zoneinfo import ZoneInfo

# Changes at midnight, of half an hour, in the southern summer, of a whole day, and none at all.
ZONES = [
    "Africa/Cairo",
    "Africa/Casablanca",
    "America/Havana",
    "America/New_York",
    "America/Santiago",
    "America/Sao_Paulo",
    "America/St_Johns",
    "Asia/Kathmandu",
    "Asia/Tehran",
    "Australia/Lord_Howe",
    "Australia/Sydney",
    "Europe/Berlin",
    "Europe/Dublin",
    "Europe/Moscow",
    "Pacific/Apia",
    "Pacific/Chatham",
    "UTC",
]

# Temporal's polyfill takes its zones from Node. Every recent release of them agrees about these years.
YEARS = range(2006, 2019)


@cache
def changes(zone: str) -> list[datetime]:
    """Returns the wall time, to the hour, just before each of a zone's clock changes."""
    rules, found = ZoneInfo(zone), []
    hour = datetime(YEARS[0], 1, 1, tzinfo=UTC)
    while hour.year in YEARS:
        before, hour = hour.astimezone(rules), hour + timedelta(hours=1)
        if before.utcoffset() != hour.astimezone(rules).utcoffset():
            found.append(before.replace(tzinfo=None, fold=0))
    return found


def near_change(random: Random, zone: str) -> datetime:
    """Returns a wall time within two hours of a clock change, or at a month's end in a zone that has none."""
    if not changes(zone):
        return month_end(random)
    return random.choice(changes(zone)) + timedelta(minutes=15 * random.randint(-2, 10))


def month_end(random: Random) -> datetime:
    year, month = random.choice(YEARS), random.randint(1, 12)
    day = monthrange(year, month)[1] - random.randint(0, 2)
    return datetime(year, month, day) + timedelta(seconds=random.randrange(86400))


def is_plain(wall: datetime, zone: str) -> bool:
    """Reports whether a wall time occurs exactly once."""
    rules = ZoneInfo(zone)
    return wall.replace(tzinfo=rules, fold=0).utcoffset() == wall.replace(tzinfo=rules, fold=1).utcoffset()
