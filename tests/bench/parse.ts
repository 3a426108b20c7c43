// time_parse against chrono-node, on the labelled phrases of wasm/phrase: their speed, and how their
// answers compare with the labels. With --differences it lists each phrase on which chrono-node differs.

import { readFileSync } from "node:fs"
import { join } from "node:path"
import { casual, type ParsedComponents } from "chrono-node"
import { duration, faster, interleave, openReactor, printTable, root, timed } from "./measure.ts"

const timezone = "America/New_York"
process.env.TZ = timezone // chrono-node follows a zone's clock changes only if it is the system's
const now = "2027-01-06T10:00:00-05:00"
const reference = new Date(now)

const phrases = readFileSync(join(root, "wasm/phrase/testdata/phrases.tsv"), "utf8")
  .split("\n")
  .filter((line) => line.includes("\t"))
  .map((line) => line.split("\t") as [text: string, label: string])

function matches(parsed: ParsedComponents | null | undefined, label: string): boolean {
  if (!parsed) return false
  if (label.includes("T")) return parsed.date().getTime() === Date.parse(label)
  const [year, month, day] = label.split("-").map(Number)
  return parsed.get("year") === year && parsed.get("month") === month && parsed.get("day") === day
}

function verdict(text: string, label: string): string {
  const [found] = casual.parse(text, reference)
  if (label.startsWith("!")) return found ? "answers what is labelled a refusal" : "agrees"
  if (!found) return "finds nothing"
  const [start = "", end] = label.split("..")
  if (matches(found.start, start) && (!end || matches(found.end, end))) return "agrees"
  if (found.text.length < text.trim().length - 1) return "differs, having skipped words"
  return end && !found.end ? "gives one day for a span" : "differs on the whole text"
}

const verdicts = Map.groupBy(phrases, ([text, label]) => verdict(text, label))
const agreed = (verdicts.get("agrees") ?? []).filter(([, label]) => !label.startsWith("!")).map(([text]) => text)
const pick = (index: number): string => agreed[index % agreed.length] ?? ""

const call = await openReactor()
const count = 10 * agreed.length
const times = await interleave(41, {
  ours: timed(count, (index) => call("time_parse", { text: pick(index), timezone, now })),
  chrono: timed(count, (index) => casual.parseDate(pick(index), reference)),
  floor: timed(count, () => call("time_parse", { text: "now", timezone, now })),
})
printTable([
  faster(`One of the ${agreed.length} phrases that both read, against chrono-node`, times.ours, times.chrono, 2),
])
console.log(`\nThe same call for the text "now", which is mostly JSON in and out, takes ${duration(times.floor)}.`)

console.log(`\n| On ${phrases.length} labelled phrases, chrono-node | Phrases |\n| --- | --- |`)
for (const [name, rows] of verdicts) console.log(`| ${name} | ${rows.length} |`)

if (process.argv.includes("--differences")) {
  console.log("\n| Phrase | Label | chrono-node | Verdict |\n| --- | --- | --- | --- |")
  for (const [name, rows] of verdicts) {
    for (const [text, label] of name === "agrees" ? [] : rows) {
      console.log(`| ${text} | ${label} | ${casual.parseDate(text, reference)?.toLocaleString("sv") ?? ""} | ${name} |`)
    }
  }
}
