// Watches a project's timers for one location: the toast, the wake, and the line for the model.

import { existsSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import type { Runtime } from "../runtime/runtime.ts"
import type { Host, Wake } from "./host.ts"
import { isBuilt } from "./modules.ts"
import { processWide } from "./process.ts"

/** Other processes write to the store too, so it is read this often even with no deadline in sight. */
const POLL_MS = 2000
/** The first poll compiles the module, which is kept clear of OpenCode's own start. */
const FIRST_POLL_MS = 1000
const AFTER_FAILURE_MS = 30_000
/** How long a wake is left to the process that has been running its session, whose screen would show the turn. */
const HEAD_START_MS = 4000

export interface DueTimers {
  /** The latest few. */
  names: string[]
  count: number
  /** When the latest came due, in Unix milliseconds. */
  until: number
}

export class TimerWatch {
  /** The next deadline in Unix milliseconds, as of the last poll. */
  next: number | undefined

  /** How far each location's toasts have come, so that a reload repeats none. */
  readonly #toastedUntil = processWide<number>("toasted")
  readonly #servedSessions = new Set<string>()
  /** The names of the timers whose wakes wait for their sessions. */
  readonly #waking = new Set<string>()
  #timeout: ReturnType<typeof setTimeout> | undefined
  #polls: Promise<void> = Promise.resolve()
  #hasPolled = false
  #stopped = false

  constructor(
    private readonly runtime: Runtime,
    private readonly host: Host,
    private readonly onDue: (due: DueTimers) => void,
  ) {
    this.pollIn(FIRST_POLL_MS)
  }

  pollIn(delayMs: number): void {
    clearTimeout(this.#timeout)
    if (this.#stopped) return
    this.#timeout = setTimeout(() => {
      // Status and the timer tools report a store that fails.
      this.#polls = this.#polls.then(() => this.#poll()).catch(() => this.pollIn(AFTER_FAILURE_MS))
    }, delayMs).unref()
  }

  /** Returns the line about due timers that a session has yet to be told. It never fails a request. */
  async notice(session: string): Promise<string | undefined> {
    this.#servedSessions.add(session)
    try {
      if (!this.#hasPolled && !this.#isWorthWaiting()) return undefined
      return (await this.runtime.call("timer_notice", {}, { session })).line
    } catch {
      return undefined
    }
  }

  stop(): void {
    this.#stopped = true
    clearTimeout(this.#timeout)
  }

  /** A request waits for the module to compile only if there are timers, and never for it to be built. */
  #isWorthWaiting(): boolean {
    return existsSync(this.runtime.storePath()) && isBuilt(this.runtime.availability().time)
  }

  async #poll(): Promise<void> {
    if (this.#stopped) return
    const after = this.#toastedUntil.get(this.host.directory) ?? 0
    const { names, count, until, toast, wakes, next } = await this.runtime.call("timer_poll", { after })
    if (this.#stopped) return
    this.#hasPolled = true
    this.next = next
    this.#toastedUntil.set(this.host.directory, until)
    this.pollIn(Math.min((next ?? Number.POSITIVE_INFINITY) - Date.now(), POLL_MS))
    if (toast) {
      void this.host.toast({ message: toast }).catch(() => {})
      this.onDue({ names, count, until })
    }
    for (const wake of wakes.filter(({ name }) => !this.#waking.has(name))) {
      this.#waking.add(wake.name)
      void this.#wake(wake)
        .catch(() => {}) // it is unclaimed, and the next poll finds it again
        .finally(() => this.#waking.delete(wake.name))
    }
  }

  /** Claims first: a crash in between loses a wake, where the other order could repeat one. */
  async #wake(wake: Wake): Promise<void> {
    if (!this.#servedSessions.has(wake.session)) await sleep(HEAD_START_MS, undefined, { ref: false })
    if (this.#stopped || !(await this.host.canWake(wake)) || this.#stopped) return
    const { claimed } = await this.runtime.call("timer_claim", { name: wake.name, session: wake.session })
    if (!claimed) return
    await this.host.wake(wake).catch(() => {
      const message = `Timer ${JSON.stringify(wake.name)} could not start its turn.`
      return this.host.toast({ message, variant: "error" })
    })
  }
}
