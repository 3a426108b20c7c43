// The orderings that real audio is too slow to cover. The other files here run the whole loop.

import { expect, test } from "bun:test"
import { VoiceLoop } from "../../plugin/voice/loop.ts"

/** Sessions named "parent/child" are subagents', and "elsewhere" is another location's. */
function setUp(mode = "conversation") {
  const [exchanges, sent, toasts] = [[], [], []]
  const host = {
    describe: async (session) => ({ parent: session.match(/^(.*)\//)?.[1], here: session !== "elsewhere" }),
    lastMessage: async (session) => `from ${session}`,
    prompt: async (session, text) => sent.push([session, text]),
  }
  const voice = {
    exchange: (exchange, signal) =>
      new Promise((resolve, reject) => {
        exchanges.push({ ...exchange, signal, resolve, reject })
        signal.addEventListener("abort", () => reject(signal.reason))
      }),
  }
  const loop = new VoiceLoop(host, voice, { toast: (message) => toasts.push(message), busy() {} }, mode)
  const record = async (answer) => sent.push(answer)
  return {
    loop,
    exchanges,
    sent,
    toasts,
    async happen(kind, session, more = {}) {
      loop.handle({
        kind,
        session,
        action: "shell",
        resources: [],
        answer: record,
        answerer: async () => record,
        ...more,
      })
      await Bun.sleep(0)
    },
    async reply(meaning, more = {}) {
      exchanges.at(-1).resolve({ meaning, heard: "words", ...more })
      await Bun.sleep(0)
    },
  }
}

test("sessions take turns, and each reply goes to the one that spoke", async () => {
  const { happen, reply, exchanges, sent } = setUp()
  await happen("finished", "a")
  await happen("finished", "b")
  expect(exchanges.map(({ topic }) => topic.text)).toEqual(["from a"])
  await reply("prompt", { heard: "one" })
  await happen("interrupted", "a")
  await reply("prompt", { heard: "two" })
  expect(sent).toEqual([
    ["a", "one"],
    ["b", "two"],
  ])
})

test("subagents, other locations and sessions that are off say nothing", async () => {
  const { loop, happen, exchanges } = setUp()
  await loop.setMode("quiet/child", "off")
  for (const session of ["a/child", "a/child/child", "elsewhere", "elsewhere/child", "quiet"]) {
    await happen("finished", session)
    await happen("failed", session)
  }
  await happen("permission", "quiet/child", { request: "1" })
  expect(exchanges).toEqual([])
})

test.each(["nothing", "unclear", "stop_listening", "stop_talking"])("a reply of %s sends nothing", async (meaning) => {
  for (const kind of ["finished", "permission", "form"]) {
    const { happen, reply, sent } = setUp()
    await happen(kind, "a", { request: "1", questions: [{ options: ["x"] }] })
    await reply(meaning)
    expect(sent).toEqual([])
  }
})

test("a yes that arrives as its request is settled goes to no other request", async () => {
  const { loop, happen, exchanges, sent } = setUp()
  await happen("permission", "a", { request: "1" })
  await happen("permission", "a", { request: "2" })
  exchanges[0].resolve({ meaning: "yes" })
  loop.silence()
  await happen("resolved", "a", { request: "1" })
  expect([sent, exchanges.length, exchanges[1].signal.aborted]).toEqual([[], 2, false])
})

test.each(["interrupted", "stopped", "deleted", "moved"])("%s drops a session's open requests", async (kind) => {
  const { happen, exchanges } = setUp()
  await happen("permission", "a", { request: "1" })
  await happen("permission", "a", { request: "2" })
  await happen(kind, "a")
  expect(exchanges.map(({ signal }) => signal.aborted)).toEqual([true])
})

test("a turn that starts by itself ends the talk of the last one, but not of a timer", async () => {
  const { loop, happen, exchanges } = setUp()
  await happen("finished", "a")
  loop.timersDue(["tea"], 1, "key")
  await happen("started", "a")
  await happen("interrupted", "a")
  expect(exchanges.map(({ topic, listen, signal }) => [topic.kind, listen, signal.aborted])).toEqual([
    ["finished", true, true],
    ["due", false, false],
  ])
})

test("timers are silent once the only session is off", async () => {
  const { loop, exchanges } = setUp()
  await loop.setMode("a", "off")
  loop.timersDue(["tea"], 1, "key")
  expect(exchanges).toEqual([])
})

test("a form is answered whole or not at all", async () => {
  const { happen, reply, exchanges, sent } = setUp()
  await happen("form", "a", { request: "1", questions: [{ options: ["x"] }, { options: ["y"] }] })
  await reply("chosen", { chosen: [0] })
  await reply("unclear")
  await happen("form", "a", { request: "2", questions: [{ options: ["x"] }, { options: [] }] })
  await reply("nothing")
  await reply("nothing")
  expect([sent, exchanges.map(({ listen }) => listen)]).toEqual([[], [true, true, false, false]])
})

test("stop listening leaves a session speaking, and stop talking does not", async () => {
  const { loop, happen, reply } = setUp()
  for (const [session, meaning] of Object.entries({ a: "stop_listening", b: "stop_talking" })) {
    await happen("finished", session)
    await reply(meaning)
  }
  expect(["a", "b", "c"].map((session) => loop.mode(session))).toEqual(["notify", "off", "conversation"])
})

test("a failure is shown once, and leaves the status when the device is back", async () => {
  const { loop, happen, reply, exchanges, toasts } = setUp("notify")
  for (const session of ["a", "b"]) {
    await happen("finished", session)
    exchanges.at(-1).reject(new Error("AUDIO_DEVICE"))
  }
  await happen("finished", "a")
  expect([toasts, loop.problem]).toEqual([["AUDIO_DEVICE"], "AUDIO_DEVICE"])
  await reply("nothing")
  expect(loop.problem).toBeUndefined()
})
