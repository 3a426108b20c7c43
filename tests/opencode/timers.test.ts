// How a due timer reaches the user and the model when it starts no turn.

import { Database } from "bun:sqlite"
import { describe, expect, test } from "bun:test"
import { mkdirSync, readdirSync, renameSync } from "node:fs"
import { rules, sharedHost } from "./fixtures.ts"
import { ROOT, toolStep, until, VERSIONS } from "./harness/index.ts"
import { bringDue, nextRequest, PAST, runSql, SETTLE_MS, storeOf } from "./timerFixtures.ts"

const dueLines = (text: string) => text.match(/^Timer .* is due.*$/gm) ?? []

describe.each(VERSIONS)("OpenCode %s", (version) => {
  const host = sharedHost(version)
  const config = rules(version, [["utilities_timer_*", "*", "allow"]])

  async function watchToasts(directory: string) {
    const events = await host().events(directory)
    return () => events.filter(({ type }) => type.includes("toast")).map(({ data }) => data.message)
  }

  test("a due timer shows one toast, starts nothing, and is told to each session once", async () => {
    const directory = host().addProject({ config })
    const toasts = await watchToasts(directory)
    const [first, second] = [await host().session({ directory }), await host().session({ directory })]
    expect(await nextRequest(first)).not.toContain("is due")

    await host().call("timer_set", { name: 'tea "now"', in: "1s", description: "Green" }, { directory })
    const requests = host().model.requests.length
    await until("the toast", () => toasts().length)
    await Bun.sleep(SETTLE_MS)
    expect(toasts()).toEqual(['Timer "tea \\"now\\"" is due. Its description: "Green"'])
    expect(host().model.requests).toHaveLength(requests)

    for (const session of [first, second, first]) {
      expect(dueLines(await nextRequest(session))).toEqual([expect.stringContaining("Green")])
    }
    expect(await nextRequest(await host().session())).not.toContain("is due")
  })

  test("a notice keeps its place, so that each request starts with the whole of the one before", async () => {
    const session = await host().session({ directory: host().addProject({ config }) })
    const step = (name: string, input: object) => toolStep(host().isV1, name, input)
    await host().call("timer_set", { name: "early", deadline: PAST }, { directory: session.directory })
    const first = host().model.requests.length
    await session.turn([step("timer_set", { name: "midway", deadline: PAST }), step("timer_delete", { name: "early" })])
    await session.turn()

    const requests = host().model.requests.slice(first)
    expect(requests.map(({ text }) => dueLines(text).length)).toEqual([1, 2, 2, 2])
    for (const [index, { messages }] of requests.slice(0, -1).entries()) {
      expect(requests[index + 1]?.messages.slice(0, messages.length)).toEqual(messages)
    }
  })

  // OpenCode repeats a request after a 503, and ends the turn after a 400.
  test.each([503, 400])("a request that the provider fails with %d does not use the notice up", async (status) => {
    const session = await host().session({ directory: host().addProject({ config }) })
    await host().call("timer_set", { name: "tea", deadline: PAST }, { directory: session.directory })
    const prompt = host().model.script([{ fail: "The provider is down.", status }])
    await session.send(prompt)
    const counts = host()
      .model.requestsWith(prompt)
      .map(({ text }) => dueLines(text).length)
    expect(counts).toEqual(status === 503 ? [1, 1] : [1])
    expect(dueLines(await nextRequest(session))).toHaveLength(1)
  })

  test("a timer is announced though it came due before one that already was", async () => {
    const directory = host().addProject({ config })
    const toasts = await watchToasts(directory)
    const session = await host().session({ directory })
    await session.call("timer_set", { name: "late", in: "1h" })
    await session.call("timer_set", { name: "tea", deadline: PAST })
    await until("the first toast", () => toasts().length)
    // This is what a write that lands late, or one made after the clock was set back, leaves in the store.
    runSql(await storeOf(session), "UPDATE timers SET deadline_ms = 1e12, updated_ms = 1e12 WHERE name = 'late'")
    expect(await nextRequest(session)).toContain('Timer "late" is due.')
    await until("the second toast", () => toasts().includes('Timer "late" is due.'))
  })

  test("a locked store neither holds up a prompt nor loses a notice", async () => {
    const session = await host().session({ directory: host().addProject({ config }) })
    await session.call("timer_set", { name: "tea", in: "1h" })
    const store = await storeOf(session)
    bringDue(store)
    {
      using database = new Database(store)
      database.run("BEGIN IMMEDIATE")
      // A tool's own call waits 15 s for the lock.
      const outcome = await Promise.race([nextRequest(session), Bun.sleep(12_000).then(() => "held up")])
      expect(outcome).not.toBe("held up")
    }
    expect(dueLines(await nextRequest(session))).toHaveLength(1)
  })

  test("timers follow a folder that became a repository while OpenCode was open", async () => {
    const directory = host().addProject({ config })
    await host().call("timer_set", { name: "tea", in: "1h" }, { directory })
    await Bun.$`git init -q`.cwd(directory)
    await until("the marker", () =>
      readdirSync(`${directory}/.git`).some((name) => /^opencode-utilities-\w+$/.test(name)),
    )
    const moved = `${directory}-moved`
    renameSync(directory, moved)
    expect(await Bun.$`${ROOT}/dist/bin/utilities timer list`.cwd(moved).env(host().sandbox.env).text()).toContain(
      "tea",
    )
  })

  test("a timer that the command line sets is noticed in a subfolder of the repository", async () => {
    const root = host().addProject({ config })
    const directory = `${root}/deep`
    mkdirSync(directory)
    await Bun.$`git init -q`.cwd(root)
    const events = await host().events(directory)
    const session = await host().session({ directory })
    await nextRequest(session)

    await Bun.$`${ROOT}/dist/bin/utilities timer set --name shell --in 1s`.cwd(root).env(host().sandbox.env).quiet()
    await until("the toast", () => events.some(({ data }) => data?.message === 'Timer "shell" is due.'))
    expect(await nextRequest(session)).toContain('Timer "shell" is due.')
  })
})
