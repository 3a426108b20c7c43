import { describe, expect, test } from "bun:test"
import { existsSync, writeFileSync } from "node:fs"
import { version as ownVersion } from "../../plugin/generated/catalog.ts"
import { copyPlugin, sharedHost } from "./fixtures.ts"
import { V1, VERSIONS } from "./harness/index.ts"

describe.each(VERSIONS)("OpenCode %s", (version) => {
  const host = sharedHost(version)

  test("the tool reports every part", async () => {
    const session = await host().session({ directory: host().addProject({ options: { modules: { speech: false } } }) })
    const status = await session.call("status")
    expect(status).toMatchObject({
      state: "ready",
      nextStep: "None.",
      version: ownVersion,
      host: { version, tested: true },
      platform: `${process.platform}-${process.arch}`,
      modules: { time: { state: "ready" }, weather: { state: "ready" }, speech: { state: "DISABLED" } },
      data: { zones: expect.stringMatching(/^20\d\d[a-z]$/), holidays: expect.stringMatching(/\d/) },
      openMeteo: { connection: "none", tier: "free" },
      timers: { due: 0 },
      unaskedAgents: [],
      skills: [{ name: "utilities-time" }, { name: "utilities-weather" }],
    })
    expect(status.asks).toEqual(expect.arrayContaining(["utilities_timer_wake", "utilities_weather_current"]))
    expect(status.tools).toEqual(expect.arrayContaining(["time_now", "weather_current", "status"]))
    expect(existsSync(status.timers.store)).toBe(false)

    await session.call("timer_set", { name: "past", deadline: "2020-01-01T00:00Z" })
    expect(await session.call("status")).toMatchObject({ timers: { due: 1 }, nextStep: expect.stringContaining("due") })
    expect(existsSync(status.timers.store)).toBe(true)
  })

  test("/utilities-status posts it", async () => {
    const session = await host().session()
    const requests = host().model.requests.length
    await session.command("utilities-status")
    const posted = version === V1 ? host().model.requests.at(-1)?.text : (await session.inbox())[0]?.description
    expect(posted).toMatch(new RegExp(`^OpenCode +${version}, tested$`, "m"))
    expect(posted?.match(/^Next step /gm)).toHaveLength(1)
    expect(host().model.requests.length - requests).toBe(version === V1 ? 1 : 0)
  })

  test("a missing program removes its tools and skill, and status says why", async () => {
    const directory = host().addProject({ plugin: copyPlugin(host(), ["utilities.wasm"]) })
    const status = await host().call("status", {}, { directory })
    expect(status).toMatchObject({ state: "attention", modules: { weather: { state: "BINARY_MISSING" } } })
    expect(status.nextStep).toContain("./build.sh")
    const request = host().model.requests.at(-1)
    expect(JSON.stringify(request)).not.toMatch(/weather_current|utilities-weather/)
    expect(request?.text).toContain("utilities-time")
  })

  test("status still answers when the reactor or the store is damaged", async () => {
    const plugin = copyPlugin(host(), ["utilities.wasm"])
    writeFileSync(`${plugin}/dist/utilities.wasm`, "not WebAssembly")
    const broken = await host().call("status", {}, { directory: host().addProject({ plugin }) })
    expect(broken).toMatchObject({ state: "attention", nextStep: expect.stringContaining("INTEGRITY_MISMATCH") })

    const session = await host().session({ directory: host().addProject() })
    const { store } = (await session.call("status")).timers
    await Bun.write(store, "not a database, but long enough to have the header of one".repeat(20))
    expect(await session.call("status")).toMatchObject({
      state: "attention",
      nextStep: expect.stringMatching(/^TIMER_/),
    })
    expect((await session.call("time_now")).times).toHaveLength(1)
  })

  test("a user's skill replaces ours, and status names it", async () => {
    const path = ".opencode/skills/utilities-time/SKILL.md"
    const files = { [path]: "---\nname: utilities-time\ndescription: My own way with time.\n---\nMine.\n" }
    const directory = host().addProject({ files })
    const { skills } = await host().call("status", {}, { directory })
    expect(skills).toContainEqual({ name: "utilities-time", replacedBy: `${directory}/${path}` })
    expect(skills).toContainEqual({ name: "utilities-weather" })
    expect(host().model.requests.at(-1)?.text).toContain("My own way with time.")
  })
})
