// Polls a project's timers for one location, and passes on what it finds: to the screen, and to the sessions to wake.

import { existsSync } from "node:fs"
import type { Outputs } from "../generated/types.ts"
import type { Runtime } from "../runtime/runtime.ts"
import type { Host } from "./host.ts"
import { Notices } from "./notices.ts"
import { processWide } from "./process.ts"
import { Wakes } from "./wakes.ts"

/** Other processes write to the store too, so it is read this often even with no deadline in sight. */
const POLL_MS = 2000
/** The first poll of a store compiles the reactor, which is kept clear of OpenCode's own start. */
const FIRST_POLL_MS = 1000
const AFTER_FAILURE_MS = 30_000

type News = Outputs["timer_news"]
export type TimerSummary = Outputs["timer_summary"]

export interface TimerChange {
  summary: TimerSummary
  /** The timers that have just come due, if any have. */
  alert?: News["alert"]
}

const NO_TIMERS: TimerSummary = { due: 0 }
const EMPTY_POLL: Outputs["timer_poll"] = { state: "", sleepers: [] }
const BACKGROUND = { background: true }

export class TimerWatch {
  /** When a timer next comes due, in Unix milliseconds, as of the last poll. */
  next: number | undefined
  readonly notices: Notices
  readonly wakes: Wakes

  readonly #listeners: ((change: TimerChange) => void)[] = []
  /** The due timers that each location has shown a toast for, so that a reload repeats none. */
  readonly #seen = processWide<string>("timers seen")
  #state = ""
  #summary = NO_TIMERS
  #timeout: ReturnType<typeof setTimeout> | undefined
  #polls: Promise<void> = Promise.resolve()
  #stopped = false

  constructor(
    private readonly runtime: Runtime,
    private readonly host: Host,
  ) {
    this.notices = new Notices(runtime)
    const isOwn = (session: string): boolean => this.notices.hasServed(session)
    this.wakes = new Wakes(runtime, host, isOwn, () => this.pollIn(0))
    this.pollIn(FIRST_POLL_MS)
  }

  /** What the footer shows, as of the last poll. */
  get summary(): TimerSummary {
    return this.#summary
  }

  onChange(listener: (change: TimerChange) => void): void {
    this.#listeners.push(listener)
  }

  pollIn(delayMs: number): void {
    clearTimeout(this.#timeout)
    if (this.#stopped) return
    this.#timeout = setTimeout(() => {
      // Status and the timer tools report a store that fails.
      this.#polls = this.#polls.then(() => this.#poll()).catch(() => this.#pollAgainIn(AFTER_FAILURE_MS))
      this.#timeout = undefined
    }, delayMs).unref()
  }

  stop(): void {
    this.#stopped = true
    clearTimeout(this.#timeout)
    this.wakes.stop()
  }

  /** Leaves alone a poll that was asked for while the last one ran. */
  #pollAgainIn(delayMs: number): void {
    if (!this.#timeout) this.pollIn(delayMs)
  }

  async #poll(): Promise<void> {
    if (this.#stopped) return
    const hasStore = existsSync(this.runtime.storePath())
    const { state, sleepers, next } = hasStore ? await this.runtime.call("timer_poll", {}, BACKGROUND) : EMPTY_POLL
    if (state !== this.#state) {
      const seen = this.#seen.get(this.host.directory)
      this.#announce(await this.runtime.call("timer_news", { seen }, BACKGROUND))
      this.#state = state
    }
    if (this.#stopped) return
    this.next = next
    this.#pollAgainIn(Math.min((next ?? Number.POSITIVE_INFINITY) - Date.now(), POLL_MS))
    for (const sleeper of sleepers) this.wakes.start(sleeper)
  }

  #announce({ seen, summary = NO_TIMERS, alert }: News): void {
    if (this.#stopped) return
    this.#summary = summary
    this.#seen.set(this.host.directory, seen)
    if (alert) this.host.toast({ message: alert.toast, duration: 10_000 }).catch(() => {})
    for (const listener of this.#listeners) listener({ summary, alert })
  }
}
