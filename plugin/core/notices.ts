// Tells each session of the timers that are due. OpenCode does not store a line that a plugin adds to a request, so
// the timer store does, with the id of the message that it followed. Every later request gets it in the same place.

import { existsSync } from "node:fs"
import type { Outputs } from "../generated/types.ts"
import type { Runtime } from "../runtime/runtime.ts"
import { isBuilt } from "./modules.ts"

export type Notice = NonNullable<Outputs["timer_notice"]["notices"]>[number]

/** How long a request waits for a store that another process holds. What it misses, the next request gets. */
const BUSY_TIMEOUT_MS = 100

export class Notices {
  readonly #bySession = new Map<string, { state: string; notices: Notice[] }>()

  constructor(private readonly runtime: Runtime) {}

  /** Whether this process has sent a request of the session. */
  hasServed(session: string): boolean {
    return this.#bySession.has(session)
  }

  /** Returns the notices for a request whose messages have these ids, oldest first. It never fails a request. */
  async forRequest(session: string, messageIDs: string[]): Promise<Notice[]> {
    if (!this.#bySession.has(session)) this.#bySession.set(session, { state: "", notices: [] })
    const present = new Set(messageIDs)
    const notices = (): Notice[] => this.#bySession.get(session)?.notices ?? []
    // A notice is lost when its message is undone or compacted away. Its timers are told again if they are still due.
    const lost = (): string[] => notices().flatMap(({ anchor }) => (present.has(anchor) ? [] : anchor))
    try {
      const anchor = messageIDs.at(-1)
      if (anchor && (await this.#isReadable())) {
        await this.#update(session, anchor, [])
        if (lost().length > 0) await this.#update(session, anchor, lost())
      }
    } catch {
      // The notices that were sent before are still known.
    }
    return notices().filter(({ anchor }) => present.has(anchor))
  }

  /** A request waits for the reactor to compile only if there are timers, and never for it to be built. */
  async #isReadable(): Promise<boolean> {
    if (!isBuilt(this.runtime.availability().time)) return false
    const compiling = this.runtime.warm() // the model may be about to call a tool
    if (!existsSync(this.runtime.storePath())) return false
    await compiling
    return true
  }

  async #update(session: string, anchor: string, lost: string[]): Promise<void> {
    const known = this.#bySession.get(session)?.state
    const context = { session, background: true, signal: AbortSignal.timeout(BUSY_TIMEOUT_MS) }
    const { state, notices = [] } = await this.runtime.call("timer_notice", { anchor, state: known, lost }, context)
    if (state !== known || lost.length > 0) this.#bySession.set(session, { state, notices })
  }
}
