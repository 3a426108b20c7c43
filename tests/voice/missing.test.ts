import { describe, expect, setDefaultTimeout, test } from "bun:test"
import { join } from "node:path"
import { TEST_ENV } from "../need/need.ts"
import { ROOT, startHost, until, VERSIONS } from "../opencode/harness/index.ts"
import { Room } from "./room.ts"
import { project, shareModels, toasts } from "./setup.ts"
import { hirePerson } from "./stage.ts"

setDefaultTimeout(180_000)
const person = hirePerson()

describe.skipIf(!person).each(VERSIONS)("what the loop lacks, on OpenCode %s", (version) => {
  test("with no audio device it says so once, and everything else works", async () => {
    await using room = await Room.open([])
    await using host = await startHost(version, { ...project(version, "conversation"), env: room.env })
    shareModels(host.sandbox)
    const events = await host.events()
    const session = await host.session()
    await session.turn()
    await until("the toast", () => toasts(events, /^AUDIO_DEVICE/)[0])
    await expect(session.call("speech_say", { text: "Hello." })).rejects.toThrow("AUDIO_DEVICE")
    await expect(session.call("speech_listen")).rejects.toThrow("AUDIO_DEVICE")
    expect((await session.call("time_now")).times).toHaveLength(1)
    expect((await session.call("status")).notes.Voice).toStartWith("AUDIO_DEVICE")
    expect(toasts(events, /AUDIO_DEVICE/)).toHaveLength(1)
  })

  test("with no models it downloads nothing, and says how to get them", async () => {
    let downloads = 0
    await using hub = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response(`${++downloads}`) })
    await using room = await Room.open()
    const env = { ...room.env, HF_ENDPOINT: hub.url.origin }
    await using host = await startHost(version, { ...project(version, "conversation"), env })
    const events = await host.events()
    const session = await host.session()
    await session.turn()
    expect(await until("the toast", () => toasts(events, /^SPEECH_ASSETS/)[0])).toContain("/utilities-speech-install")
    expect([downloads, await session.prompts()]).toEqual([0, []])
  })
})

describe.skipIf(!person)("utilities speech listen", () => {
  const listen = (room) =>
    Bun.$`${join(ROOT, "dist/bin/utilities")} speech listen`
      .env({ ...TEST_ENV, ...room.env })
      .nothrow()
      .quiet()

  test("does not take a sound card's own output for a microphone", async () => {
    await using room = await Room.open(["alsa_output.card"])
    expect(`${(await listen(room)).stderr}`).toContain("AUDIO_DEVICE: there is no microphone")
  })

  test("ends when the sound server dies", async () => {
    await using room = await Room.open()
    const listening = listen(room).then(({ stderr }) => `${stderr}`)
    await until("the microphone", async () => (await room.streams()).microphone)
    await room.close()
    expect(await listening).toContain("AUDIO_DEVICE")
  })
})
