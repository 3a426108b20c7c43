// 100 occurrences in a named zone: the reactor under Bun, from JSON in to formatted times out, against npm rrule and
// cron-parser, which only parse and make dates.

import { CronExpressionParser } from "cron-parser"
import { rrulestr } from "rrule"
import { faster, interleave, openReactor, printTable, type Row, timed } from "./measure.ts"

const count = 100
const timezone = "America/New_York"
const start = "2027-01-04T09:00:00-05:00"
const call = await openReactor()

const rrule = (rule: string): Date[] =>
  rrulestr(`DTSTART;TZID=${timezone}:20270104T090000\nRRULE:${rule};COUNT=${count}`, { cache: false }).all()
const cronParser = (rule: string): Date[] =>
  CronExpressionParser.parse(rule, { tz: timezone, currentDate: start })
    .take(count)
    .map((date) => date.toDate())

// rrule's dates are the clock times of the process's own zone, so they are true instants only in UTC.
process.env.TZ = "UTC"

const rows: Row[] = []
for (const [name, peer, rule] of [
  ["rrule", rrule, "FREQ=DAILY"],
  ["rrule", rrule, "FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH"],
  ["rrule", rrule, "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1"],
  ["rrule", rrule, "FREQ=YEARLY;BYMONTH=11;BYDAY=4TH"],
  ["cron-parser", cronParser, "* * * * *"],
  ["cron-parser", cronParser, "*/15 9-17 * * *"],
  ["cron-parser", cronParser, "30 9 * * 1-5"],
  ["cron-parser", cronParser, "0 0 1,15 * *"],
] as const) {
  const ours = () =>
    (call("time_recurrence", { rule, start, timezone, count }) as { occurrences: string[] }).occurrences
  if (ours().map(Date.parse).join() !== peer(rule).map(Number).join()) throw new Error(`${name} disagrees on ${rule}`)
  const times = await interleave(9, { ours: timed(100, ours), peer: timed(3, () => peer(rule)) })
  rows.push(faster(`\`${rule}\` against \`${name}\``, times.ours, times.peer, 2))
}
printTable(rows)
