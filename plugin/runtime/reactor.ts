// Runs utilities.wasm: JSON in, JSON out, on the calling thread.

import { ErrorOutput } from "./crash.ts"
import { type Request, type Response, ToolError } from "./protocol.ts"
import { wasiImports } from "./wasi.ts"

/** Runs one SQL statement for the reactor. Both sides are JSON, as in wasm/timer/wire.go. */
export type SqlExchange = (statement: string) => string

interface Exports {
  memory: WebAssembly.Memory
  _initialize(): void
  reserve(size: number): number
  respond(): bigint
}

const noStore: SqlExchange = () => '{"absent":true}'

export class Reactor {
  #exports: Exports | undefined
  #memory = Buffer.alloc(0)
  #sql = noStore
  readonly #stderr = new ErrorOutput()

  constructor(private readonly module: WebAssembly.Module) {}

  static async compile(wasm: BufferSource): Promise<Reactor> {
    return new Reactor(await WebAssembly.compile(wasm))
  }

  /** The size of the reactor's linear memory. */
  get memoryBytes(): number {
    return this.#exports?.memory.buffer.byteLength ?? 0
  }

  call(request: Partial<Request>, sql: SqlExchange = noStore): Response {
    const text = JSON.stringify(request)
    this.#sql = sql
    try {
      this.#exports ??= this.#instantiate()
      const address = this.#exports.reserve(Buffer.byteLength(text))
      if (address !== 0) this.#bytes().write(text, address)
      const packed = this.#exports.respond()
      return JSON.parse(this.#read(Number(packed >> 32n), Number(packed & 0xffffffffn)))
    } catch (error) {
      // Go's state is unknown after a trap, so the next call gets a new instance.
      this.#exports = undefined
      this.#memory = Buffer.alloc(0)
      return this.#trapped(error as Error)
    } finally {
      this.#sql = noStore
    }
  }

  #trapped(error: Error): Response {
    const tail = this.#stderr.tail()
    const { frames } = this.#stderr
    this.#stderr.clear()
    // Any other error comes from an import, and its message may quote a statement.
    const kind = error instanceof WebAssembly.RuntimeError ? error.message.replace(/ \(evaluating.*/, "") : error.name
    const cause = `utilities.wasm trapped (${kind})`
    const hostFrames = error.stack?.replace(error.message, "").match(/(?<=^ +)at .*/gm) ?? []
    const problem = tail ? `${cause}: ${tail}` : cause
    const { code, message } = ToolError.of("INTERNAL", problem, "call again, and report this as a bug if it recurs")
    return { error: { code, message, crash: [cause, ...(frames.length > 0 ? frames : hostFrames)].join("\n") } }
  }

  #instantiate(): Exports {
    let reply = ""
    const memory = (): WebAssembly.Memory => instance.exports.memory as WebAssembly.Memory
    const instance: WebAssembly.Instance = new WebAssembly.Instance(this.module, {
      wasi_snapshot_preview1: wasiImports(this.module, memory, (text) => this.#stderr.append(text)),
      utilities: {
        sql_run: (address: number, length: number) => {
          reply = this.#sql(this.#read(address, length))
          return Buffer.byteLength(reply)
        },
        sql_read: (address: number) => void this.#bytes().write(reply, address),
      },
    })
    const exports = instance.exports as unknown as Exports
    exports._initialize()
    return exports
  }

  #read(address: number, length: number): string {
    return this.#bytes().toString("utf8", address, address + length)
  }

  #bytes(): Buffer {
    // Growing the memory detaches its old buffer, whose length becomes 0.
    if (this.#memory.length === 0 && this.#exports) this.#memory = Buffer.from(this.#exports.memory.buffer)
    return this.#memory
  }
}
