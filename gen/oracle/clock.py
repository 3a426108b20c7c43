"""Rows for time_add, time_between and time_convert, answered by Temporal's polyfill."""

import json
import subprocess
from datetime import timedelta
from pathlib import Path
from random import Random

from moments import ZONES, is_plain, month_end, near_change

ROWS = 150


def ask_temporal(subject: str, questions: list[dict]) -> list[dict]:
    command = ["node", Path(__file__).with_name("temporal.cjs"), subject]
    return json.loads(subprocess.run(command, input=json.dumps(questions).encode(), stdout=subprocess.PIPE, check=True).stdout)


def add(random: Random) -> list[dict]:
    questions = []
    while len(questions) < ROWS:
        zone, sign = random.choice(ZONES), random.choice([1, 1, -1])
        if random.random() < 0.5:  # whole days that land in or beside a clock change
            days = random.choice([1, 1, 2, 7, 30])
            start = near_change(random, zone) - timedelta(sign * days)
            duration = f"P{days}D" + random.choice(["", "", "T1H", "T90M"])
        else:
            start = month_end(random) if random.random() < 0.7 else near_change(random, zone)
            duration = random.choice(["P1M", "P1Y", "P13M", "P1M1D", "P1Y2M3DT4H5M6S", "P3W", "PT24H", "PT100000S"])
        if is_plain(start, zone):
            questions.append({"datetime": start.isoformat(), "timezone": zone, "duration": "-" * (sign < 0) + duration})
    return ask_temporal("add", questions)


def between(random: Random) -> list[dict]:
    questions = []
    while len(questions) < ROWS:
        zone = random.choice(ZONES)
        one = random.choice([month_end(random), near_change(random, zone)])
        other = random.choice([month_end(random), one + timedelta(days=random.choice([-31, -1, 0, 1, 28]), hours=random.randint(-3, 3))])
        start, end = random.sample([one, other], 2)
        if is_plain(start, zone) and is_plain(end, zone):
            questions.append({"from": start.isoformat(), "to": end.isoformat(), "timezone": zone})
    return ask_temporal("between", questions)


def convert(random: Random) -> list[dict]:
    questions = []
    for _ in range(ROWS):
        source, target = random.sample(ZONES, 2)
        wall = near_change(random, random.choice([source, source, target]))
        questions.append({"datetime": wall.isoformat(), "from": source, "to": target})
    return ask_temporal("convert", questions)
