// Reads what a dying Go program writes to standard error. Its stack frames are safe to log. The rest may hold input.

/** Enough for the stacks of all goroutines, which come after the line that gives the cause. */
const MAX_KEPT = 64 * 1024
const MAX_TAIL = 400
const MAX_FRAMES = 32

const STACKS_START = /^(?:goroutine \d+ .*|runtime stack):$/m
/** A function with its arguments, and on the next line its file. */
const FRAME = /^(?:[\w.-]+\/)*([\w.*()[\]-]+)\(.*\)\n\t.*\/([\w.-]+\.go:\d+)/gm

export class ErrorOutput {
  #text = ""

  append(text: string): void {
    this.#text = (this.#text + text).slice(-MAX_KEPT)
  }

  clear(): void {
    this.#text = ""
  }

  /** The last of what came before any stack, on one line. It belongs in the failed call's error and nowhere else. */
  tail(key?: string): string {
    const [message = ""] = this.#text.split(STACKS_START, 1)
    // Redact before cutting, or a cut inside the key would leave its end unrecognised.
    const redacted = key ? message.replaceAll(key, "[key]") : message
    return redacted.replace(/\s+/g, " ").trim().slice(-MAX_TAIL)
  }

  /** The stack frames, without their arguments and without Go's own. */
  get frames(): string[] {
    const stacks = this.#text.split(STACKS_START).slice(1).join("")
    return [...stacks.matchAll(FRAME)]
      .filter(([, name]) => !name?.startsWith("runtime."))
      .slice(0, MAX_FRAMES)
      .map(([, name, place]) => `at ${name} (${place})`)
  }
}
