import { expect, setDefaultTimeout, test } from "bun:test"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { standUp, standUpWeek } from "../need/calendar.ts"
import { program, useServers } from "./server.ts"

setDefaultTimeout(60_000)
const { start, newHome } = useServers()

test("a calendar is read in the server's folder, and elsewhere only if that is allowed", async () => {
  const home = newHome()
  for (const path of ["project/team.ics", "team.ics"]) writeFileSync(join(home, path), standUp)
  const server = await start({ home, options: { modules: { weather: false, speech: false } } })
  expect(await server.call("time_events", standUpWeek.input)).toMatchObject(standUpWeek.output)

  const outside = { ...standUpWeek.input, path: "~/team.ics" }
  expect(await server.refusal("time_events", outside)).toMatch(/^PERMISSION_DENIED: .*--allow/)
  const allowed = await start({ home, args: ["--allow", home] })
  expect(await allowed.call("time_events", outside)).toMatchObject(standUpWeek.output)
})

test("the command line gives the same events", async () => {
  const home = newHome()
  writeFileSync(join(home, "team.ics"), standUp)
  const { path, from, timezone } = standUpWeek.input
  const command = Bun.$`${program} time events ${path} --from ${from} --timezone ${timezone}`
  expect(await command.cwd(home).env({ HOME: home }).json()).toMatchObject(standUpWeek.output)
})
