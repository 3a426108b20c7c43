// utilities.wasm under Bun: its size, its first call, its slowest call and its memory.

import { execFileSync } from "node:child_process"
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Reactor } from "../../plugin/runtime/reactor.ts"
import { Store } from "../../plugin/runtime/store.ts"
import { ordinary } from "./calls.ts"
import { duration, interleave, nearFloor, printTable, root } from "./measure.ts"

const request = (tool: string, input: unknown) => ({ tool, input, now: Date.now(), systemZone: "Europe/Berlin" })

// A first call is timed in a new process, which has compiled nothing yet.
if (process.argv[2] === "--first-call") {
  const start = performance.now()
  const reactor = await Reactor.compile(readFileSync(process.argv[3] ?? ""))
  if (!reactor.call(request("time_convert", ordinary.time_convert)).output) throw new Error("the call failed")
  console.log(performance.now() - start)
  process.exit()
}

const [ours, empty] = [join(root, "dist/utilities.wasm"), join(root, ".cache/empty.wasm")]
execFileSync("go", ["build", "-ldflags=-s -w", "-buildmode=c-shared", "-o", empty, "./tests/bench/empty-reactor"], {
  cwd: root,
  env: { ...process.env, GOOS: "wasip1", GOARCH: "wasm" },
})
const firstCall = (path: string) => () =>
  Number(execFileSync(process.execPath, [import.meta.path, "--first-call", path]))
const first = await interleave(21, { ours: firstCall(ours), empty: firstCall(empty) })

const wasm = readFileSync(ours)
const reactor = await Reactor.compile(wasm)
reactor.call(request("time_now", {}))
const listed = globSync(join(root, "tests/conformance/testdata/*.jsonl"))
  .flatMap((path) => readFileSync(path, "utf8").trim().split("\n"))
  .map((line) => ({ ...request("", {}), ...JSON.parse(line) }))
const scratch = mkdtempSync(join(tmpdir(), "reactor-"))
const store = new Store(join(scratch, "state"), scratch)
let slowest = { tool: "", milliseconds: 0 }
for (const each of listed) {
  const start = performance.now()
  reactor.call(each, store.exchange)
  const milliseconds = performance.now() - start
  if (milliseconds > slowest.milliseconds) slowest = { tool: each.tool, milliseconds }
}
rmSync(scratch, { recursive: true })

const mixed = Object.entries(ordinary)
const mebibytes = [100_000, 900_000].map((calls) => {
  for (let index = 0; index < calls; index++) reactor.call(request(...mixed[index % mixed.length]))
  return reactor.memoryBytes / 2 ** 20
})

printTable([
  ["Size of utilities.wasm", `${(wasm.length / 1e6).toFixed(2)} MB`, "", "", "at most 7 MB", wasm.length <= 7e6],
  nearFloor("Compile and first call, against an empty Go reactor", first.ours, first.empty, 3.5),
  [
    `Slowest of ${listed.length} conformance calls, each made once`,
    duration(slowest.milliseconds),
    "",
    `\`${slowest.tool}\``,
    "under 50 ms",
    slowest.milliseconds < 50,
  ],
  [
    "Linear memory after 100,000 and 1,000,000 more calls",
    mebibytes.map((size) => `${size.toFixed(1)} MiB`).join(", "),
    "",
    "",
    "flat, under 32 MiB",
    mebibytes[1] < 32 && mebibytes[1] <= mebibytes[0] + 1,
  ],
])
