// Answers the questions in a JSON list on standard input with Temporal's polyfill. clock.py asks them.
const { readFileSync } = require("node:fs")
const { Temporal } = require("@js-temporal/polyfill")

const at = (local, zone, disambiguation) => Temporal.PlainDateTime.from(local).toZonedDateTime(zone, { disambiguation })
const write = (time) => time.toString({ timeZoneName: "never" })

const answers = {
  add: ({ datetime, timezone, duration }) => ({ result: write(at(datetime, timezone, "reject").add(duration)) }),

  between({ from, to, timezone }) {
    const [start, end] = [at(from, timezone, "reject"), at(to, timezone, "reject")]
    return {
      iso_duration: start.until(end, { largestUnit: "year" }).toString(),
      total_seconds: (end.epochMilliseconds - start.epochMilliseconds) / 1000,
    }
  },

  convert({ datetime, from, to }) {
    const [earlier, later] = [at(datetime, from, "earlier"), at(datetime, from, "later")]
    if (earlier.equals(later)) return { result: write(earlier.withTimeZone(to)) }
    if (!earlier.toPlainDateTime().equals(later.toPlainDateTime())) return { error: "nonexistent" }
    return { error: "ambiguous", offsets: [earlier.offset, later.offset] }
  },
}

const rows = JSON.parse(readFileSync(0, "utf8"))
console.log(JSON.stringify(rows.map((row) => ({ ...row, ...answers[process.argv[2]](row) }))))
