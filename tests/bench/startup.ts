// What the plugin adds to the start of OpenCode 2.x, from launch until its plugins are loaded.
//
// Nothing is polled while the clock runs. The harness polls at intervals that grow by half each time, which would
// round a start up by as much as a half, and each request costs OpenCode time of its own.

import { join } from "node:path"
import { type HostSetup, startHost, until, V2 } from "../opencode/harness/index.ts"
import { median, nearFloor, printTable, root } from "./measure.ts"

const ROUNDS = Number(process.env.ROUNDS ?? 21)

/** Every start has a new home, so nothing is cached. */
async function start(setup: HostSetup): Promise<{ wall: number; cpu: number }> {
  // OpenCode sets plugins up in order, when a request first needs them. The last one prints the time.
  await using host = await startHost(V2, { otherPlugins: [join(import.meta.dir, "floor")], ...setup })
  const requested = Date.now()
  await host.request("GET", "/api/plugin")
  const [, loaded, cpu] = await until("the plugins", () => host.log.match(/floor loaded at (\d+), after (\d+) µs/))
  return { wall: host.launchMs + Number(loaded) - requested, cpu: Number(cpu) / 1000 }
}

// This is the entry that `./build.sh install` writes.
const plugin = join(root, "plugin")
const setups = {
  bare: { plugin: false },
  ours: { plugin },
  newOptions: { plugin, options: { timezone: "Europe/Paris" } },
} as const
const samples = { bare: [], ours: [], newOptions: [] }
for (let round = 0; round < ROUNDS; round++) {
  const entries = Object.entries(setups)
  for (const [name, setup] of round % 2 ? entries.toReversed() : entries) samples[name].push(await start(setup))
}

const row = (label: string, name: keyof typeof setups, measure: "wall" | "cpu", target: number) => {
  const [ours, bare] = [samples[name], samples.bare].map((list) => median(list.map((sample) => sample[measure])))
  return nearFloor(label, ours, bare, target)
}
printTable([
  row("Start-up, against OpenCode without the plugin", "ours", "wall", 1.05),
  row("The same in CPU time", "ours", "cpu", 1.05),
  row("First start after the options change", "newOptions", "wall", 1.2),
  row("The same in CPU time", "newOptions", "cpu", 1.2),
])
