import { expect, test } from "bun:test"
import { Turns } from "./turns.ts"

const sessionID = "s"
const busy = { type: "session.status", properties: { sessionID, status: { type: "busy" } } }
const idle = { type: "session.idle", properties: { sessionID } }
const error = (name) => ({
  type: "session.error",
  properties: { sessionID, error: { name, data: { message: "why" } } },
})
const message = (finish) => ({
  type: "message.updated",
  properties: { info: { sessionID, role: "assistant", finish } },
})

test.each([
  ["finishes", [busy, message(), message("stop"), busy, idle], "started finished"],
  ["fails", [busy, message(), error("APIError"), idle, message(), idle], "started failed"],
  ["fails before it starts", [error("UnknownError"), error("UnknownError"), idle], "failed"],
  ["recovers", [busy, error("ContextOverflowError"), busy, message("stop"), idle], "started finished"],
  ["is refused a request", [busy, message("tool-calls"), idle], "started stopped"],
  ["is interrupted", [busy, error("MessageAbortedError"), idle, message(), idle], "started interrupted interrupted"],
  ["is interrupted after its end", [busy, message("stop"), idle, idle], "started finished interrupted"],
])("a turn that %s", (_, events, kinds) => {
  const turns = new Turns()
  expect(events.flatMap((event) => turns.follow(event)?.kind ?? []).join(" ")).toBe(kinds)
})
