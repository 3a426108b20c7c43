"""Lists a calendar's events with recurring-ical-events: peer.py FILE FROM TO.

It prints the milliseconds that reading and listing took, and the events.
"""

import json
import sys
import time
from datetime import datetime
from pathlib import Path

import icalendar
import recurring_ical_events

path, start, end = sys.argv[1], *map(datetime.fromisoformat, sys.argv[2:])
began = time.perf_counter()
found = recurring_ical_events.of(icalendar.Calendar.from_ical(Path(path).read_bytes())).between(start, end)
elapsed = time.perf_counter() - began
events = [{"summary": e["SUMMARY"], "start": e.start.isoformat(), "end": e.end.isoformat()} for e in found]
print(json.dumps({"milliseconds": 1000 * elapsed, "events": events}))
