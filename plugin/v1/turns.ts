// OpenCode 1.x reports every end of a turn, and an interrupt between turns, as `session.idle`. The events before it
// tell them apart.

import type { Event, Message } from "@opencode-ai/sdk/v2"
import type { Happening } from "../voice/host.ts"

export class Turns {
  /** How each running turn would end if it ended now. */
  readonly #endings = new Map<string, Happening>()
  /** A turn that fails goes idle twice. */
  readonly #failed = new Set<string>()

  follow({ type, properties }: Event): Happening | undefined {
    if (type === "session.status" && properties.status.type === "busy") return this.#busy(properties.sessionID)
    if (type === "session.idle") return this.#idle(properties.sessionID)
    if (type === "message.updated") this.#message(properties.info)
    if (type !== "session.error" || !properties.sessionID) return undefined

    const { sessionID: session, error } = properties
    const reason = error && "message" in error.data ? String(error.data.message) : ""
    const ending: Happening =
      error?.name === "MessageAbortedError" ? { kind: "overruled", session } : { kind: "failed", session, reason }
    if (!this.#endings.has(session)) return this.#failed.has(session) ? undefined : this.#end(ending)
    if (this.#endings.get(session)?.kind !== "failed") this.#endings.set(session, ending)
    return undefined
  }

  /** Also comes with each further step, as when a turn has compacted its way past an error. */
  #busy(session: string): Happening | undefined {
    const running = this.#endings.get(session)
    if (running?.kind !== "finished") this.#endings.set(session, { kind: "stopped", session })
    this.#failed.delete(session)
    return running ? undefined : { kind: "started", session }
  }

  #message(message: Message): void {
    const session = message.sessionID
    const kind = this.#endings.get(session)?.kind
    if (message.role !== "assistant" || (kind !== "stopped" && kind !== "finished")) return
    const isFinal = message.finish !== undefined && message.finish !== "tool-calls"
    this.#endings.set(session, { kind: isFinal ? "finished" : "stopped", session })
  }

  #idle(session: string): Happening | undefined {
    const ending = this.#endings.get(session)
    if (ending) return this.#end(ending)
    return this.#failed.delete(session) ? undefined : { kind: "overruled", session }
  }

  #end(ending: Happening): Happening {
    this.#endings.delete(ending.session)
    if (ending.kind === "failed") this.#failed.add(ending.session)
    return ending
  }
}
