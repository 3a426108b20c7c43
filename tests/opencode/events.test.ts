// time_events is the one time tool that runs in the helper and reads a file.

import { describe, expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { standUp, standUpWeek } from "../need/calendar.ts"
import { copyPlugin, onlyIf, type Rule, rules, sharedHost } from "./fixtures.ts"
import { ROOT, V2, VERSIONS } from "./harness/index.ts"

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

  onlyIf(version === V2)("the script in the docs and the skill leads from a calendar file to a free slot", async () => {
    const script = readFileSync(join(ROOT, "docs/calendars.md"), "utf8").match(/```js\n(.*?)```/s)?.[1] ?? ""
    expect(readFileSync(join(ROOT, "gen/catalog/skills/time.md"), "utf8")).toContain(script)
    const session = await host().session({ directory: await project([]) })
    const { slots } = await session.script(script.replace("next week", "2027-03-15").replace("work.ics", "team.ics"))
    // Berlin and Boston share 13:00 to 16:00 UTC that week, and Monday opens with the stand-up.
    expect(slots.slice(0, 2)).toMatchObject([
      { start_utc: "2027-03-15T13:15:00Z", end_utc: "2027-03-15T16:00:00Z" },
      { start_utc: "2027-03-16T13:00:00Z" },
    ])
  })

  onlyIf(version === V2)("a script can call it", async () => {
    const directory = await project([])
    const { id: sessionID } = await host().session({ directory })
    await host().pluginState(directory)
    const result = await host().rpc("time_events", { sessionID, input: standUpWeek.input }, directory)
    expect(result).toMatchObject(standUpWeek.output)
  })
})
