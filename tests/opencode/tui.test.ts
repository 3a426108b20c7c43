import { describe, expect, test } from "bun:test"
import { works } from "../need/need.ts"
import { agents, copyPlugin, rules, sharedHost, smallTarball } from "./fixtures.ts"
import { type ProjectSetup, ROOT, Terminal, toolStep, until, V1, VERSIONS } from "./harness/index.ts"
import { bringDue, nextRequest, PAST, storeOf, wakes } from "./timerFixtures.ts"

describe.skipIf(!works("tmux", "-V")).each(VERSIONS)("OpenCode %s", (version) => {
  const host = sharedHost(version)

  /** Adds a project as the installer would, and waits for its plugin to load. */
  async function project({ plugin = ROOT, ...setup }: ProjectSetup = {}): Promise<string> {
    const files: Record<string, string> = version === V1 ? { "tui.json": JSON.stringify({ plugin: [plugin] }) } : {}
    const directory = host().addProject({ plugin, files, ...setup })
    if (version !== V1) await host().pluginState(directory)
    return directory
  }

  async function openTimers(terminal: Terminal): Promise<string> {
    await terminal.type("/timers")
    await terminal.shows("Timers: List")
    await terminal.press("Enter")
    return terminal.shows("Set a timer…")
  }

  /** Picks a timer in /timers, and then one of its actions. */
  async function act(terminal: Terminal, name: string, action: string): Promise<void> {
    await openTimers(terminal)
    await terminal.type(name)
    await terminal.hides("Set a timer…")
    await terminal.press("Enter")
    await terminal.shows("Snooze for…")
    await terminal.type(action)
    await terminal.hides("Snooze for…")
    await terminal.press("Enter")
  }

  test("from a tarball: /utilities opens the dialog, r refreshes it, and Esc closes it", async () => {
    const directory = await project({ plugin: await smallTarball(host()) })
    await using terminal = await Terminal.open(host(), { directory })
    await terminal.type("/utilities")
    await terminal.shows("Utilities: Status")
    await terminal.press("Enter")
    expect(await terminal.shows("Next step")).toMatch(/Timers +0 due/)

    await host().call("timer_set", { name: "tea", deadline: PAST }, { directory })
    await terminal.shows('Timer "tea" is due.')
    await terminal.press("r")
    await terminal.shows("1 due")

    await terminal.press("Escape")
    await terminal.hides("Next step")
    await terminal.type("rrr")
    await terminal.shows("rrr")
  })

  test("on a small terminal it is whole on 2.x, and reaches the timers in 1.x's lower dialog", async () => {
    const directory = await project({ options: { modules: { speech: false } } })
    await using terminal = await Terminal.open(host(), { directory, columns: 80, rows: 24 })
    await terminal.openStatus()
    const screen = await terminal.shows("Next step")
    expect(screen).toMatch(version === V1 ? /Version.*Timers.*Next step/s : /Version.*Tools +\d+.*Next step/s)
  })

  test("from a folder: the palette opens it, with even a long next step on a small terminal", async () => {
    // The copy's speech program is empty, and the next step is that failure.
    const directory = await project({ plugin: copyPlugin(host()) })
    await using terminal = await Terminal.open(host(), { directory, columns: 80, rows: 24 })
    await terminal.openStatus()
    const screen = await terminal.shows("Next step")
    expect(screen).toMatch(/Utilities status.*Version.*Data.*Next step/s)
    // The terminal has wrapped no line of ours back into the column of labels.
    expect(screen).not.toMatch(/^ {4}[a-z]/m)
  })

  test("from a tarball: /timer counts down and rings, and /timers snoozes and deletes, with no model turn", async () => {
    const directory = await project({ plugin: await smallTarball(host()) })
    const requests = host().model.requests.length
    await using terminal = await Terminal.open(host(), { directory })
    await terminal.enter("/timer 20m check the deploy")
    await terminal.shows("check the deploy 19:5")
    expect(await terminal.screen()).not.toContain("/timer 20m")
    expect(await terminal.hasRung()).toBe(false)

    await terminal.enter("/timer 1s eggs")
    await terminal.shows("eggs is due · check the deploy 1")
    await until("the bell", () => terminal.hasRung())
    await act(terminal, "eggs", "Snooze 15")
    await terminal.shows("eggs 14:5")
    await act(terminal, "eggs", "Delete")
    await terminal.shows("check the deploy 1")
    expect(host().model.requests).toHaveLength(requests)
    expect((await host().call("timer_list", {}, { directory })).timers).toMatchObject([{ name: "check the deploy" }])
  })

  test("a timer that came due while the TUI was closed stays in a session's footer until it is dismissed", async () => {
    const directory = await project()
    await host().call("timer_set", { name: "elsewhere", deadline: PAST })
    await host().call("timer_set", { name: "eggs\u001b[2J", deadline: PAST, description: "Soft" }, { directory })
    await using terminal = await Terminal.open(host(), { directory })
    expect(await terminal.shows("eggs [2J is due")).not.toContain("elsewhere")
    await until("the bell", () => terminal.hasRung())

    await terminal.enter("Hello")
    await terminal.shows("Done.")
    await terminal.shows("eggs [2J is due")
    await act(terminal, "eggs", "Dismiss")
    await terminal.hides("eggs [2J is due")
    expect(await openTimers(terminal)).toMatch(/Done\s+eggs.*Soft/)
    expect(await nextRequest(await host().session({ directory }))).not.toContain("is due")
  })

  test("a wake rings, and leaves the footer once it has run", async () => {
    const directory = await project()
    const session = await host().session({ directory })
    await session.call("timer_set", { name: "later", in: "50m" })
    await using terminal = await Terminal.open(host(), { directory, columns: 80 })
    await terminal.shows("later 4")
    await session.call("timer_set", { name: "deploy", in: "1s", wake: true })
    await until("the wake", () => wakes(host(), "deploy").length)
    await until("the bell", () => terminal.hasRung())
    await terminal.shows("later 4")
  })

  test("a wake's prompt has a line beside it that says a turn will start, until it is answered", async () => {
    await using terminal = await Terminal.open(host(), { directory: await project() })
    const set = toolStep(host().isV1, "timer_set", { name: "deploy", in: "20m", wake: true })
    await terminal.enter(host().model.script([set]))
    // The toast wraps these words.
    const words = 'Asking to start a turn in 20 minutes, for the timer "deploy".'
    const screen = await terminal.shows(words)
    expect(screen).toContain("utilities_timer_wake")
    await terminal.press("Enter")
    await terminal.shows("deploy 19:5")
    await terminal.hides(words)
  })

  test("a wake runs as the agent on screen, though no prompt has been sent since it was chosen", async () => {
    const critic = { mode: "primary", [version === V1 ? "prompt" : "system"]: "You are the critic." }
    const allowed = rules(version, [["utilities_timer_*", "*", "allow"]])
    const directory = await project({ config: { ...allowed, ...agents(version, { "food-critic": critic }) } })
    const store = await storeOf(await host().session({ directory }))
    await using terminal = await Terminal.open(host(), { directory })
    const set = toolStep(host().isV1, "timer_set", { name: "taste", in: "1h", wake: true })
    await terminal.enter(host().model.script([set]))
    await terminal.shows("Done.")
    await terminal.press("C-x")
    await terminal.press("a")
    await terminal.shows("Select agent")
    await terminal.enter("food-cri")
    await terminal.hides("Select agent")
    await terminal.shows("Food-Critic")
    // Neither a draft nor a dialog's own editor hides the agent.
    await terminal.type("build")
    await terminal.openStatus()
    bringDue(store)

    const wake = await until("the wake", () => wakes(host(), "taste")[0], 30_000)
    expect(wake.messages[0]?.text).toContain("You are the critic.")
  })

  test("the user's own acts ask nothing, but obey a deny rule", async () => {
    const config = rules(version, [
      ["utilities_timer_set", "timer:secret", "deny"],
      ["utilities_timer_delete", "timer:eggs", "deny"],
    ])
    const directory = await project({ config })
    await using terminal = await Terminal.open(host(), { directory })
    await terminal.enter("/timer 5m secret")
    await terminal.shows("PERMISSION_DENIED")
    await terminal.enter("/timer 5m eggs")
    await terminal.shows("eggs 4:5")
    await terminal.hides("PERMISSION_DENIED")
    await act(terminal, "eggs", "Delete")
    await terminal.shows("PERMISSION_DENIED")
    expect((await host().call("timer_list", {}, { directory })).timers).toMatchObject([{ name: "eggs" }])
  })
})
