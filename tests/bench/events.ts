// time_events through every interface, and on a 10 MB export against Python's recurring-ical-events.

import { execFileSync } from "node:child_process"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js"
import { Runtime } from "../../plugin/runtime/runtime.ts"
import { startHost, V2 } from "../opencode/harness/index.ts"
import { calendarOfSize } from "./events/export.ts"
import { cli, duration, faster, interleave, printTable, pythonWith, root, timed } from "./measure.ts"

interface Listing {
  events: { summary: string; start: string; end: string }[]
}

const python = join(pythonWith("recurring-ical-events", ["recurring-ical-events", "tzdata"]), "python")
const range = { from: "2027-03-01T00:00:00+00:00", to: "2027-04-01T00:00:00+00:00", timezone: "UTC", count: 10_000 }
const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: root, encoding: "utf8" })
const canonical = ({ events }: Listing): string =>
  events
    .map(({ summary, start, end }) => `${Date.parse(start)} ${Date.parse(end)} ${summary}`)
    .sort()
    .join()

await using host = await startHost(V2)
const session = await host.session()
const runtime = new Runtime({ directory: host.directory })
const client = new Client({ name: "benchmark", version: "1" })
await client.connect(new StdioClientTransport({ command: cli, args: ["mcp"], cwd: host.directory }))
const input = { path: join(host.directory, "export.ics"), ...range }
const json = JSON.stringify(input)

console.log("| A month of | Go | Bun, through the helper | MCP | OpenCode 2.x | CLI, whole process |")
console.log("| --- | --- | --- | --- | --- | --- |")
for (const [label, bytes, calls] of [
  ["100 kB", 100_000, 20],
  ["10 MB", 10_000_000, 1],
] as const) {
  writeFileSync(input.path, calendarOfSize(bytes))
  const times = await interleave(5, {
    bun: timed(calls, () => runtime.call("time_events", input, { approve: async () => {} })),
    mcp: timed(calls, () => client.callTool({ name: "time_events", arguments: input })),
    opencode: () =>
      session.script(`const start = Date.now()
        for (let i = 0; i < ${calls}; i++) await tools.utilities.time_events(${json})
        return (Date.now() - start) / ${calls}`),
    shell: timed(calls, () => run(cli, "call", "time_events", json)),
  })
  const fromGo = Number(run("go", "run", "./tests/bench/events", json))
  console.log(`| ${label} | ${[fromGo, ...Object.values(times)].map(duration).join(" | ")} |`)
}
runtime.close()
await client.close()

const listing: Listing = JSON.parse(run(cli, "call", "time_events", json))
const { ours, peer } = await interleave(3, {
  ours: timed(1, () => run(cli, "call", "time_events", json)),
  peer() {
    const result = JSON.parse(run(python, join(import.meta.dir, "events/peer.py"), input.path, range.from, range.to))
    if (canonical(result) !== canonical(listing)) throw new Error("recurring-ical-events lists other events")
    return result.milliseconds
  },
})
console.log()
printTable([faster(`${listing.events.length} events of 10 MB against \`recurring-ical-events\``, ours, peer, 10)])
