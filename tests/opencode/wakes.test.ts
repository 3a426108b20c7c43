// Timers that start a turn.

import { describe, expect, test } from "bun:test"
import { renameSync, symlinkSync } from "node:fs"
import { agents, onlyIf, type Rule, rules, sharedHost } from "./fixtures.ts"
import { type Session, startHost, toolStep, until, V2, VERSIONS } from "./harness/index.ts"
import { bringDue, nextRequest, runSql, SETTLE_MS, storeOf, wakes } from "./timerFixtures.ts"

/** Sets a wake and returns the path of its store. */
async function setWake(session: Session, name: string, more = {}): Promise<string> {
  await session.call("timer_set", { name, in: "1h", wake: true, ...more })
  return storeOf(session)
}

describe.each(VERSIONS)("OpenCode %s", (version) => {
  const host = sharedHost(version)
  const system = version === V2 ? "system" : "prompt"
  const kitchen = agents(version, {
    cook: { mode: "all", [system]: "You are the cook." },
    critic: { mode: "all", [system]: "You are the critic." },
  })
  const config = { ...rules(version, [["utilities_timer_*", "*", "allow"]]), ...kitchen }
  const woken = (name: string) => until(`the wake ${name}`, () => wakes(host(), name)[0], 30_000)
  const sessionPath = ({ id }: Session) => `${version === V2 ? "/api" : ""}/session/${id}`

  /** Starts a turn that runs until the function that this returns is called. */
  async function keepBusy(session: Session): Promise<() => Promise<void>> {
    const turn = session.send(host().model.script([toolStep(host().isV1, "timer_set", { name: "other", in: "1h" })]))
    const prompt = await session.nextPrompt()
    return async () => {
      await session.answer(prompt, "reject")
      await turn
    }
  }

  test("with two processes, each wake starts one turn", async () => {
    const directory = host().addProject({ config })
    await using other = await startHost(version, { sandbox: host().sandbox, directory })
    await other.call("timer_list")

    const names = ["one", "two", "three"]
    const sessions = await Promise.all(names.map(() => host().session({ directory, agent: "cook" })))
    for (const [index, session] of sessions.entries()) {
      // Both processes have run the session, so neither defers to the other.
      await session.on(other).turn()
      await session.call("timer_set", { name: names[index], in: "1h", wake: true })
    }
    bringDue(await storeOf(await other.session()))
    await Promise.all(names.map(woken))
    await Bun.sleep(SETTLE_MS)
    for (const [index, name] of names.entries()) {
      expect(wakes(host(), name)).toHaveLength(1)
      expect(wakes(host(), name)[0]?.text).toContain("You are the cook.")
      expect(JSON.stringify(await sessions[index]?.messages()).split(" that you set is due")).toHaveLength(2)
    }
  })

  test("a wake is late if OpenCode was closed", async () => {
    const setup = { sandbox: host().sandbox, directory: host().addProject({ config }) }
    await using closed = await startHost(version, setup)
    const store = await setWake(await closed.session(), "late")
    await closed.kill("SIGKILL")
    bringDue(store)

    await host().call("timer_list", {}, { directory: setup.directory })
    await woken("late")
  })

  test("a wake runs as the session's current agent, and leaves it so", async () => {
    const session = await host().session({ directory: host().addProject({ config }), agent: "cook" })
    const store = await setWake(session, "switched")
    const [route, parts] = version === V2 ? ["agent"] : ["message", [{ type: "text", text: "Judge." }]]
    await host().request("POST", `${sessionPath(session)}/${route}`, { agent: "critic", parts }, session.directory)
    bringDue(store)

    expect((await woken("switched")).messages[0]?.text).toContain("You are the critic.")
    const info = await host().request("GET", sessionPath(session), undefined, session.directory)
    expect((info.data ?? info).agent).toBe("critic")
  })

  test("a wake that has run is quiet, and a replace arms it again", async () => {
    const session = await host().session({ directory: host().addProject({ config }) })
    bringDue(await setWake(session, "deploy", { description: "Check the rollout" }))
    await woken("deploy")
    const other = await host().session({ directory: session.directory })
    expect(await nextRequest(other)).not.toContain("is due")
    expect(await other.call("timer_get", { name: "deploy" })).toMatchObject({ status: "overdue", acknowledged: true })

    await other.call("timer_set", { name: "deploy", in: "0s", replace: true })
    const again = await until("the second wake", () => wakes(host(), "deploy")[1], 30_000)
    expect(again.text.match(/that you set is due.*Check the rollout/g)).toHaveLength(2)
  })

  test("a repeating wake waits for the turn that is running, also in another process", async () => {
    const directory = host().addProject({ config: kitchen })
    await using other = await startHost(version, { sandbox: host().sandbox, directory })
    const session = await host().session({ directory, agent: "cook" })
    await other.call("timer_list")
    const store = await setWake(session, "patient", { every: "5m" })
    const finish = await keepBusy(session)
    bringDue(store)
    // The other process leaves a wake alone for 4 s after it has seen it.
    await Bun.sleep(SETTLE_MS + 5000)
    expect(wakes(host(), "patient")).toHaveLength(0)
    await finish()

    expect((await woken("patient")).text).toContain("It repeats every 5 minutes until")
    await Bun.sleep(SETTLE_MS)
    expect(wakes(host(), "patient")).toHaveLength(1)
    expect(await other.call("timer_get", { name: "patient" })).toMatchObject({ status: "pending", wake: true })
  })

  test("the wakes of a deleted session become reminders, and hold up no other", async () => {
    const directory = host().addProject({ config })
    const [live, deleted] = [await host().session({ directory }), await host().session({ directory })]
    const store = await setWake(live, "live")
    const set = (_: unknown, at: number) => toolStep(host().isV1, "timer_set", { name: `${at}`, in: "1h", wake: true })
    await deleted.turn(Array.from({ length: 51 }, set))
    await host().request("DELETE", sessionPath(deleted), undefined, directory)
    runSql(store, `UPDATE timers SET deadline_ms = ${Date.now()} - 1000 * (name = 'live')`)

    await woken("live")
    await until("the reminder", async () => !(await host().call("timer_get", { name: "7" }, { directory })).wake)
    expect(await nextRequest(await host().session({ directory }))).toContain("and 46 more are due")
  })

  test.each([
    ["becomes a reminder", false],
    ["still runs if a link is left behind", true],
  ])("after the repository has moved, a wake %s", async (name, isLinked) => {
    const directory = host().addProject({ config })
    await Bun.$`git init -q`.cwd(directory)
    await using closed = await startHost(version, { sandbox: host().sandbox, directory })
    const store = await setWake(await closed.session(), name)
    await closed.kill()
    bringDue(store)
    const moved = `${directory}-moved`
    renameSync(directory, moved)
    if (isLinked) symlinkSync(moved, directory)

    const get = () => host().call("timer_get", { name }, { directory: moved })
    await until("the wake to be dealt with", async () => !(await get()).wake)
    if (isLinked) await woken(name)
    const notice = `Timer "${name}" is due.`
    expect((await nextRequest(await host().session({ directory: moved }))).includes(notice)).toBe(!isLinked)
  })

  test("a wake takes one prompt, which says what will happen, and a call that must fail takes none", async () => {
    const directory = host().addProject()
    const events = await host().events(directory)
    const session = await host().session({ directory })
    await session.call("timer_set", { name: "deploy", in: "20m", wake: true })
    await expect(session.call("timer_set", { name: "deploy", in: "5m" })).rejects.toThrow("TIMER_EXISTS")
    await expect(session.call("timer_delete", { name: "none" })).rejects.toThrow("TIMER_NOT_FOUND")
    expect(session.asked).toMatchObject([{ action: "utilities_timer_wake", resources: ["timer:deploy"] }])
    const words = 'Asking to start a turn in 20 minutes, for the timer "deploy".'
    await until("the toast", () => events.some(({ data }) => data?.message === words), 10_000)
  })

  test.each(["utilities_timer_set", "utilities_timer_wake"])(
    "a rule that denies %s stops a wake unasked",
    async (action) => {
      const deny: Rule = [action, "timer:secret", "deny"]
      const session = await host().session({ directory: host().addProject({ config: rules(version, [deny]) }) })
      const set = session.call("timer_set", { name: "secret", in: "1h", wake: true })
      await expect(set).rejects.toThrow(`PERMISSION_DENIED: a rule denies ${action}`)
      expect(session.asked).toEqual([])
    },
  )

  onlyIf(version === V2)("a wake fires after OpenCode has unloaded the idle location", async () => {
    const directory = host().addProject({ config })
    const loaded = async () => (await host().request("GET", "/api/debug/location")).flatMap(Object.values)
    await host().call("timer_set", { name: "idle", in: "6s", wake: true }, { directory })
    await host().request("DELETE", "/api/debug/location", undefined, directory)

    await woken("idle")
    expect((await loaded()).filter((path: string) => path.startsWith(directory))).toEqual([directory])
  })
})
