// Puts the notices of due timers into OpenCode 2.x's requests.

import type { Plugin } from "@opencode/plugin"
import type { Notices } from "../core/notices.ts"

export function registerNotices(ctx: Plugin.Context, notices: Notices): Promise<unknown> {
  return ctx.session.hook("context", async ({ sessionID, messages }) => {
    const ids = messages.flatMap(({ id }) => id ?? [])
    // Insert the newest first, so that notices after the same message end up oldest first.
    for (const { anchor, line } of (await notices.forRequest(sessionID, ids)).toReversed()) {
      let at = messages.findIndex(({ id }) => id === anchor) + 1
      // The results of an assistant's tool calls have no id, and must follow it directly.
      while (messages[at]?.role === "tool") at++
      messages.splice(at, 0, { role: "user", content: [{ type: "text", text: line }] })
    }
  })
}
