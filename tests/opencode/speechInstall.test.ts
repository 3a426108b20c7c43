// /utilities-speech-install up to its first request, which a stand-in for the model hub turns away.

import { afterAll, describe, expect, test } from "bun:test"
import { works } from "../need/need.ts"
import { onlyIf, type Rule, rules, sharedHost } from "./fixtures.ts"
import { ROOT, type Session, V1, V2, VERSIONS } from "./harness/index.ts"

const COMMAND = "utilities-speech-install"
const isBuilt = works(`${ROOT}/dist/bin/utilities-speech`)

describe.skipIf(!isBuilt).each(VERSIONS)("OpenCode %s", (version) => {
  let requests = 0
  const hub = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch() {
      requests++
      return new Response("", { status: 404 })
    },
  })
  afterAll(() => hub.stop(true))
  const host = sharedHost(version, () => ({ plugin: false, env: { HF_ENDPOINT: hub.url.origin } }))

  function sessionWith(list: Rule[]): Promise<Session> {
    requests = 0
    return host().session({
      directory: host().addProject({ config: rules(version, list) }),
    })
  }

  async function posted(session: Session, text = ""): Promise<string | undefined> {
    await session.command(COMMAND, text)
    return version === V1 ? host().model.requests.at(-1)?.messages.at(-1)?.text : (await session.inbox()).at(-1)?.text
  }

  onlyIf(version === V2)("it asks, with the size, before it downloads", async () => {
    const session = await sessionWith([])
    const declined = posted(session)
    const prompt = await session.nextPrompt()
    expect(prompt).toMatchObject({ action: "utilities_speech_download", metadata: { bytes: expect.any(Number) } })
    await session.answer(prompt, "reject")
    expect(await declined).toStartWith("PERMISSION_DENIED")
    expect(requests).toBe(0)

    const approved = posted(session)
    await session.answer(await session.nextPrompt(), "once")
    expect(await approved).toStartWith("DOWNLOAD_FAILED")
    expect(requests).toBeGreaterThan(0)
    expect(host().model.requests).toEqual([])
  })

  onlyIf(version === V1)("it gives the size, and downloads when it is repeated with yes", async () => {
    const session = await sessionWith([])
    const refusal = await posted(session)
    expect(refusal).toMatch(/\(\d+ MB[;)]/)
    expect(refusal).toContain("needs approval. Next step: run /utilities-speech-install yes")
    expect(requests).toBe(0)
    expect(await posted(session, " Yes ")).toStartWith("DOWNLOAD_FAILED")
    expect(requests).toBeGreaterThan(0)
  })

  test("a rule decides without asking", async () => {
    expect(await posted(await sessionWith([["utilities_speech_download", "*", "deny"]]), "yes")).toContain("denies")
    expect(requests).toBe(0)
    expect(await posted(await sessionWith([["utilities_speech_*", "*", "allow"]]))).toStartWith("DOWNLOAD_FAILED")
  })
})
