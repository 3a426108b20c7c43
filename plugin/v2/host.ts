// OpenCode 2.x, as the core sees it.

import type { Plugin } from "@opencode/plugin"
import type { Credential, Host, Toast } from "../core/host.ts"
import { INTEGRATION } from "../core/key.ts"
import { log } from "./log.ts"
import { canAsk, type Gate } from "./permissions.ts"

/** `timestamp` gives the local time, for a message that starts a turn without the user. */
export function hostOf(
  ctx: Plugin.Context,
  gate: Gate,
  toast: (toast: Toast) => Promise<void>,
  timestamp: () => Promise<string | undefined>,
): Host {
  return {
    version: ctx.app.version,
    directory: ctx.location.directory,
    canAsk: canAsk(ctx),
    toast,
    log: (text) => log(ctx, text),
    credential: () => credentialOf(ctx.integration.connection),
    signInCommand: `opencode auth login ${INTEGRATION.id}`,

    async sessionDirectory(sessionID) {
      try {
        return (await ctx.session.get({ sessionID })).location.directory
      } catch (error) {
        if (String((error as { _tag?: string })._tag).includes("NotFound")) return undefined
        throw error
      }
    },

    async idle(sessionID) {
      await ctx.session.wait({ sessionID })
    },

    async wake(sessionID, { name, prompt }, selected) {
      // The TUI does the same when it sends a prompt.
      if (selected && selected !== (await ctx.session.get({ sessionID })).agent) {
        await ctx.session.switchAgent({ sessionID, agent: selected })
      }
      const description = `Timer ${JSON.stringify(name)} is due`
      const text = [prompt, await timestamp()].filter(Boolean).join("\n")
      await ctx.session.synthetic({ sessionID, text, description, delivery: "queue" })
    },

    async rules(sessionID, agent) {
      const session = sessionID ? await ctx.session.get({ sessionID }) : undefined
      const { data: agents } = await ctx.agent.list()
      // The default agent is listed first.
      const { permissions = [] } = agents.find(({ id }) => id === (agent ?? session?.agent)) ?? agents[0] ?? {}
      return [...permissions, ...(session?.permissions ?? [])]
    },

    async agents() {
      await gate.ensureAsks()
      const { data } = await ctx.agent.list()
      return data.filter((agent) => !agent.hidden).map(({ id, permissions }) => ({ name: id, rules: [...permissions] }))
    },

    skillFiles: async () => new Map((await ctx.skill.list()).data.map((skill) => [skill.id, skill.path])),
  }
}

async function credentialOf(connections: Plugin.Context["integration"]["connection"]): Promise<Credential | undefined> {
  const connection = await connections.active(INTEGRATION.id)
  const value = connection && (await connections.resolve(connection))
  if (!connection || value?.type !== "key") return undefined
  const signIn = { status: "needs_auth", message: "Open-Meteo rejected this key." } as const
  return {
    key: value.key.trim(),
    markRejected: (rejected) =>
      connections.status({ integrationID: INTEGRATION.id, connection, status: rejected ? signIn : undefined }),
  }
}
