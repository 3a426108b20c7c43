// The server's end of the channel to the TUI.

import { ToolError } from "../runtime/runtime.ts"
import { type FooterState, type Reply, type Request, TIMER_ACTS } from "./channel.ts"
import type { Core } from "./core.ts"
import { refuseDenied } from "./permissions.ts"

/** Keeps the TUI's footer up to date, and returns the function that answers its requests. */
export function serveScreen(
  core: Core,
  showFooter: (state: FooterState) => Promise<unknown>,
  silence: () => void = () => {},
): (request: Request) => Promise<Reply> {
  const { timers, runtime, host } = core
  timers?.onChange(({ summary, alert }) => {
    // There may be no TUI.
    showFooter({ summary, now: Date.now(), ...(alert?.ring && { ring: alert.toast }) }).catch(() => {})
  })

  async function run({ method, input, session }: Request): Promise<unknown> {
    if (method === "status") return core.status()
    if (method === "footer") return { summary: timers?.summary ?? { due: 0 }, now: Date.now() } satisfies FooterState
    if (method === "silence") {
      silence()
      return {}
    }
    if (!TIMER_ACTS.includes(method)) throw ToolError.of("INPUT_INVALID", "there is no such method", "restart OpenCode")
    if (!timers) throw ToolError.of("DISABLED", "timers are not running", "see /utilities for the reason")
    // The user's own act needs no prompt. The call gets no session, so it could not arm a wake.
    const output = await runtime.call(method, input, {
      approve: async (needs) => refuseDenied(needs, await host.rules(session)),
    })
    timers.pollIn(0)
    return output
  }

  return (request) =>
    run(request).then(
      (output) => ({ output }),
      (error: Error) => ({ error: error.message }),
    )
}
