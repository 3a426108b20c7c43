import { afterAll, describe, expect, setDefaultTimeout, test } from "bun:test"
import { TIMEOUT_MS } from "./fixtures.ts"
import { Sandbox, toolStep, V1, VERSIONS } from "./harness/index.ts"

setDefaultTimeout(TIMEOUT_MS)

describe.each(VERSIONS)("opencode run %s", (version) => {
  const sandbox = new Sandbox(version)
  afterAll(() => sandbox.remove())

  /** Sets a timer, lists the timers, and returns what the model read after each. */
  async function run(...flags: string[]) {
    const isV1 = version === V1
    const prompt = sandbox.model.script([
      toolStep(isV1, "timer_set", { name: "tea", in: "1h" }),
      toolStep(isV1, "timer_list"),
    ])
    const { status } = await sandbox.cli(
      ["run", ...(isV1 ? [] : ["--standalone"]), ...flags, prompt],
      sandbox.addProject(),
    )
    expect(status).toBe(0)
    const messages = sandbox.model.requestsWith(prompt).at(-1)?.messages ?? []
    const [set, list] = messages.filter((message) => message.role === "tool").map((message) => message.text)
    return { set, timers: JSON.parse(list ?? "{}").total }
  }

  test("declines, and leaves the model a sentence to act on", async () => {
    const { set, timers } = await run()
    expect(set).toMatch(/PERMISSION_DENIED: .* was declined.*\. Next step: go on without it/)
    expect(timers).toBe(0)
  })

  test("approves with --auto", async () => {
    expect((await run("--auto")).timers).toBe(1)
  })
})
