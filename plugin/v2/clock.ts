// Stores the local time in each user message's metadata, which the user does not see, and shows it to the model.

import type { Plugin } from "@opencode/plugin"
import type { SessionRequest } from "@opencode/plugin/promise/session"
import { timestamp } from "../core/clock.ts"
import type { Core } from "../core/core.ts"

const KEY = "utilities.sent"

function showTimestamps({ messages }: SessionRequest): void {
  for (const [at, message] of messages.entries()) {
    const text = message.metadata?.[KEY]
    if (message.role !== "user" || typeof text !== "string") continue
    messages[at] = { ...message, content: [...message.content, { type: "text", text: `\n${text}` }] }
  }
}

export function registerClock(ctx: Plugin.Context, core: Core): Promise<unknown> {
  return Promise.all([
    ctx.session.hook("prompt", async (prompt) => {
      const text = await timestamp(core)
      if (text) prompt.metadata = { ...prompt.metadata, [KEY]: text }
    }),
    ctx.session.hook("context", showTimestamps),
    // These requests resend the history. They hit the provider's prompt cache only if they show the same timestamps.
    ctx.session.hook("compaction", showTimestamps),
    ctx.session.hook("generate", showTimestamps),
  ])
}
