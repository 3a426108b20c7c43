import { describe, expect, test } from "bun:test"
import { mkdirSync, symlinkSync } from "node:fs"
import { type JsonSchema, tools } from "../../plugin/generated/catalog.ts"
import { copyPlugin, onlyIf, sharedHost } from "./fixtures.ts"
import { type ModelRequest, ROOT, V1, V2, VERSIONS } from "./harness/index.ts"

const offered = tools.filter((tool) => !tool.internal)

function keysAndChoices({ properties = {}, enum: choices = [], items, anyOf = [] }: JsonSchema): string[] {
  const nested = [...Object.values(properties), ...anyOf, ...(items ? [items] : [])]
  return [...Object.keys(properties), ...choices, ...nested.flatMap(keysAndChoices)]
}

/** A tool's line in Code Mode's listing, with each shared shape written out and without its comment. */
function expandedSignature(listing: string, name: string): string {
  const line = (start: string): string => listing.match(new RegExp(`^${start}\\S*`, "m"))?.[0] ?? ""
  return line(`${name}\\(`).replace(/[A-Z]\w+/g, (shape) => line(`${shape}=`))
}

describe.each(VERSIONS)("OpenCode %s", (version) => {
  const host = sharedHost(version)

  async function firstRequest(plugin: string | false): Promise<ModelRequest> {
    const prompt = host().model.script([])
    await (await host().session({ directory: host().addProject({ plugin }) })).send(prompt)
    return host().model.requestsWith(prompt)[0] as ModelRequest
  }

  test("a tool gives its answer, and takes input as people write it", async () => {
    const input = { datetime: "2026-11-15 12:00", from_timezone: " vancouver ", to_timezone: "UTC" }
    expect((await host().call("time_convert", input)).target.utc_datetime).toBe("2026-11-15T19:00:00Z")
    const added = await host().call("time_add", { date: "2013-01-31", operation: " ADD ", amount: "1", unit: "Months" })
    expect(added).toMatchObject({ result: "2013-02-28", month_end_clamped: true })
  })

  test("bad input gets a coded error, and the next call works", async () => {
    const session = await host().session()
    const refusals: [string, unknown, RegExp][] = [
      ["time_now", { timezons: ["UTC"] }, /^INPUT_INVALID: .*timezons.*"timezones"/],
      ["time_parse", {}, /^INPUT_INVALID: text: /],
      ["time_calendar", { date: "2026-02-30" }, /^INPUT_INVALID: date: /],
      ["timer_list", { limit: 1e6 }, /^INPUT_INVALID: limit: /],
      ["time_calendar", { date: "x".repeat(300_000) }, /^INPUT_LIMIT: /],
      ["status", { verbose: true }, /^INPUT_INVALID: .*verbose/],
    ]
    for (const [name, input, error] of refusals) await expect(session.call(name, input)).rejects.toThrow(error)
    expect((await session.call("time_calendar", { date: "2026-02-28" })).weekday).toBe("Saturday")
  })

  test("the model is shown every key and choice of every tool, within the budget", async () => {
    const [bare, ours] = [await firstRequest(false), await firstRequest(copyPlugin(host()))]
    const listing = ours.text.match(/^- utilities \(.*?\n\n/ms)?.[0] ?? ""
    const shown = (name: string): string =>
      version === V1
        ? JSON.stringify(ours.tools.find((tool) => tool.name === `utilities_${name}`)?.parameters)
        : expandedSignature(listing, name)
    for (const { name, input } of offered) {
      expect(shown(name).match(/\w+/g), name).toEqual(expect.arrayContaining(keysAndChoices(input)))
    }
    expect(JSON.stringify(ours.tools.filter(({ name }) => name.startsWith("utilities_")))).not.toContain('"type":[')
    for (const module of ["time", "weather", "speech"]) expect(ours.text).toContain(`utilities-${module}`)
    // Ours push some of OpenCode's own signatures out of 2.x's catalogue, so the difference alone would flatter them.
    expect(listing.length).toBeLessThanOrEqual(6000)
    expect(ours.bytes - bare.bytes).toBeLessThanOrEqual(version === V1 ? 20_000 : 6000)
  })

  test("the model can load a skill", async () => {
    const input = version === V1 ? { name: "utilities-time" } : { id: "utilities-time" }
    const [skill] = await (await host().session()).turn([{ tool: "skill", input }])
    expect(skill?.text).toContain("timer_set(")
    expect(skill?.text).not.toContain("description: Dates")
  })

  onlyIf(version === V2)("a script combines tools and catches their errors", async () => {
    const result = await (await host().session()).script(`
      const { result } = await tools.utilities.time_add({ date: "2026-03-01", duration: "3 weeks" })
      const { iso_week } = await tools.utilities.time_calendar({ date: result })
      const { times } = await tools.utilities.time_now()
      try { await tools.utilities.timer_get({ name: "none" }) } catch (error) { return [iso_week, times.length, error.message] }`)
    expect(result).toEqual([12, 1, expect.stringMatching(/^TIMER_NOT_FOUND: /)])
  })

  function withCustomTools(setup: object): string {
    const files = { ".opencode/tools/my.ts": 'export { time_now, timer_set } from "opencode-utilities/tools"' }
    const directory = host().addProject({ ...setup, files })
    mkdirSync(`${directory}/.opencode/node_modules`, { recursive: true })
    symlinkSync(ROOT, `${directory}/.opencode/node_modules/opencode-utilities`)
    return directory
  }
  const customCalls = [
    { tool: "my_time_now", input: { timezones: null, format: null } },
    { tool: "my_timer_set", input: { name: "tea", in: "1h" } },
  ]

  onlyIf(version === V1)("a custom tool works without the plugin, unless it would have to ask", async () => {
    const session = await host().session({ directory: withCustomTools({ plugin: false }) })
    const [now, set] = await session.turn(customCalls)
    expect(JSON.parse(now?.text ?? "").times).toHaveLength(1)
    expect(set).toEqual({ failed: true, text: expect.stringMatching(/^PERMISSION_DENIED: this tool needs the plugin/) })
  })

  onlyIf(version === V1)("beside the plugin, a custom tool takes its options and asks", async () => {
    const session = await host().session({ directory: withCustomTools({ options: { timezone: "Asia/Tokyo" } }) })
    const [now, set] = await session.turn(customCalls)
    expect(now?.text).toContain("Asia/Tokyo")
    expect(set?.failed).toBe(false)
    expect(session.asked).toMatchObject([{ action: "utilities_timer_set" }])
  })
})
