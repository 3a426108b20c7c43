// How long the largest store of timers holds OpenCode's thread, and what a countdown on screen costs while idle.

import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Runtime } from "../../plugin/runtime/runtime.ts"
import { works } from "../need/need.ts"
import { ROOT, startHost, Terminal, V1, VERSIONS, type Version } from "../opencode/harness/index.ts"
import { duration, printTable, type Row } from "./measure.ts"

const SETTLE_SECONDS = 40
const IDLE_SECONDS = 90
/** Of the CPU times in /proc, on every Linux. */
const TICKS_PER_SECOND = 100
const rows: Row[] = []

/** 10,000 timers, half of them due, each with the longest description and the most and longest tags. */
async function timeLargestStore() {
  const stateRoot = mkdtempSync(join(tmpdir(), "timers-"))
  const runtime = new Runtime({ directory: stateRoot, options: { stateRoot } })
  const tags = Array.from({ length: 16 }, (_, index) => `${index}`.padEnd(128, "t"))
  const approve = async () => {}
  for (let index = 0; index < 10_000; index++) {
    const input = { name: `timer ${index}`, in: index % 2 ? `${index}h` : "0s", description: "d".repeat(2048), tags }
    await runtime.call("timer_set", input, { approve })
  }

  const { seen } = await runtime.call("timer_news")
  const calls: [label: string, name: string, input: object][] = [
    ["`timer_list` by a tag that all have", "timer_list", { tag: tags[15] }],
    ["`timer_list` by that tag, last page", "timer_list", { tag: tags[15], offset: 9980 }],
    ["`timer_list` by a tag that none has", "timer_list", { tag: "none" }],
    ["A poll that finds no change", "timer_poll", {}],
    ["The news after a change", "timer_news", { seen }],
    ["A session's first notice", "timer_notice", { anchor: "message" }],
  ]
  for (const [label, name, input] of calls) {
    const times = []
    for (let round = 0; round < 9; round++) {
      const start = performance.now()
      await runtime.call(name, input, { session: `session ${round}` })
      times.push(performance.now() - start)
    }
    const median = times.sort((a, b) => a - b)[4] ?? 0
    rows.push([`${label}, 10,000 timers of 4 KB`, duration(median), "", "", "under 20 ms", median < 20])
  }
  runtime.close()
  rmSync(stateRoot, { recursive: true })
}

/** The user and system time of a process with all its threads. */
function cpuSeconds(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/.*\) /s, "").split(" ")
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND
}

/** Runs two OpenCodes side by side, one with a countdown and one that has never had a timer. */
async function timeIdleCountdown(version: Version) {
  const files: Record<string, string> = version === V1 ? { "tui.json": JSON.stringify({ plugin: [ROOT] }) } : {}
  await using counting = await startHost(version, { files })
  await using plain = await startHost(version, { files })
  for (const host of [counting, plain]) await host.call("timer_list")
  await counting.call("timer_set", { name: "tea", in: "50m" })
  await using countingScreen = await Terminal.open(counting)
  await using plainScreen = await Terminal.open(plain)
  await countingScreen.shows("tea 4")

  const groups = [
    [counting.pid, await countingScreen.pid()],
    [plain.pid, await plainScreen.pid()],
  ]
  const used = () => groups.map((pids) => pids.reduce((sum, pid) => sum + cpuSeconds(pid), 0))
  await Bun.sleep(SETTLE_SECONDS * 1000) // start-up's compiling and collecting go on for a while
  const before = used()
  await Bun.sleep(IDLE_SECONDS * 1000)
  const [ours = 0, floor = 0] = used().map((now, at) => (100 * (now - (before[at] ?? 0))) / IDLE_SECONDS)
  const percent = (share: number) => `${share.toFixed(2)}%`
  const label = `Idle CPU with a countdown against without, OpenCode ${version}`
  rows.push([label, percent(ours), percent(floor), `${percent(ours - floor)} more`, "under 1% more", ours - floor < 1])
}

await timeLargestStore()
if (process.platform === "linux" && works("tmux", "-V")) {
  for (const version of VERSIONS) await timeIdleCountdown(version)
}
printTable(rows)
