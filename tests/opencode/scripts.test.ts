import { expect, test } from "bun:test"
import { tools } from "../../plugin/generated/catalog.ts"
import { agents, rules, sharedHost } from "./fixtures.ts"
import { HttpError, V2 } from "./harness/index.ts"

const host = sharedHost(V2, () => ({
  config: {
    ...rules(V2, [["utilities_time_zones", "*", "ask"]]),
    ...agents(V2, { strict: { mode: "all", ...rules(V2, [["utilities_time_now", "*", "deny"]]) } }),
  },
}))

async function refusal(method: string, input: unknown, directory?: string) {
  const error = await host()
    .rpc(method, input, directory)
    .catch((thrown) => thrown)
  expect(error).toBeInstanceOf(HttpError)
  return JSON.parse(error.body)
}

test("opencode api runs a tool with no model", async () => {
  const session = await host().session()
  const body = JSON.stringify({ input: { sessionID: session.id, input: { timezones: ["Asia/Tokyo"] } } })
  const target = ["--server", host().url, "-H", `x-opencode-directory:${host().directory}`]
  const post = (method: string) =>
    host().sandbox.cli(["api", ...target, "post", `/api/rpc/utilities.tools.tools/${method}`, "-d", body])

  const now = await post("time_now")
  expect(JSON.parse(now.stdout).output.times[0].utc_offset).toBe("+09:00")
  const failed = await post("timer_list")
  expect(failed.status).toBe(1)
  expect(failed.stdout + failed.stderr).toContain("INPUT_INVALID")
  expect(host().model.requests).toEqual([])
})

test("the screen's channel, which a script can reach, runs only the user's own acts", async () => {
  const session = await host().session({ directory: host().addProject() })
  const send = async (method: string, input: object) => {
    const body = { input: { method, input, session: session.id } }
    return (await host().request("POST", "/api/rpc/utilities.tools.screen/request", body, session.directory)).output
  }
  expect((await send("timer_set", { name: "tea", in: "0s", wake: true })).error).toContain("no such method")
  expect((await send("timer_command", { text: "5m tea", wake: true })).error).toStartWith("INPUT_INVALID")
  expect((await session.call("timer_list")).total).toBe(0)
})

test("a script sees the model's timers and the status", async () => {
  const session = await host().session()
  await session.call("timer_set", { name: "tea", in: "1h" })
  expect(await host().rpc("timer_get", { sessionID: session.id, input: { name: "tea" } })).toMatchObject({
    name: "tea",
  })
  expect(await host().rpc("status", { sessionID: session.id })).toMatchObject({ host: { version: V2 } })
})

test("describe lists the methods with their schemas, and no other can be called", async () => {
  const { methods } = await host().rpc("describe", {})
  const names = methods.map((method: { name: string }) => method.name)
  expect(names).toEqual(expect.arrayContaining(["status", "time_now", "timer_list"]))
  expect(methods[names.indexOf("timer_get")]).toMatchObject({
    input: { required: ["name"] },
    output: { type: "object" },
  })

  const { id: sessionID } = await host().session()
  const never = ["timer_set", "timer_delete", "speech_synthesize", "speech_say", "speech_listen", "speech_toggle"]
  for (const name of [...never, ...tools.filter((tool) => tool.internal).map((tool) => tool.name)]) {
    expect((await refusal(name, { sessionID })).type).toBe("rpc.method_not_found")
  }
})

test("a deny stops even a time tool", async () => {
  const { id: sessionID } = await host().session({ agent: "strict" })
  expect((await refusal("time_now", { sessionID })).data).toEqual({ code: "PERMISSION_DENIED" })
})

test("an ask is refused with the rule to add, and leaves no prompt", async () => {
  const session = await host().session()
  const { message } = await refusal("time_zones", { sessionID: session.id })
  expect(message).toStartWith("PERMISSION_DENIED")
  expect(message).toContain('{"action":"utilities_time_zones","resource":"*","effect":"allow"}')
  expect(await session.prompts()).toEqual([])
})

test("the session must exist, have an agent, and be of this location", async () => {
  const directory = host().directory
  const agentless = (await host().request("POST", "/api/session", { location: { directory } })).data
  const foreign = await host().session({ directory: host().addProject() })

  expect((await refusal("time_now", { sessionID: "ses_nothing" })).data.code).toBe("SESSION_UNKNOWN")
  expect((await refusal("time_now", { sessionID: "nonsense" })).data.code).toBe("SESSION_UNKNOWN")
  expect((await refusal("time_now", { sessionID: agentless.id })).data.code).toBe("SESSION_AGENT_REQUIRED")
  expect((await refusal("time_now", { sessionID: foreign.id })).message).toMatch(/^SESSION_UNKNOWN: .*another location/)
})

test("a request of the wrong shape says what to send", async () => {
  const { id: sessionID } = await host().session()
  for (const input of [{}, null, "x", { sessionID: 5 }, { sessionID, timezones: ["UTC"] }]) {
    expect((await refusal("time_now", input)).message).toMatch(/^INPUT_INVALID: .*Next step: send /)
  }
  expect((await refusal("time_now", { sessionID, input: "UTC" })).data.code).toBe("INPUT_INVALID")
})
