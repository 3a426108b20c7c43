// The plugin's host for utilities.wasm, when the code inside it fails.

import { afterAll, expect, test } from "bun:test"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Reactor } from "../../plugin/runtime/reactor.ts"
import { ABORTS, buildCrashingReactor, PANICS } from "./crashing.ts"

const folder = mkdtempSync(join(tmpdir(), "reactor-"))
afterAll(() => rmSync(folder, { recursive: true }))
const reactor = await Reactor.compile(readFileSync(buildCrashingReactor(folder)))

const getTimer = (name: string, sql?: () => string) =>
  reactor.call({ tool: "timer_get", input: { name }, systemZone: "UTC" }, sql).error

function expectAnswers(): void {
  const { output } = reactor.call({ tool: "time_calendar", input: { date: "2027-01-06" }, systemZone: "UTC" })
  expect(output).toMatchObject({ weekday: "Wednesday" })
}

test("a panic fails its call, with frames and no values", () => {
  const error = getTimer(PANICS)
  expect(error?.code).toBe("INTERNAL")
  expect(error?.crash).toMatch(/^panic of type string\nat main\.buggyExchange \(bugs\.go:\d+\)\n/)
  expect(JSON.stringify(error)).not.toContain("secret")
  expectAnswers()
})

test("after Go aborts, that call alone sees its output, and the next gets a new instance", () => {
  for (let round = 0; round < 3; round++) {
    const error = getTimer(ABORTS)
    expect(error?.message).toContain(`): panic: ${ABORTS}.`)
    expect(error?.crash).toMatch(/^utilities\.wasm trapped \([\w ]+\)\nat main\.abort \(bugs\.go:\d+\)/)
    expect(error?.crash).not.toMatch(/secret|0x/)
    expectAnswers()
  }
})

test("an import that throws is a trap, whose report leaves out the error's text", () => {
  const error = getTimer("tea", () => {
    throw new TypeError("a secret\n    at another secret")
  })
  expect(error?.crash).toMatch(/^utilities\.wasm trapped \(TypeError\)\nat .*reactor\.test\.ts/)
  expect(JSON.stringify(error)).not.toContain("secret")
  expectAnswers()
})

test("a request with no time is answered for now", () => {
  const { output } = reactor.call({ tool: "time_calendar", input: { date: "today" }, systemZone: "UTC" })
  expect(Date.now() - Date.parse((output as { date: string }).date)).toBeWithin(0, 25 * 3_600_000)
})
