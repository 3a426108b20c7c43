import { expect, setDefaultTimeout, test } from "bun:test"
import { readdirSync, readlinkSync } from "node:fs"
import { helpersOf, rules, TIMEOUT_MS, writePlugin } from "./fixtures.ts"
import { ROOT, Sandbox, startHost, until, V1, VERSIONS } from "./harness/index.ts"

const RELOADS = 50

setDefaultTimeout(3 * TIMEOUT_MS)

/** A plugin that counts, inside OpenCode's process, the reactor's compilations and our pending timeouts. */
const METER = `
const meter = (globalThis.meter ??= (() => {
  const counts = { compiled: 0, timeouts: new Set() }
  const { setTimeout: set, clearTimeout: clear } = globalThis
  const { compile } = WebAssembly
  WebAssembly.compile = (bytes) => (new Error().stack.includes("/plugin/runtime/") && counts.compiled++, compile(bytes))
  globalThis.setTimeout = Object.assign((callback, ...rest) => {
    if (!/plugin.(core|v1|v2|voice)./.test(new Error().stack.split("\\n")[2])) return set(callback, ...rest)
    const timeout = set(() => (counts.timeouts.delete(timeout), callback()), ...rest)
    counts.timeouts.add(timeout)
    return timeout
  }, set)
  globalThis.clearTimeout = (timeout) => (counts.timeouts.delete(timeout), clear(timeout))
  return counts
})())
const read = () => ({ compiled: meter.compiled, timeouts: meter.timeouts.size })
const tool = { name: "meter", description: "Count.", input: { type: "object" }, output: { type: "object" } }
export default {
  id: "meter",
  setup: async (ctx) => void (await ctx.tool.transform((tools) =>
    tools.add({ ...tool, options: { namespace: "utilities" }, execute: async () => ({ output: read() }) }))),
  server: async () => ({ tool: { utilities_meter: { ...tool, args: {}, execute: async () => JSON.stringify(read()) } } }),
}`

function openStores(pid: number): number {
  const targets = readdirSync(`/proc/${pid}/fd`).map((fd) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${fd}`)
    } catch {
      return "" // closed since the listing
    }
  })
  return targets.filter((target) => target.endsWith("timers.sqlite")).length
}

test.each(VERSIONS)(`${RELOADS} reloads of OpenCode %s leak no process, timeout, instance or file`, async (version) => {
  const sandbox = new Sandbox(version)
  const host = await startHost(version, {
    sandbox,
    plugin: writePlugin(sandbox, METER),
    otherPlugins: [ROOT],
    config: rules(version, [["utilities_*", "*", "allow"]]),
  })
  try {
    await host.call("timer_set", { name: "tea", in: "1h" })
    for (let reload = 0; reload < RELOADS; reload++) {
      await host.request("POST", version === V1 ? "/instance/dispose" : "/api/location/reload")
      // The request opens the timer store. The helper checks the input, so a wrong one starts it with no network.
      await expect(host.call("weather_current", { wrong: true })).rejects.toThrow("INPUT_INVALID")
    }

    await until("the old helpers to end", async () => (await helpersOf(host)).length === 1)
    const { compiled, timeouts } = await until("the watch", async () => {
      const counts = await host.call("meter")
      return counts.timeouts > 0 && counts
    })
    expect({ compiled, timeouts }).toEqual({ compiled: 1, timeouts: 1 })
    if (process.platform === "linux") expect(openStores(host.pid)).toBe(1)
  } finally {
    await host.stop()
    await sandbox.remove()
  }
})
