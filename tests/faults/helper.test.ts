import { afterAll, expect, test } from "bun:test"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { Helper } from "../../plugin/runtime/helper.ts"
import { currentInstall } from "../../plugin/runtime/install.ts"
import { Runtime } from "../../plugin/runtime/runtime.ts"
import { startStandIn } from "../openmeteo/standin.ts"
import { World } from "./world.ts"

const world = new World()
const standIn = await startStandIn()
const cacheHome = process.env.XDG_CACHE_HOME
process.env.XDG_CACHE_HOME = world.folder("cache")

afterAll(async () => {
  if (cacheHome === undefined) delete process.env.XDG_CACHE_HOME
  else process.env.XDG_CACHE_HOME = cacheHome
  await standIn.stop()
  await world[Symbol.asyncDispose]()
})

const start = () => new Runtime({ directory: world.project, options: { weather: { baseUrl: standIn.url } } })
const weather = (runtime, location, key) =>
  runtime.call("weather_current", { location }, { key, approve: async () => {} })

test("calls that start helpers for different keys at once are all answered", async () => {
  const runtime = start()
  try {
    const results = await Promise.all([weather(runtime, "Paris", undefined), weather(runtime, "Paris", "new")])
    expect(results.map(({ location }) => location.name)).toEqual(["Paris", "Paris"])
  } finally {
    runtime.close()
  }
}, 60_000)

test("closing stops a replaced helper that is still at work", async () => {
  await standIn.reset()
  await standIn.set({ faults: [{ kind: "hang", times: 1 }] })
  const runtime = start()
  const hanging = weather(runtime, "10,10", undefined).catch((error) => error.code)
  while ((await standIn.requests()).length === 0) await sleep(10)
  await weather(runtime, "20,20", "new")
  runtime.close()
  expect(await hanging).toBe("HELPER_FAILED")
}, 60_000)

/** Writes a shell script to run in the helper's place, and returns its path. */
function fakeHelper(name: string, body: string): string {
  const path = join(world.folder(name), "helper")
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 })
  return path
}

const request = { tool: "weather_current", input: { location: "30,30" }, options: {}, now: 0, systemZone: "UTC" }

test("a hung helper is killed, which fails its call", async () => {
  const crashes = []
  const helper = new Helper(fakeHelper("hung", "exec sleep 60"), undefined, (crash) => crashes.push(crash), 20)
  await expect(helper.call(request)).rejects.toThrow("HELPER_FAILED")
  expect(helper.running).toBe(false)
  expect(crashes).toEqual(["the helper program stopped (killed for not answering)"])
})

test("a helper that is busy with a slow call is left to finish it", async () => {
  const heartbeatMs = 1000
  await standIn.reset()
  await standIn.set({ delayMs: 3.5 * heartbeatMs })
  const helper = new Helper(await currentInstall().provide("helper"), undefined, () => {}, heartbeatMs)
  try {
    const slow = { ...request, options: { weather: { baseUrl: standIn.url } } }
    const { needs } = await helper.call(slow)
    expect(await helper.call({ ...slow, granted: needs })).toHaveProperty("output")
  } finally {
    helper.stop()
  }
}, 60_000)

test("no part of the key reaches an error, wherever the error output is cut", async () => {
  const program = fakeHelper("leaky", 'for i in $(seq 50); do echo "url=$OPEN_METEO_API_KEY"; done >&2; exit 3')
  const error = await new Helper(program, "Q".repeat(30), () => {}).call(request).catch((error) => error)
  expect(error.message).toMatch(/exit status 3.*url=\[key]/)
  expect(error.message).not.toContain("Q")
})
