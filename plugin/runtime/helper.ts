// One `utilities helper` process, with the small MCP client that talks to it. The helper exits when its input closes,
// so it never outlives OpenCode.

import { type ChildProcessByStdio, spawn } from "node:child_process"
import { createInterface } from "node:readline"
import type { Readable, Writable } from "node:stream"
import { ErrorOutput } from "./crash.ts"
import { cancelled, type Progress, type Request, type Response, ToolError } from "./protocol.ts"

interface Message {
  id?: number
  method?: string
  params?: { progressToken: number; message?: string; progress: number; total?: number }
  result?: { structuredContent?: Response }
}

interface Pending {
  resolve(response: Response): void
  reject(error: ToolError): void
  onProgress?: ((progress: Progress) => void) | undefined
}

/** How long a helper has to exit by itself before it is killed. */
const EXIT_GRACE_MS = 3000
/** How often a helper with calls in flight is pinged. One that sends nothing before the next ping is killed. */
const HEARTBEAT_MS = 15_000

const failed = (problem = "the helper program stopped before it answered"): ToolError =>
  ToolError.of("HELPER_FAILED", problem, "call again, which restarts it")

/** The environment for a child program. The Open-Meteo key is there only if it is given. */
export function childEnvironment(key?: string): NodeJS.ProcessEnv {
  const { OPEN_METEO_API_KEY: _, ...inherited } = process.env
  return key ? { ...inherited, OPEN_METEO_API_KEY: key } : inherited
}

export class Helper {
  readonly #child: ChildProcessByStdio<Writable, Readable, Readable>
  readonly #pending = new Map<number, Pending>()
  readonly #stderr = new ErrorOutput()
  readonly #heartbeat: ReturnType<typeof setInterval>
  #awaitsPong = false
  #lastId = 0
  #running = true
  #retiring = false

  constructor(
    program: string,
    readonly key: string | undefined,
    /** Told the exit status and stack frames if the helper ends without having been asked to. */
    private readonly onCrash: (crash: string) => void,
    heartbeatMs = HEARTBEAT_MS,
  ) {
    this.#heartbeat = setInterval(() => this.#checkAlive(), heartbeatMs).unref()
    this.#child = spawn(program, ["helper"], {
      env: childEnvironment(key),
      stdio: ["pipe", "pipe", "pipe"],
      windowsHide: true,
    })
    this.#child.on("error", (error: NodeJS.ErrnoException) => this.#ended(`it did not start: ${error.code}`))
    this.#child.on("close", (status, signal) => this.#ended(signal ? `signal ${signal}` : `exit status ${status}`))
    this.#child.stdin.on("error", () => {}) // "close" follows, with the reason
    this.#child.stderr.setEncoding("utf8").on("data", (text: string) => this.#stderr.append(text))
    createInterface({ input: this.#child.stdout }).on("line", (line) => this.#receive(line))
    // The helper reads in order, so calls need not wait for the handshake's reply.
    const clientInfo = { name: "opencode-utilities", version: "1" }
    this.#send({ id: 0, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo } })
    this.#send({ method: "notifications/initialized" })
  }

  get running(): boolean {
    return this.#running
  }

  async call(request: Request, signal?: AbortSignal, onProgress?: (progress: Progress) => void): Promise<Response> {
    if (signal?.aborted) throw cancelled()
    if (!this.#running) throw failed()
    const id = ++this.#lastId
    const { tool, input, ...rest } = request
    const { promise, resolve, reject } = Promise.withResolvers<Response>()
    const cancel = (): void => {
      this.#send({ method: "notifications/cancelled", params: { requestId: id } })
      reject(cancelled())
    }
    this.#pending.set(id, { resolve, reject, onProgress })
    signal?.addEventListener("abort", cancel)
    const _meta = { "opencode-utilities/request": JSON.stringify(rest), ...(onProgress && { progressToken: id }) }
    this.#send({ id, method: "tools/call", params: { name: tool, arguments: input, _meta } })
    try {
      return await promise
    } finally {
      signal?.removeEventListener("abort", cancel)
      this.#pending.delete(id)
      this.#stderr.clear() // so that no later call is shown this one's input
      if (this.#retiring) this.retire()
    }
  }

  /** Stops once the calls in flight are answered. */
  retire(): void {
    this.#retiring = true
    if (this.#pending.size === 0) this.stop()
  }

  stop(): void {
    if (!this.#running) return
    this.#running = false
    clearInterval(this.#heartbeat)
    this.#child.stdin.end()
    setTimeout(() => this.#child.kill("SIGKILL"), EXIT_GRACE_MS).unref()
    for (const { reject } of this.#pending.values()) reject(failed())
  }

  /** A call has no time limit, since a recording may last hours. A ping tells a hung helper from a busy one. */
  #checkAlive(): void {
    if (this.#awaitsPong) {
      this.#ended("killed for not answering")
      this.#child.kill("SIGKILL")
    } else if (this.#pending.size > 0) {
      this.#awaitsPong = true
      this.#send({ id: ++this.#lastId, method: "ping" })
    }
  }

  #ended(status: string): void {
    if (!this.#running) return
    this.#running = false
    clearInterval(this.#heartbeat)
    const cause = `the helper program stopped (${status})`
    this.onCrash([cause, ...this.#stderr.frames].join("\n"))
    // With several calls in flight, there is no telling whose input the error output holds.
    const tail = this.#pending.size === 1 ? this.#stderr.tail(this.key) : ""
    for (const { reject } of this.#pending.values()) reject(failed(tail ? `${cause}: ${tail}` : cause))
  }

  #send(message: object): void {
    if (this.#running) this.#child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
  }

  #receive(line: string): void {
    this.#awaitsPong = false
    let message: Message
    try {
      message = JSON.parse(line)
    } catch {
      this.#child.kill("SIGKILL") // a helper that left half a line is dead already, and keeps its own exit status
      return
    }
    if (message.method === "notifications/progress" && message.params) {
      const { progressToken, message: text = "", progress, total = 0 } = message.params
      this.#pending.get(progressToken)?.onProgress?.({ message: text, done: progress, total })
    } else if (message.id !== undefined) {
      const response = message.result?.structuredContent
      if (response) this.#pending.get(message.id)?.resolve(response)
      else this.#pending.get(message.id)?.reject(failed("the helper program refused the request"))
    }
  }
}
