"""Writes schedules.jsonl: random schedules, each with the times that its own scheduler gives, or its refusal.

It needs systemd-analyze, Go, a JDK and Maven, so it is run apart from the other rows:

    python gen/oracle/schedules.py [ROWS_EACH [SEED]]
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

HERE = Path(__file__).resolve().parent
OUTPUT = HERE.parents[1] / "wasm/internal/timetool/testdata/oracle/schedules.jsonl"
# Quartz 2.5.0 passes over short months for L, and some months for W.
JARS = ["org.quartz-scheduler:quartz:2.3.2", "org.springframework:spring-context:6.2.1", "org.springframework:spring-core:6.2.1"]
LISTED = 5

# Each scheduler brings its own zone data, so these are zones whose rules have long been the same, with their changes in 2027.
CHANGES = {
    "America/New_York": ["2027-03-14", "2027-11-07"],
    "Europe/Berlin": ["2027-03-28", "2027-10-31"],
    "Australia/Sydney": ["2027-04-04", "2027-10-03"],
    "Asia/Kolkata": ["2028-02-28", "2027-12-31"],
}

MINUTES = ["0", "0", "30", "15,45", "*/20", "5-50/15", "7/25", "*/45"]
HOURS = ["0", "1", "2", "2", "9", "*", "*/6", "1-3", "9-17/4", "0,12"]
MONTHS = ["*"] * 8 + ["*/3", "FEB,NOV", "3-10", "mar-oct"]
DAYS = ["1", "13", "31", "*/2", "*/1", "1-7", "10-20/5", "1,15"]
WEEKDAYS = ["MON", "MON-FRI", "1", "2-6", "*/2", "*/3", "sun,wed", "6"]
LETTER_DAYS = ["L", "L-2", "LW", "15W", "1W", "5/10"]
LETTER_WEEKDAYS = ["6L", "FRI#2", "2#1", "7", "SAT-SUN", "SUN-TUE", "2/2"]

Question = tuple[str, datetime]
# An answer is Unix times, or None where the scheduler refuses the rule.
Answer = list[int] | None


def five_fields(random: Random, weekdays: list[str]) -> str:
    return " ".join(map(random.choice, [MINUTES, HOURS, DAYS + ["*"] * 10, MONTHS, weekdays + ["*"] * 12]))


def cron(random: Random) -> str:
    return five_fields(random, WEEKDAYS + ["0", "7", "5-7"])


def kubernetes(random: Random) -> str:
    if random.random() < 0.05:
        return random.choice(["@hourly", "@weekly", "@every 1h30m", "@every 24h", "@every 1.5s"])
    return five_fields(random, WEEKDAYS + ["0", "?", "7", "FRI-MON", "2/2"])


def spring(random: Random) -> str:
    """It leaves out #5, which Spring can take for the 1st of the month after one with no fifth week."""
    days, weekdays = DAYS + LETTER_DAYS + ["*", "?"] * 10, WEEKDAYS + LETTER_WEEKDAYS + ["0"] + ["*", "?"] * 10
    return " ".join(map(random.choice, [["0", "0", "10", "*/30"], MINUTES, HOURS, days, MONTHS, weekdays]))


def quartz(random: Random) -> str:
    day, weekday = random.choice(DAYS + LETTER_DAYS + ["*"] * 8), random.choice(WEEKDAYS + LETTER_WEEKDAYS + ["L", "3#5", "0", "*", "MON-FRI/2"])
    day, weekday = random.choice([(day, "?")] * 8 + [("?", weekday)] * 8 + [(day, weekday)])
    second, minute, hour, month, year = map(random.choice, [["0", "0", "0/30"], MINUTES, HOURS + ["22-2"], MONTHS, ["", "", "*", "2028", "2027-2035/4"]])
    return f"{second} {minute} {hour} {day} {month} {weekday} {year}".strip()


def systemd(random: Random) -> str:
    if random.random() < 0.1:
        return random.choice(["minutely", "hourly", "daily", "weekly", "monthly", "quarterly", "semiannually", "yearly", "daily UTC"])
    weekdays = [""] * 12 + ["Mon", "Mon..Fri", "sat,sun", "Wednesday", "Mon-Wed,Sun", "Fri..Mon"]
    dates = ["", "*-*-*"] * 6 + ["*-*-01", "*-*-1..7", "*-01/3-15", "03,11-*", "*-*~01", "*-*~07/2", "*-02~1..3", "28-*-31", "2027..2029-*-1,15"]
    hours, minutes = ["0", "01", "2", "02", "9..17", "*", "0/6", "8..20/4", "6,18"], ["00", "00", "30", "0/20", "15,45", "10..40/15", "*/5"]
    time = f"{random.choice(hours)}:{random.choice(minutes)}{random.choice(['', '', ':00', ':0/30'])}"
    return " ".join(filter(None, [random.choice(weekdays), random.choice(dates), time, random.choice([""] * 8 + ["UTC", "Asia/Tokyo"])]))


def ask_cronsim(questions: list[Question]) -> list[Answer]:
    def ask(rule: str, start: datetime) -> Answer:
        try:
            return [int(time.timestamp()) for time in islice(CronSim(rule, start), LISTED)]
        except CronSimError:  # unlike cron, it refuses a day that none of the months has
            return []

    return [ask(*question) for question in questions]


def ask_program(command: list[str], folder: Path) -> Callable[[list[Question]], list[Answer]]:
    def ask(questions: list[Question]) -> list[Answer]:
        lines = "".join(f"{rule}\t{start.tzinfo}\t{int(start.timestamp())}\t{LISTED}\n" for rule, start in questions)
        output = subprocess.run(command, input=lines, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout
        return [None if line == "refused" else list(map(int, line.split())) for line in output.splitlines()]

    return ask


def ask_systemd(questions: list[Question]) -> list[Answer]:
    def ask(rule: str, start: datetime) -> Answer:
        command = ["systemd-analyze", "calendar", f"--iterations={LISTED}", f"--base-time=@{int(start.timestamp())}", rule]
        result = subprocess.run(command, env=os.environ | {"TZ": str(start.tzinfo)}, capture_output=True, text=True, check=False)
        if "Failed to parse" in result.stderr:
            return None
        result.check_returncode()
        return [int(datetime.fromisoformat(time + "Z").timestamp()) for time in re.findall(r"\(in UTC\): \w+ (.{19})", result.stdout)]

    return [ask(*question) for question in questions]


def random_start(random: Random) -> datetime:
    """A time in the two days before a clock change, or in the months before it."""
    zone = random.choice(list(CHANGES))
    midnight = datetime.fromisoformat(random.choice(CHANGES[zone])).replace(tzinfo=ZoneInfo(zone))
    return (midnight.astimezone(UTC) - timedelta(minutes=random.randint(1, random.choice([60, 2880, 60000])))).astimezone(midnight.tzinfo)


def row(dialect: str, question: Question, answer: Answer) -> dict:
    rule, start = question
    found = {"dialect": dialect, "rule": rule, "start": start.isoformat(), "timezone": str(start.tzinfo)}
    if answer is None:
        return found | {"error": "refused"}
    return found | {"occurrences": [datetime.fromtimestamp(time, start.tzinfo).isoformat() for time in answer]}


def main(rows_each: str = "50", seed: str = "") -> None:
    rows = []
    with tempfile.TemporaryDirectory() as jars:
        for jar in JARS:
            subprocess.run(["mvn", "-q", "dependency:copy", f"-Dartifact={jar}", f"-DoutputDirectory={jars}"], cwd=jars, check=True)
        java = ["java", "-cp", f"{jars}/*", "Schedulers.java"]
        for generate, ask in {
            cron: ask_cronsim,
            kubernetes: ask_program(["go", "run", "."], HERE / "robfig"),
            spring: ask_program([*java, "spring"], HERE),
            quartz: ask_program([*java, "quartz"], HERE),
            systemd: ask_systemd,
        }.items():
            random = Random(generate.__name__ + seed)
            questions = [(generate(random), random_start(random)) for _ in range(int(rows_each))]
            rows += [row(generate.__name__, *pair) for pair in zip(questions, ask(questions), strict=True)]
    # The schedulers give up a search after some years, so an empty answer proves nothing.
    OUTPUT.write_bytes("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows if row.get("occurrences") != []).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
