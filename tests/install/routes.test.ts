// Every way to install, each from outside the checkout, with a fresh home, on real OpenCode.

import { afterAll, describe, expect, setDefaultTimeout, test } from "bun:test"
import { execFileSync } from "node:child_process"
import { appendFileSync, globSync } from "node:fs"
import { join } from "node:path"
import { works } from "../need/need.ts"
import { ROOT, Sandbox, startHost, Terminal, V2, VERSIONS } from "../opencode/harness/index.ts"
import { startStandIn } from "../openmeteo/standin.ts"
import { gitRepository, goEnvironment, pathWithoutGo, scratch, tarball } from "./sources.ts"

setDefaultTimeout(900_000)

const hasTmux = works("tmux", "-V")
const weather = await startStandIn()
afterAll(() => weather.stop())

const options = () => ({ weather: { baseUrl: weather.url } })

/** Uses the reactor, the timer store and the helper. */
async function expectTools(host) {
  const session = await host.session()
  expect(await session.call("time_calendar", { date: "2027-01-06" })).toMatchObject({ weekday: "Wednesday" })
  expect(await session.call("timer_set", { name: "tea", in: "1h" })).toMatchObject({ status: "pending" })
  expect((await session.call("weather_geocode", { query: "Paris" })).locations[0]).toMatchObject({ country_code: "FR" })
}

async function expectDialog(host) {
  if (host.isV1 || !hasTmux) return
  await using terminal = await Terminal.open(host)
  await terminal.openStatus()
  await terminal.shows("Next step")
}

describe.each(VERSIONS)("OpenCode %s", (version) => {
  test("the folder, added by ./build.sh install", async () => {
    const sandbox = new Sandbox(version)
    try {
      const env = { ...sandbox.env, ...goEnvironment }
      execFileSync("go", ["run", "./native/internal/install"], { cwd: ROOT, env })
      await using host = await startHost(version, { sandbox, plugin: false })
      expect(await host.call("time_calendar", { date: "2027-01-06" })).toMatchObject({ weekday: "Wednesday" })
      if (!hasTmux) return
      // 1.x needs the entry in tui.json, and 2.x must not load the TUI's plugin twice because of it.
      await using terminal = await Terminal.open(host)
      await terminal.openStatus()
      await terminal.press("Escape")
      await terminal.hides("Utilities status")
      await terminal.enter("/timer 20m tea")
      expect((await terminal.shows("tea 19:")).match(/tea 19:/g)).toHaveLength(1)
    } finally {
      await sandbox.remove()
    }
  })

  test("the tarball, with no Go", async () => {
    const env = { PATH: pathWithoutGo() }
    await using host = await startHost(version, { plugin: `file:${tarball()}`, options: options(), env })
    await expectTools(host)
    await expectDialog(host)
  })

  test("a git URL, built on first use", async () => {
    await using host = await startHost(version, { plugin: gitRepository(), options: options(), env: goEnvironment })
    await expectTools(host)
    await expectDialog(host)
  })

  test("a git URL with no Go says which tarball to use", async () => {
    await using host = await startHost(version, { plugin: gitRepository(), env: { PATH: pathWithoutGo() } })
    const status = await host.call("status")
    expect(JSON.stringify(status)).toContain("BINARY_MISSING")
    expect(status.nextStep).toContain(`${process.platform}-${process.arch}.tgz`)
  })
})

test("opencode plugin add takes the git URL", async () => {
  const sandbox = new Sandbox(V2, goEnvironment)
  try {
    expect(await sandbox.cli(["plugin", "add", gitRepository()])).toMatchObject({ status: 0 })
    await using host = await startHost(V2, { sandbox, plugin: false })
    expect(await host.call("time_calendar", { date: "2027-01-06" })).toMatchObject({ weekday: "Wednesday" })
  } finally {
    await sandbox.remove()
  }
})

test("a tarball's altered program is never started", async () => {
  const folder = scratch()
  execFileSync("tar", ["-xzf", tarball(), "-C", folder])
  expect(globSync("**/*.tgz", { cwd: folder })).toEqual([])
  appendFileSync(join(folder, "package/dist/bin/utilities"), "\0")
  await using host = await startHost(V2, { plugin: join(folder, "package"), options: options() })
  await expect(host.call("weather_geocode", { query: "Paris" })).rejects.toThrow("INTEGRITY_MISMATCH")
  expect(await host.call("time_calendar", { date: "2027-01-06" })).toMatchObject({ weekday: "Wednesday" })
})
