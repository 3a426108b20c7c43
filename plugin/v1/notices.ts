// Puts the notices of due timers into OpenCode 1.x's requests.

import type { Hooks } from "@opencode-ai/plugin"
import type { Core } from "../core/core.ts"

export function noticeHooks({ timers }: Core): Hooks {
  const compacting = new Set<string>()
  return {
    async "experimental.session.compacting"({ sessionID }) {
      compacting.add(sessionID)
    },
    async "experimental.chat.messages.transform"(_input, { messages }) {
      const user = messages.findLast(({ info }) => info.role === "user")
      if (!timers || !user) return
      const { sessionID } = user.info
      // Skip compaction requests: the agent would never see a notice there.
      const isCompaction = compacting.delete(sessionID)
      if (isCompaction) return
      const ids = messages.map(({ info }) => info.id)
      // Insert the newest first, so that notices after the same message end up oldest first.
      for (const { anchor, line } of (await timers.notices.forRequest(sessionID, ids)).toReversed()) {
        const id = `${anchor}-notice`
        const part = { id, sessionID, messageID: id, type: "text", text: line, synthetic: true } as const
        const at = messages.findIndex(({ info }) => info.id === anchor) + 1
        messages.splice(at, 0, { info: { ...user.info, id }, parts: [part] })
      }
    },
  }
}
