// Holidays and business days against npm date-holidays in Bun, and the CLI against Python's holidays.

import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import Holidays from "date-holidays"
import { cli, faster, interleave, openReactor, printTable, pythonWith, type Row, root, timed } from "./measure.ts"

const places = [
  { country: "DE", region: "BY" },
  { country: "GB", region: "ENG" },
  { country: "US", region: "NY" },
  { country: "FR", region: "57" },
  { country: "JP" },
  { country: "BR", region: "SP" },
  { country: "AU", region: "NSW" },
  { country: "PL" },
].map((place) => ({
  place,
  // Used well: built once and kept, with only the days off among its rules.
  peer: new Holidays({ country: place.country, state: place.region }, { types: ["public"], languages: ["en"] }),
}))

function nth(index: number) {
  const entry = places[index % places.length]
  if (!entry) throw new Error("no places")
  return { ...entry, year: 2000 + (Math.floor(index / places.length) % 30) }
}

/** Counts weekdays by arithmetic and takes off each year's holidays, which is as little work as the peer allows. */
function peerBusinessDays(peer: Holidays, firstYear: number, lastYear: number): number {
  const day = 86_400_000
  const isWeekday = (time: number) => (Math.floor(time / day) + 3) % 7 < 5
  const start = Date.UTC(firstYear, 0, 1)
  const end = Date.UTC(lastYear + 1, 0, 1)
  const weeks = Math.floor((end - start) / day / 7)
  let weekdays = weeks * 5
  for (let time = start + weeks * 7 * day; time < end; time += day) weekdays += Number(isWeekday(time))
  const off = new Set<number>()
  for (let year = firstYear; year <= lastYear; year++) {
    for (const holiday of peer.getHolidays(year)) off.add(Date.parse(holiday.date.slice(0, 10)))
  }
  return weekdays - [...off].filter((time) => time >= start && time < end && isWeekday(time)).length
}

const call = await openReactor()

function ourBusinessDays(place: object, firstYear: number, lastYear: number): number {
  const input = { mode: "between", from: `${firstYear}-01-01`, to: `${lastYear}-12-31`, ...place }
  return (call("time_business_days", input) as { business_days: number }).business_days
}

// The two differ on a few one-off days; more than that would mean that they do different jobs.
for (const { place, peer } of places) {
  const [ours, theirs] = [ourBusinessDays(place, 2001, 2030), peerBusinessDays(peer, 2001, 2030)]
  if (Math.abs(ours - theirs) > ours / 100) throw new Error(`${place.country}: ${ours} against ${theirs} days`)
}

const list = await interleave(9, {
  ours: timed(2400, (index) => call("time_holidays", { mode: "list", year: nth(index).year, ...nth(index).place })),
  peer: timed(240, (index) => nth(index).peer.getHolidays(nth(index).year)),
})

const count = await interleave(9, {
  ours: timed(240, (index) => ourBusinessDays(nth(index).place, nth(index).year, nth(index).year + 29)),
  peer: timed(places.length, (index) => peerBusinessDays(nth(index).peer, nth(index).year, nth(index).year + 29)),
})

const pinned = readFileSync(join(root, "gen/holidays/requirements.txt"), "utf8").match(/^holidays==.*/gm) ?? []
const python = join(pythonWith("holidays", pinned), "python")
const script = `import holidays, json, sys
days = holidays.country_holidays(sys.argv[1], subdiv=sys.argv[2] or None, years=2027)
print(json.dumps({str(day): name for day, name in sorted(days.items())}))`
const shell = await interleave(7, {
  ours: timed(places.length, (index) => {
    const { country, region = "" } = nth(index).place
    execFileSync(cli, ["time", "holidays", "--mode=list", "--year=2027", `--country=${country}`, `--region=${region}`])
  }),
  peer: timed(places.length, (index) => {
    const { country, region = "" } = nth(index).place
    execFileSync(python, ["-c", script, country, region])
  }),
})

const rows: Row[] = [
  faster("A year's holidays, against date-holidays", list.ours, list.peer, 15),
  faster("Business days over 30 years, against date-holidays", count.ours, count.peer, 50),
  faster("One CLI holiday query, against Python holidays", shell.ours, shell.peer, 10),
]
printTable(rows)
