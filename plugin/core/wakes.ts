// Starts the turns of due wakes: one at a time in each session, and each in only one of OpenCode's processes.

import { randomUUID } from "node:crypto"
import { setTimeout as sleep } from "node:timers/promises"
import type { Outputs } from "../generated/types.ts"
import { isSameProject } from "../runtime/project.ts"
import type { Runtime } from "../runtime/runtime.ts"
import type { Host } from "./host.ts"

type Sleeper = Outputs["timer_poll"]["sleepers"][number]

/** How long a wake is left to the process that has been running its session, whose screen would show the turn. */
const HEAD_START_MS = 4000
/** How often the lease on a busy session is renewed. It must be well within the head start, less one poll. */
const LEASE_MS = 1000
/** How long a session may still look idle after its turn was started. */
const TURN_START_MS = 1500

export class Wakes {
  /** Finds the agent that a TUI shows for a session. The user may have chosen it since the last prompt. */
  shownAgent: (session: string) => Promise<string | undefined> = async () => undefined

  readonly #holder = randomUUID()
  readonly #underWay = new Set<string>()
  readonly #stopping = new AbortController()

  constructor(
    private readonly runtime: Runtime,
    private readonly host: Host,
    /** Whether this process has run a turn of a session. */
    private readonly isOwn: (session: string) => boolean,
    private readonly onChange: () => void,
  ) {}

  /** Deals with a session's oldest due wake, unless that is under way. */
  start(sleeper: Sleeper): void {
    if (this.#underWay.has(sleeper.session)) return
    this.#underWay.add(sleeper.session)
    this.#wake(sleeper)
      .catch(() => {}) // it is unclaimed, and the next poll finds it again
      .finally(() => this.#underWay.delete(sleeper.session))
  }

  stop(): void {
    this.#stopping.abort()
  }

  /** Claims first: a crash in between loses a turn, where the other order could repeat one. */
  async #wake({ session, holder = this.#holder }: Sleeper): Promise<void> {
    const { signal } = this.#stopping
    const context = { signal, background: true }
    const lease = { session, holder: this.#holder }
    const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal, ref: false })
    const headStart = this.isOwn(session) && holder === this.#holder ? 0 : HEAD_START_MS

    // After a move the session's folder is gone or holds another project, where no turn must start.
    const directory = await this.host.sessionDirectory(session)
    if (directory === undefined || !isSameProject(directory, this.host.directory)) {
      await pause(headStart)
      await this.runtime.call("timer_release", lease, context)
      return
    }

    if (headStart > 0) await Promise.all([pause(headStart), this.#whileBusy(session)])
    await this.#whileBusy(session)
    const agent = await this.shownAgent(session)
    await this.#whileBusy(session) // a turn may have begun during that wait
    const { wake } = await this.runtime.call("timer_claim", lease, context)
    if (!wake) return
    try {
      await this.host.wake(session, wake, agent)
    } catch {
      await this.runtime.call("timer_release", { ...lease, version: wake.version }, { background: true })
    }
    this.onChange()
    await pause(TURN_START_MS)
  }

  /** Waits for the session's turn to end, and holds its lease so that no other process starts one beside it. */
  async #whileBusy(session: string): Promise<void> {
    const { signal } = this.#stopping
    const renew = (): void => {
      this.runtime.call("timer_lease", { session, holder: this.#holder }, { signal, background: true }).catch(() => {})
    }
    using _renewal = setInterval(renew, LEASE_MS).unref()
    await this.host.idle(session, signal)
  }
}
