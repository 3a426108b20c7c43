// 1.x's HTTP API. The client that a plugin is given has methods for only some of its routes.

import type { PluginInput } from "@opencode-ai/plugin"

interface Transport {
  request(options: object): Promise<{ data?: unknown; error?: unknown }>
}

export type Api = <Reply = unknown>(
  method: "GET" | "POST",
  url: string,
  options?: { body?: unknown; directory?: string; query?: object },
) => Promise<Reply>

/** The client's own transport knows the password, and works where OpenCode listens on no port. */
export function apiOf({ client, directory: own }: PluginInput): Api {
  const transport = (client as unknown as { _client: Transport })._client
  return async <Reply>(method: string, url: string, { body, directory = own, query }: Parameters<Api>[2] = {}) => {
    const headers = { "Content-Type": "application/json" }
    const { data, error } = await transport.request({ method, url, body, headers, query: { ...query, directory } })
    if (error !== undefined) throw new Error(`OpenCode refused ${method} ${url}`, { cause: error })
    return data as Reply
  }
}

export type RuleList = { permission: string; pattern: string; action: "allow" | "ask" | "deny" }[]

interface SessionInfo {
  directory: string
  /** The agent and model of the session's latest prompt. */
  agent?: string
  model?: { id: string; providerID: string; variant?: string }
  permission?: RuleList
}

export const sessionInfo = (api: Api, session: string): Promise<SessionInfo> =>
  api("GET", `/session/${encodeURIComponent(session)}`)
