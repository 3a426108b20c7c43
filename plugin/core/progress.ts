// Shows how a long call is going. Code Mode drops a tool's own progress, so it goes to toasts and the status.

import type { Progress } from "../runtime/runtime.ts"
import type { Toast } from "./host.ts"

/** A call that reports for less time than this is never shown. */
const TOAST_EVERY_MS = 4000

export class ProgressToasts {
  readonly #lines = new Map<symbol, string>()
  readonly #listeners = new Map<string, () => void>()

  constructor(private readonly toast: (toast: Toast) => void) {}

  /** One line for each call that is reporting now. */
  get lines(): string[] {
    return [...this.#lines.values()]
  }

  /** Calls `listener` as soon as any call reports progress with exactly this message. */
  onMessage(message: string, listener: () => void): void {
    this.#listeners.set(message, listener)
  }

  async watch<Output>(call: (onProgress: (progress: Progress) => void) => Promise<Output>): Promise<Output> {
    const id = Symbol()
    let lastToast: number | undefined
    try {
      return await call(({ message, done, total }) => {
        const line = total > 0 ? `${message}: ${Math.floor((100 * done) / total)}%` : message
        this.#lines.set(id, line)
        this.#listeners.get(message)?.()
        lastToast ??= performance.now()
        if (performance.now() - lastToast < TOAST_EVERY_MS) return
        lastToast = performance.now()
        this.toast({ message: line })
      })
    } finally {
      this.#lines.delete(id)
    }
  }
}
