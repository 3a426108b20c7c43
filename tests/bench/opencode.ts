// Calls in a Code Mode loop in real OpenCode 2.x, beside a canned tool and mcp-server-time, and what the plugin adds
// to a turn.

import { join } from "node:path"
import { Notices } from "../../plugin/core/notices.ts"
import { Runtime } from "../../plugin/runtime/runtime.ts"
import { type Session, startHost, until, V2 } from "../opencode/harness/index.ts"
import { fillTimers, ordinary } from "./calls.ts"
import { duration, faster, interleave, nearFloor, printTable, pythonWith, type Row, timed } from "./measure.ts"

const ROUNDS = 15
const otherPlugins = [join(import.meta.dir, "floor")]
const rows: Row[] = []

const loop = (session: Session, tool: string, input: object, count: number) => () =>
  session.script(`const input = ${JSON.stringify(input)}, start = Date.now()
    for (let i = 0; i < ${count}; i++) await tools.${tool}(input)
    return (Date.now() - start) / ${count}`)

async function againstFloor(session: Session, tool: string, input: object, target: number, label = tool) {
  await session.script(`return tools.floor.keep(await tools.utilities.${tool}(${JSON.stringify(input)}))`)
  const { ours, floor } = await interleave(ROUNDS, {
    ours: loop(session, `utilities.${tool}`, input, 1000),
    floor: loop(session, "floor.answer", input, 1000),
  })
  rows.push(nearFloor(`\`${label}\` against a canned tool`, ours, floor, target))
}

async function timeCalls() {
  const command = [join(pythonWith("mcp-server-time", ["mcp-server-time"]), "mcp-server-time"), "--local-timezone=UTC"]
  await using host = await startHost(V2, {
    otherPlugins,
    config: { mcp: { servers: { time: { type: "local", command } } } },
  })
  const session = await host.session()
  for (const [tool, input] of Object.entries(ordinary)) {
    await againstFloor(session, tool, input, tool === "time_convert" ? 2 : 2.5)
  }

  const peerInput = { source_timezone: "Europe/Berlin", time: "15:00", target_timezone: "America/Chicago" }
  await until("mcp-server-time", () => loop(session, "time.convert_time", peerInput, 1)().then(String, () => ""))
  const { ours, peer } = await interleave(ROUNDS, {
    ours: loop(session, "utilities.time_convert", ordinary.time_convert, 1000),
    peer: loop(session, "time.convert_time", peerInput, 200),
  })
  rows.push(faster("`time_convert` against `mcp-server-time`", ours, peer, 8))
}

async function timeTimers(count: number) {
  await using host = await startHost(V2, { otherPlugins })
  const stateRoot = join(host.sandbox.home, ".local/share/opencode-utilities")
  const longestWrite = Math.max(...(await fillTimers(stateRoot, host.directory, count)))
  const session = await host.session()
  const among = `, ${count.toLocaleString("en")} timers`
  await againstFloor(session, "timer_get", { name: "timer 7" }, 3)
  await againstFloor(session, "timer_list", {}, 6)
  await againstFloor(session, "timer_check", {}, 6)
  for (const row of rows.slice(-3)) row[0] += among

  const runtime = new Runtime({ directory: host.directory, options: { stateRoot } })
  const fresh = await host.session()
  const notices = new Notices(runtime)
  const { check, turn } = await interleave(ROUNDS, {
    check: timed(200, () => notices.forRequest("a session", ["a message"])),
    turn: timed(1, () => fresh.send("Hello")),
  })
  runtime.close()
  const share = (100 * check) / turn
  rows.push([
    `Due check against a turn${among}`,
    duration(check),
    duration(turn),
    `${share.toFixed(2)}%`,
    "under 1%",
    share < 1,
  ])
  rows.push([`Longest write${among}`, duration(longestWrite), "", "", "under 50 ms", longestWrite < 50])
}

await timeCalls()
await timeTimers(10)
await timeTimers(10_000)
printTable(rows)
