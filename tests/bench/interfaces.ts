// The same calls, small and large, through every interface but OpenCode.

import { execFileSync } from "node:child_process"
import { join } from "node:path"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js"
import { busyTeam, ordinary } from "./calls.ts"
import { cli, duration, interleave, openReactor, root, timed } from "./measure.ts"

const calls = [
  ...Object.entries(ordinary).map(([tool, input]) => ({ tool, input, note: "" })),
  {
    tool: "time_holidays",
    input: { mode: "list", country: "CH", year: 2031, regional: true },
    note: ", Switzerland with cantons",
  },
  {
    tool: "time_business_days",
    input: { mode: "between", country: "JP", from: "1975-01-01", to: "2075-01-01" },
    note: ", a century",
  },
  { tool: "time_recurrence", input: { ...ordinary.time_recurrence, count: 1000 }, note: ", 1,000 occurrences" },
  { tool: "time_meeting", input: busyTeam, note: ", five people with 1,000 busy times" },
  {
    tool: "time_business_days",
    input: { places: ["Bavaria", "Karnataka", "US"], from: "2027-01-01", to: "2031-12-31" },
    note: ", three places for five years",
  },
  {
    tool: "time_holidays",
    input: { places: ["Bavaria", "Karnataka", "US"], year: 2027 },
    note: ", three places",
  },
]

const requests = calls.map(({ tool, input }) => JSON.stringify({ tool, input, now: Date.now(), systemZone: "UTC" }))
const fromGo = execFileSync("go", ["run", "./tests/bench/gocalls", join(root, "dist/utilities.wasm"), ...requests], {
  cwd: root,
  encoding: "utf8",
}).split("\n")
const inBun = await openReactor()
const client = new Client({ name: "benchmark", version: "1" })
await client.connect(new StdioClientTransport({ command: cli, args: ["mcp"] }))

console.log("| Call | Go | Go, wazero | Bun | MCP | CLI, whole process |\n| --- | --- | --- | --- | --- | --- |")
for (const [index, { tool, input, note }] of calls.entries()) {
  const { bun, mcp, shell } = await interleave(7, {
    bun: timed(200, () => inBun(tool, input)),
    mcp: timed(50, () => client.callTool({ name: tool, arguments: input })),
    shell: timed(10, () => execFileSync(cli, ["call", tool, JSON.stringify(input)])),
  })
  const times = [...fromGo[index].split(" ").map(Number), bun, mcp, shell]
  console.log(`| \`${tool}\`${note} | ${times.map(duration).join(" | ")} |`)
}
await client.close()
