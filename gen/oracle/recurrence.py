"""Rows for time_recurrence. dateutil answers for RRULE, and cronsim, which follows Debian's cron, for cron."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice
from random import Random
from zoneinfo import ZoneInfo

from cronsim import CronSim
from dateutil.rrule import rrulestr

from moments import ZONES, is_plain, month_end, near_change

ROWS_EACH = 100
LISTED = 5

# Rules on which dateutil departs from RFC 5545: the rule, its start, why we differ, and our first dates.
DIVERGENCES = [
    (
        "FREQ=WEEKLY;BYDAY=MO,WE,FR;BYSETPOS=2",
        "2027-01-06",
        "BYSETPOS counts in the whole first week, where dateutil counts from the start",
        ["2027-01-06", "2027-01-13"],
    ),
    (
        "FREQ=YEARLY;INTERVAL=2;BYWEEKNO=1;BYDAY=MO",
        "2025-12-29",
        "a week belongs whole to its year, where dateutil cuts it at New Year",
        ["2025-12-29", "2028-01-03"],
    ),
    (
        "FREQ=YEARLY;BYWEEKNO=53;BYDAY=SA",
        "2021-06-01",
        "1 January 2022 is in ISO week 52, where dateutil takes it for week 53",
        ["2027-01-02", "2033-01-01"],
    ),
    (
        "FREQ=YEARLY;BYWEEKNO=20",
        "2027-05-19",
        "without BYDAY the weekday is the start's, where dateutil takes all seven days",
        ["2027-05-19", "2028-05-17"],
    ),
]


def rows(random: Random) -> list[dict]:
    found = [row(rrule(random), *start(random)) for _ in range(ROWS_EACH)]
    found += [row(cron(random), *start(random)) for _ in range(ROWS_EACH)]
    for rule, day, why, ours in DIVERGENCES:
        theirs = row(rule, datetime.fromisoformat(day), "UTC")
        found.append(theirs | {"divergence": why, "ours": [f"{date}T00:00:00+00:00" for date in ours]})
    return found


def start(random: Random) -> tuple[datetime, str]:
    while True:
        zone = random.choice([zone for zone in ZONES if zone != "Pacific/Apia"])  # no library has a rule for a lost day
        wall = random.choice([month_end(random), near_change(random, zone) - timedelta(random.randint(0, 2))])
        if is_plain(wall, zone):
            return wall, zone


def row(rule: str, wall: datetime, zone: str) -> dict:
    begins = wall.replace(tzinfo=ZoneInfo(zone))
    times = instants(rrulestr(rule, dtstart=begins)) if "FREQ" in rule else CronSim(rule, begins)
    first = [time.isoformat() for time in islice(times, LISTED + 1)]
    return {"rule": rule, "start": wall.isoformat(), "timezone": zone, "occurrences": first[:LISTED], "complete": len(first) <= LISTED}


def instants(walls: Iterator[datetime]) -> Iterator[datetime]:
    """dateutil yields wall times, even those that do not exist. Passing through UTC moves them as RFC 5545 says."""
    return (wall.astimezone(UTC).astimezone(wall.tzinfo) for wall in walls)


def rrule(random: Random) -> str:
    def some(*values: object) -> str:
        return ",".join(map(str, random.sample(values, random.randint(1, 2))))

    weekdays, ordinal = some("MO", "TU", "WE", "TH", "FR", "SA", "SU"), random.choice([1, 2, 4, -1, -2])
    rule = random.choice(
        [
            "DAILY",
            f"DAILY;BYHOUR={some(0, 2, 9, 23)};BYMINUTE={some(0, 30)}",
            f"WEEKLY;BYDAY={weekdays};WKST={random.choice(['MO', 'SU'])}",
            "MONTHLY",
            f"MONTHLY;BYMONTHDAY={some(1, 15, 29, 31, -1, -3)}",
            f"MONTHLY;BYDAY={ordinal}{weekdays[:2]}",
            f"MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS={some(1, 3, -1)}",
            "YEARLY",
            f"YEARLY;BYMONTH={some(2, 3, 10, 11)};BYDAY={ordinal}{weekdays[:2]}",
            f"YEARLY;BYYEARDAY={some(1, 60, 200, -1)}",
        ]
    )
    return f"FREQ={rule}" + random.choice(["", "", ";INTERVAL=2", ";INTERVAL=3", ";COUNT=4"])


def cron(random: Random) -> str:
    fields = [
        ["0", "30", "15,45", "*/20", "5-50/15"],
        ["0", "1", "2", "2", "*", "*/6", "1-3", "9-17/4"],
        ["*", "*", "*", "*", "1", "13", "*/2", "1-7", "10-20/5", "L"],
        ["*", "*", "*", "*", "*", "*/3", "FEB,NOV"],
        ["*", "*", "*", "MON", "MON-FRI", "0", "7", "*/2", "6,0"],
    ]
    return " ".join(map(random.choice, fields))
