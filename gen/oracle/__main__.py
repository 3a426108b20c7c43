"""Writes the reference rows of wasm/internal/timetool/testdata/oracle.

The questions are random but seeded. The answers come from the libraries pinned beside this file, and never from our
own code. Where we differ on purpose, the row says why under "divergence" and has our answer under "ours".
"""

import json
import zoneinfo
from pathlib import Path
from random import Random

import business_days
import clock
import recurrence

OUTPUT = Path(__file__).resolve().parents[2] / "wasm/internal/timetool/testdata/oracle"

SUBJECTS = {
    "add": clock.add,
    "between": clock.between,
    "convert": clock.convert,
    "business_days": business_days.rows,
    "recurrence": recurrence.rows,
}


def main() -> None:
    zoneinfo.reset_tzpath([])  # so that the pinned tzdata is used, and not the system's
    OUTPUT.mkdir(parents=True, exist_ok=True)
    for subject, generate in SUBJECTS.items():
        rows = generate(Random(subject))
        lines = [json.dumps(row, separators=(",", ":")) + "\n" for row in rows]
        (OUTPUT / f"{subject}.jsonl").write_bytes("".join(lines).encode())
        print(f"{subject}: {len(rows)} rows")


if __name__ == "__main__":
    main()
