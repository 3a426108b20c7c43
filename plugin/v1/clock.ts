// Stores the local time in each user message as a synthetic part, which the model reads and the user does not see.

import type { Hooks } from "@opencode-ai/plugin"
import { timeAdvice, timestamp } from "../core/clock.ts"
import type { Core } from "../core/core.ts"

export function clockHooks(core: Core): Hooks {
  if (!core.modules.includes("time")) return {}
  return {
    async "chat.message"(_input, { message, parts }) {
      const text = await timestamp(core)
      const last = parts.at(-1)
      if (!text || !last) return
      const id = `${last.id}z` // parts are read back in the order of their ids
      parts.push({ id, sessionID: message.sessionID, messageID: message.id, type: "text", text, synthetic: true })
    },
    async "experimental.chat.system.transform"(_input, { system }) {
      // A further item would be a second system message, which some models' templates refuse.
      system.push([...system.splice(-1), ...timeAdvice(core)].join("\n"))
    },
  }
}
