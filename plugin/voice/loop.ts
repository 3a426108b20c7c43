// The voice loop of one location: which events are spoken, when the microphone opens, and where a reply goes.

import type { Outputs } from "../generated/types.ts"
import type { Dialogue, Exchange, Reply } from "./exchange.ts"
import type { FormRequest, PermissionRequest, SessionEvent, VoiceHost } from "./host.ts"
import { Queue } from "./queue.ts"

export type Mode = Outputs["speech_toggle"]["mode"]

export interface Screen {
  toast(message: string, variant: "info" | "warning"): void
  /** Called when the loop starts and stops speaking or listening. In between, a key press should silence it. */
  busy(busy: boolean): void
}

/** What a queued job is about. A timer's has no session. */
interface Subject {
  /** The top-level session, whose mode applies. */
  session?: string
  /** The session that made the request, which may be a subagent's. */
  asker?: string
  request?: string
}

interface Job extends Subject {
  signal: AbortSignal
}

export class VoiceLoop {
  /** Why the last exchange failed, if it did. */
  problem: string | undefined

  readonly #queue = new Queue<Subject>((busy) => this.screen.busy(busy))
  /** Sessions whose user refused a request by voice, and so is not at the screen to see the turn stop. */
  readonly #refused = new Set<string>()
  readonly #reported = new Set<string>()
  #pendingEvents = Promise.resolve()
  #closed = false

  constructor(
    private readonly host: VoiceHost,
    private readonly dialogue: Dialogue,
    private readonly screen: Screen,
    readonly defaultMode: Mode,
    private readonly modes = new Map<string, Mode>(),
    /** For each session seen, the top-level one above it, or undefined if that belongs to another location. */
    private readonly roots = new Map<string, string | undefined>(),
  ) {}

  mode(session: string): Mode {
    return this.modes.get(session) ?? this.defaultMode
  }

  /** A subagent sets the mode of the session that it works for. */
  async setMode(session: string, mode: Mode): Promise<void> {
    const root = (await this.#rootOf(session)) ?? session
    if (mode !== "off") this.#reported.clear()
    if (mode === this.mode(root)) return
    this.modes.set(root, mode)
    this.#queue.drop((job) => (job.session ? job.session === root : !this.#isOn()))
  }

  /** Queues the event, so that events stay in order while their sessions are looked up. */
  handle(event: SessionEvent): void {
    if (this.defaultMode === "off" && this.modes.size === 0) return
    this.#pendingEvents = this.#pendingEvents.then(() => this.#process(event)).catch(() => {}) // the session is gone
  }

  /** `once` is a key that every process derives for these timers, so that only one process speaks. */
  timersDue(names: string[], count: number, once: string): void {
    if (!this.#isOn()) return
    this.#add({}, (job) => this.#exchange(job, { topic: { kind: "due", names, count }, listen: false, once }))
  }

  /** Stops what is being said or listened for now. What waits for other sessions goes on. */
  silence(): void {
    this.#queue.drop((_, running) => running)
  }

  announceMicrophone(): void {
    this.screen.toast("Listening…", "info")
  }

  close(): void {
    this.#closed = true
    this.#queue.drop(() => true)
  }

  async #process(event: SessionEvent): Promise<void> {
    const asker = event.session
    if (event.kind === "resolved") return this.#queue.drop((job) => job.request === event.request)
    if (event.kind === "deleted") this.modes.delete(asker)
    if (event.kind === "deleted" || event.kind === "moved") return this.#forget(asker)
    const session = await this.#rootOf(asker)
    if (!session || this.mode(session) === "off") return

    if (event.kind === "permission" || event.kind === "form") {
      return this.#add({ session, asker, request: event.request }, (job) =>
        event.kind === "form" ? this.#askForm(job, event) : this.#askPermission(job, asker, event),
      )
    }
    if (event.kind === "started") {
      this.#refused.delete(asker)
      return this.#queue.drop((job) => job.session === asker && !job.request)
    }
    // A turn that has ended or been interrupted leaves none of its requests open to an answer.
    this.#queue.drop((job) => job.asker === asker)
    if (asker !== session) return

    if (event.kind === "interrupted") {
      this.#queue.drop((job) => job.session === session)
      return
    }
    if (event.kind === "stopped") {
      if (!this.#refused.has(session)) return
      this.#refused.delete(session)
    }
    this.#add({ session, asker }, (job) => this.#endTurn(job, session, event))
  }

  async #endTurn(job: Job, session: string, end: SessionEvent): Promise<void> {
    const topic: Exchange["topic"] =
      end.kind === "finished"
        ? { kind: "finished", text: await this.host.lastMessage(session) }
        : end.kind === "failed"
          ? { kind: "failed", text: end.reason }
          : { kind: "stopped" }
    const { meaning, heard } = await this.#exchange(job, { topic, listen: this.#listens(job) })
    if (meaning === "prompt") await this.host.prompt(session, heard)
  }

  async #askPermission(job: Job, asker: string, { action, resources, answer }: PermissionRequest): Promise<void> {
    const topic = { kind: "permission", permission: { action, resources } } as const
    const { meaning } = await this.#exchange(job, { topic, listen: this.#listens(job) })
    if (meaning === "no") this.#refused.add(asker)
    if (meaning === "yes" || meaning === "no") await answer(meaning === "yes" ? "once" : "reject")
  }

  /** Submits the form only once every question has been answered. */
  async #askForm(job: Job, { questions, prepareAnswer }: FormRequest): Promise<void> {
    const canChoose = this.#listens(job) && questions.every(({ options }) => options.length > 0)
    const answer = canChoose ? await prepareAnswer() : undefined
    const listen = answer !== undefined
    const choices: number[][] = []
    for (const question of questions) {
      const { chosen } = await this.#exchange(job, { topic: { kind: "question", question }, listen })
      if (chosen) choices.push(chosen)
      else if (listen) return
    }
    await answer?.(choices)
  }

  /** Speaks and listens, and acts on the replies that are meant for the loop itself, such as "stop listening". */
  async #exchange({ session, signal }: Job, exchange: Exchange): Promise<Reply> {
    const reply = await this.dialogue.exchange(exchange, signal, () => this.announceMicrophone())
    signal.throwIfAborted()
    this.problem = undefined
    if (session && (reply.meaning === "stop_listening" || reply.meaning === "stop_talking")) {
      const mode = reply.meaning === "stop_listening" ? "notify" : "off"
      await this.setMode(session, mode)
      this.screen.toast(`Voice mode: ${mode}`, "info")
    } else if (reply.meaning === "unclear") {
      this.screen.toast("That was not a clear, whole answer, so nothing was sent.", "warning")
    }
    return reply
  }

  #add(subject: Subject, run: (job: Job) => Promise<unknown>): void {
    if (this.#closed) return
    this.#queue.add(subject, async (signal) => {
      try {
        await run({ ...subject, signal })
      } catch (error) {
        if (!signal.aborted) this.#report(error instanceof Error ? error.message : String(error))
      }
    })
  }

  #report(problem: string): void {
    this.problem = problem
    if (!this.#reported.has(problem)) this.screen.toast(problem, "warning")
    this.#reported.add(problem)
  }

  #listens({ session }: Job): boolean {
    return session !== undefined && this.mode(session) === "conversation"
  }

  /** Timers belong to the project, so they are spoken while any of its sessions has the loop on. */
  #isOn(): boolean {
    const sessions = [...this.roots.values()].filter((root) => root !== undefined)
    return sessions.length === 0 ? this.defaultMode !== "off" : sessions.some((each) => this.mode(each) !== "off")
  }

  async #rootOf(session: string): Promise<string | undefined> {
    if (!this.roots.has(session)) {
      const { parent, here } = await this.host.describe(session)
      this.roots.set(session, parent ? await this.#rootOf(parent) : here ? session : undefined)
    }
    return this.roots.get(session)
  }

  #forget(session: string): void {
    this.#queue.drop((job) => job.session === session || job.asker === session)
    this.roots.delete(session)
    this.#refused.delete(session)
  }
}
