import { describe, expect, setDefaultTimeout, test } from "bun:test"
import { Laptop } from "../need/laptop.ts"
import { TIMEOUT_MS } from "./fixtures.ts"
import { type ModelRequest, startHost, toolStep, until, V1, VERSIONS } from "./harness/index.ts"

setDefaultTimeout(TIMEOUT_MS)

const options = { calendars: { default: { country: "DE" }, oncall: {} }, weather: { location: "Kleinmachnow" } }

const timestamps = ({ messages }: ModelRequest): string[] =>
  messages.filter(({ role }) => role === "user").map(({ text }) => text.match(/<sent>(.*)<\/sent>/)?.[1] ?? "none")

function localTime(timeZone: string, at: number): string {
  const weekday = new Date(at).toLocaleDateString("en", { timeZone, weekday: "long" })
  return `${weekday} ${new Date(at).toLocaleString("sv", { timeZone }).slice(0, 16)} ${timeZone}`
}

describe.each(VERSIONS)("OpenCode %s", (version) => {
  test("each message keeps the local time it was sent at, through a change of zone and a restart", async () => {
    using laptop = new Laptop("Europe/Berlin")
    await using host = await startHost(version, { options, env: laptop.env })
    const session = await host.session()
    const began = Date.now()
    await session.turn([toolStep(version === V1, "time_now")])
    const ended = Date.now()
    laptop.travelTo("Asia/Tokyo")
    await Bun.sleep(50)
    expect((await session.call("time_now")).times[0].timezone).toBe("Asia/Tokyo")
    await using restarted = await startHost(version, { sandbox: host.sandbox, directory: host.directory })
    await session.on(restarted).send("And now?")

    const { requests } = host.model
    const last = requests.at(-1) as ModelRequest
    expect(requests).toHaveLength(5)
    for (const { messages, tools } of requests) {
      expect(last.messages.slice(0, messages.length)).toEqual(messages)
      expect(last.tools).toEqual(tools)
    }
    const tokyo = expect.stringMatching(/ Asia\/Tokyo$/)
    expect(timestamps(last).slice(1)).toEqual([tokyo, tokyo])
    expect(timestamps(last)[0]).toBeOneOf([began, ended].map((at) => localTime("Europe/Berlin", at)))
    expect(last.messages.filter(({ role }) => role === "system")).toHaveLength(1)
    expect(last.messages[0]?.text).toContain("work calendars: default, oncall.")
    expect(last.text).not.toContain("Kleinmachnow")

    await session.on(restarted).call("timer_set", { name: "tea", in: "1s", wake: true })
    const woken = await until("the wake", () => requests.find((request) => timestamps(request).length >= 5))
    expect(timestamps(woken)[4]).toEqual(tokyo)
  })

  test("clock: false sends neither the time nor the calendars", async () => {
    await using host = await startHost(version, { options: { ...options, clock: false } })
    await (await host.session()).send("Hello")
    expect(host.model.requests[0]?.text).toContain("Hello")
    expect(host.model.requests[0]?.text).not.toMatch(/<sent>|oncall/)
  })
})
