// time_events is the one time tool that runs in the helper and reads a file.

import { describe, expect, test } from "bun:test"
import { standUp, standUpWeek } from "../need/calendar.ts"
import { copyPlugin, onlyIf, type Rule, rules, sharedHost } from "./fixtures.ts"
import { V2, VERSIONS } from "./harness/index.ts"

describe.each(VERSIONS)("OpenCode %s", (version) => {
  const host = sharedHost(version)

  async function project(list: Rule[], programs?: string[]): Promise<string> {
    const directory = host().addProject({
      plugin: copyPlugin(host(), programs),
      options: { modules: { weather: false, speech: false } },
      config: rules(version, list),
      files: { "team.ics": standUp, "private/team.ics": standUp },
    })
    await Bun.$`git init -q`.cwd(directory)
    return directory
  }

  test("a calendar is read under the host's rules, with weather and speech off", async () => {
    const directory = await project([
      ["read", "*", "ask"],
      ["read", "private/*", "deny"],
    ])
    const session = await host().session({ directory })
    expect(await session.call("time_events", standUpWeek.input)).toMatchObject(standUpWeek.output)
    expect(session.asked).toMatchObject([{ action: "read", resources: ["team.ics"] }])
    await expect(session.call("time_events", { path: "private/team.ics" })).rejects.toThrow("PERMISSION_DENIED")
  })

  test("with no helper it says so, and the other time tools work", async () => {
    const session = await host().session({ directory: await project([], ["utilities.wasm"]) })
    await expect(session.call("time_events", standUpWeek.input)).rejects.toThrow("BINARY_MISSING")
    expect(await session.call("time_add", { date: "2027-01-31", duration: "P1D" })).toMatchObject({ weekday: "Monday" })
  })

  onlyIf(version === V2)("a script can call it", async () => {
    const directory = await project([])
    const { id: sessionID } = await host().session({ directory })
    await host().pluginState(directory)
    const result = await host().rpc("time_events", { sessionID, input: standUpWeek.input }, directory)
    expect(result).toMatchObject(standUpWeek.output)
  })
})
