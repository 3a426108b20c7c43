// What a user can find out after one of our programs has failed.

import { describe, expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { ABORTS, buildCrashingReactor, PANICS } from "../faults/crashing.ts"
import { copyPlugin, helpersOf, sharedHost } from "./fixtures.ts"
import { type Host, until, VERSIONS } from "./harness/index.ts"

/** Waits for a pattern to appear in OpenCode's log file, and returns the whole file. */
const logged = (host: Host, pattern: RegExp): Promise<string> =>
  until(`${pattern} in the log`, () => {
    const log = readFileSync(join(host.sandbox.home, ".local/share/opencode/log/opencode.log"), "utf8")
    return pattern.test(log) ? log : undefined
  })

describe.each(VERSIONS)("OpenCode %s", (version) => {
  const host = sharedHost(version)

  /** Starts a helper for a new project, by asking for the status. */
  async function withHelper() {
    const others = await helpersOf(host())
    const session = await host().session({ directory: host().addProject({ plugin: copyPlugin(host()) }) })
    await until("the helper to answer", async () => (await session.call("status")).speech)
    const [helper] = (await helpersOf(host())).filter((pid) => !others.includes(pid))
    return { session, helper }
  }

  test("the reactor's panics and traps reach the log and the status, without input", async () => {
    const plugin = copyPlugin(host(), ["utilities.wasm"])
    buildCrashingReactor(join(plugin, "dist"))
    const session = await host().session({ directory: host().addProject({ plugin }) })

    await expect(session.call("timer_get", { name: PANICS })).rejects.toThrow("INTERNAL")
    await logged(host(), /opencode-utilities: timer_get: panic of type string.*at main\.buggyExchange \(bugs\.go:/)
    expect((await session.call("status")).notes["Last failure"]).toMatch(
      /Z, timer_get: panic .* at main\.buggyExchange/,
    )

    await expect(session.call("timer_get", { name: ABORTS })).rejects.toThrow(`panic: ${ABORTS}`)
    const log = await logged(host(), /utilities\.wasm trapped .*at main\.abort \(bugs\.go:/)
    const status = await session.call("status")
    expect(status.notes["Last failure"]).toContain("trapped")
    expect(JSON.stringify([log, status])).not.toContain("secret")
  })

  test("the speech program's and the helper's exits reach the log and the status", async () => {
    const { session, helper } = await withHelper()
    process.kill(helper, "SIGQUIT") // Go prints its stacks and exits
    await logged(host(), /the helper program stopped \(exit status 2\).*at \S+ \(\w+\.go:\d+\)/)
    expect((await session.call("status")).notes["Last failure"]).toContain("the helper program stopped")

    const plugin = copyPlugin(host())
    await Bun.write(join(plugin, "dist/bin/utilities-speech"), "#!/bin/sh\nread request\necho a secret >&2\nexit 7\n")
    const other = await host().session({ directory: host().addProject({ plugin }) })
    await Bun.write(join(other.directory, "talk.wav"), "")
    await expect(other.call("speech_transcribe", { path: "talk.wav" })).rejects.toThrow("(exit status 7): a secret")
    expect(await logged(host(), /speech_transcribe: the speech program stopped \(exit status 7\)/)).not.toContain(
      "a secret",
    )
  })

  test("status answers while the helper is stopped, and recovers with it", async () => {
    const { session, helper } = await withHelper()
    process.kill(helper, "SIGSTOP")
    try {
      const status = await session.call("status")
      expect(status).toMatchObject({ state: "attention", nextStep: expect.stringContaining("has not answered") })
      expect(status.data.zones).toBeString()
    } finally {
      process.kill(helper, "SIGCONT")
    }
    await until("the helper to answer", async () => (await session.call("status")).speech)
  })
})
