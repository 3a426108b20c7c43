// Files as recorders write them, through the real command and a real model.

import { describe, expect, setDefaultTimeout, test } from "bun:test"
import { readdirSync, statSync } from "node:fs"
import { until } from "../opencode/harness/index.ts"
import { childOf, Desk, isRunning, RECORDED_WORDS, RECORDING, ready } from "./world.ts"

setDefaultTimeout(180_000)

/** Another reading from the same audiobook, of 3 s. */
const OTHER_RECORDING = RECORDING.replace("0930", "0880")
const OTHER_WORDS = /young man/i

describe.skipIf(!ready)("audio files", () => {
  test("a call keeps both speakers, and channel picks one", async () => {
    using desk = new Desk()
    const merge = "[0]apad=whole_dur=5[left];[1]adelay=1000,apad=whole_dur=5[right];[left][right]join"
    const path = await desk.record("call.wav", "-i", OTHER_RECORDING, "-filter_complex", merge)
    const call = await desk.speech("transcribe", "--path", path, "--language", "en", "--output", "call.srt")
    expect(call.segments).toMatchObject([
      { channel: "left", text: expect.stringMatching(RECORDED_WORDS) },
      { channel: "right", text: expect.stringMatching(OTHER_WORDS) },
    ])
    expect(await Bun.file(desk.path("call.srt")).text()).toMatch(/^\[left\] .*^\[right\] /ms)

    const right = await desk.speech("transcribe", "--path", path, "--language", "en", "--channel", "right")
    expect(right.text).toMatch(OTHER_WORDS)
    expect(right.text).not.toMatch(/might|\[/)
    await expect(desk.speech("transcribe", "--path", path, "--channel", "0")).rejects.toThrow(/use left, right/)
  })

  test("the default track is read, and track picks another", async () => {
    using desk = new Desk()
    const tracks = ["-map", "0", "-map", "1", "-disposition:a:0", "0", "-disposition:a:1", "default"]
    const path = await desk.record("a.mkv", "-i", OTHER_RECORDING, ...tracks)
    expect((await desk.speech("transcribe", "--path", path)).text).toMatch(OTHER_WORDS)
    expect((await desk.speech("transcribe", "--path", path, "--track", "1")).text).toMatch(RECORDED_WORDS)
  })

  test("a closed terminal leaves no process and no file", async () => {
    using desk = new Desk()
    const child = desk.start("synthesize", "--text", "This goes on and on. ".repeat(3000), "--path", "a.wav")
    const isGrowing = (name: string) => (statSync(desk.path(name), { throwIfNoEntry: false })?.size ?? 0) > 1000
    await until("speech to begin", () => readdirSync(desk.folder).some(isGrowing))
    const program = await until("the speech program", () => childOf(child.pid))
    // The terminal signals every process of the job.
    for (const pid of [program, child.pid]) process.kill(pid, "SIGHUP")
    await child.exited
    await until("the speech program to end", async () => !(await isRunning(program)))
    expect(readdirSync(desk.folder)).toEqual(["config.json"])
  })
})
