"""Rows for time_business_days, answered by NumPy. A row's to is not included, as in NumPy."""

from datetime import date, timedelta
from random import Random

import numpy

ROWS = 150
DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
WEEKENDS = [["Sat", "Sun"], ["Sat", "Sun"], ["Fri", "Sat"], ["Sun"], ["Fri", "Sun"], ["Fri", "Sat", "Sun"]]


def rows(random: Random) -> list[dict]:
    return [row(random) for _ in range(ROWS)]


def row(random: Random) -> dict:
    start, weekend = date(2020, 1, 1) + timedelta(random.randrange(4000)), random.choice(WEEKENDS)
    closed = sorted({str(start + timedelta(random.randint(-12, 12))) for _ in range(random.randrange(5))})
    calendar = numpy.busdaycalendar([day not in weekend for day in DAYS], closed)
    rules, reach = {"weekend": weekend, "closed": closed}, random.choice([3, 10, 70, 3000])
    if random.random() < 0.5:
        end = start + timedelta(random.randint(1, reach))
        return rules | {"from": str(start), "to": str(end), "count": int(numpy.busday_count(start, end, busdaycal=calendar))}
    days = random.randint(-reach, reach)
    # A day off is rolled against the direction of travel, so that Saturday plus one is Monday.
    result = numpy.busday_offset(start, days, roll="backward" if days > 0 else "forward", busdaycal=calendar)
    return rules | {"date": str(start), "days": days, "result": str(result)}
