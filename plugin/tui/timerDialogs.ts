// /timers, which lists, snoozes, dismisses and deletes, and /timer, which sets a reminder. Neither takes a model's turn.

import type { Methods } from "../core/channel.ts"
import { type Choice, call, oneLine, type Terminal } from "./terminal.ts"

type Timer = Methods["timer_overview"]["timers"][number]
type Action = () => Promise<unknown>

const SNOOZES = ["5 minutes", "15 minutes", "1 hour"]

const isDue = (timer: Timer): boolean => timer.overdue && !timer.acknowledged
const nameOf = ({ name }: { name: string }): string => oneLine(name, 40)

export function addTimerDialogs(terminal: Terminal): void {
  const dialogs = new TimerDialogs(terminal)
  const reportFailure = (error: Error): void =>
    terminal.toast({ message: error.message, variant: "error", duration: 10_000 })
  terminal.addCommand({
    id: "utilities.timers",
    title: "Timers: List, snooze or dismiss",
    slash: "timers",
    run: () => dialogs.list().catch(reportFailure),
  })
  terminal.addCommand({
    id: "utilities.timer",
    title: "Timers: Set one",
    slash: "timer",
    takesText: true,
    run: (text) => dialogs.set(text).catch(reportFailure),
  })
}

class TimerDialogs {
  constructor(private readonly terminal: Terminal) {}

  async set(given = ""): Promise<void> {
    const text = given.trim() || (await this.terminal.prompt("Set a timer", "20m check the deploy"))
    if (text?.trim()) this.#confirm(await call(this.terminal, "timer_command", { text }))
  }

  async list(): Promise<void> {
    const { timers, total, damaged = [] } = await call(this.terminal, "timer_overview")
    const due = timers.filter(isDue)
    const choices: Choice<Action>[] = [
      ...timers.map((timer) => ({ ...rowOf(timer), value: () => this.#act(timer) })),
      ...damaged.map((name) => ({
        title: nameOf({ name }),
        category: "Damaged",
        value: () => this.#choose(nameOf({ name }), [this.#deletion(name)]),
      })),
    ]
    const shown = choices.length < total ? ` (${choices.length} of ${total})` : ""
    if (due.length > 1) {
      choices.splice(due.length, 0, { title: "Dismiss all", category: "Due", value: () => this.#dismiss(due) })
    }
    choices.push({ title: "Set a timer…", category: "New", value: () => this.set() })
    await this.#choose(`Timers${shown}`, choices)
  }

  #act(timer: Timer): Promise<void> {
    const choices: Choice<Action>[] = []
    if (isDue(timer)) choices.push({ title: "Dismiss", value: () => this.#dismiss([timer]) })
    if (!timer.stopwatch) {
      for (const span of SNOOZES) choices.push({ title: `Snooze ${span}`, value: () => this.#snooze(timer, span) })
      choices.push({ title: "Snooze for…", value: () => this.#snooze(timer) })
    }
    return this.#choose(nameOf(timer), [...choices, this.#deletion(timer.name)])
  }

  async #choose(title: string, choices: Choice<Action>[]): Promise<void> {
    const action = await this.terminal.select(title, choices)
    await action?.()
  }

  async #dismiss(timers: Timer[]): Promise<void> {
    for (const { name } of timers) await call(this.terminal, "timer_dismiss", { name })
  }

  async #snooze({ name }: Timer, given?: string): Promise<void> {
    const span = given ?? (await this.terminal.prompt("Snooze for", "30m"))
    if (span?.trim()) this.#confirm(await call(this.terminal, "timer_snooze", { name, for: span }))
  }

  #deletion(name: string): Choice<Action> {
    const remove = async (): Promise<void> => {
      await call(this.terminal, "timer_delete", { name })
      this.terminal.toast({ message: `Timer "${nameOf({ name })}" is deleted.`, variant: "success" })
    }
    return { title: "Delete", value: remove }
  }

  #confirm(timer: Timer & { assumed?: string[] }): void {
    const state = timer.stopwatch
      ? "is counting up"
      : `is due in ${timer.remaining}, on ${timer.weekday} at ${timer.deadline?.slice(11, 16)}`
    const lines = [`Timer "${nameOf(timer)}" ${state}.`, ...(timer.assumed ?? [])]
    this.terminal.toast({ message: lines.join("\n"), variant: "success" })
  }
}

function rowOf(timer: Timer): Omit<Choice<Action>, "value"> {
  const details = [timer.wake && "starts a turn", timer.every && `every ${timer.every}`, timer.description]
  // Its two largest units are enough.
  const time = (timer.elapsed ?? timer.remaining ?? "").split(", ", 2).join(", ")
  return {
    title: nameOf(timer),
    description: oneLine(details.filter(Boolean).join(" · "), 200),
    footer: timer.stopwatch ? `${time} so far` : time,
    category: timer.acknowledged ? "Done" : timer.overdue ? "Due" : "Running",
  }
}
