// Lets `opencode api` run a tool with no model, as a session and its agent.

import type { Plugin } from "@opencode/plugin"
import type { RpcHandlers } from "@opencode/plugin/promise/rpc"
import { ID } from "../core/channel.ts"
import type { Core } from "../core/core.ts"
import { actionOf } from "../core/modules.ts"
import type { CatalogTool } from "../generated/catalog.ts"
import { type Permission, ToolError } from "../runtime/runtime.ts"
import type { Gate } from "./permissions.ts"

/** Go validates a tool's input and this file the rest, so that every refusal has a code. */
const METHOD = { input: {}, output: {}, errors: { failed: { type: "object" } } }
type Handler = RpcHandlers<{ id: string; methods: { any: typeof METHOD }; events: Record<string, never> }>["any"]
const SHAPE = 'send {"input":{"sessionID":"ses_…","input":{…}}}'

export async function registerScripts(ctx: Plugin.Context, core: Core, gate: Gate): Promise<void> {
  const scriptable = core.tools.filter((tool) => tool.scriptable)

  async function run(tool: CatalogTool, request: unknown, signal: AbortSignal): Promise<unknown> {
    const { sessionID, input } = parseRequest(tool, request)
    const agent = await agentOf(ctx, sessionID)
    const ask = (need: Permission): Promise<void> => gate.ask(need, { sessionID, agent, isScript: true })
    // A deny rule hides a tool from the model but not from a script, so assert the tool's action here. A tool that asks
    // for its own action does that itself.
    if (!tool.asks.includes(actionOf(tool))) await ask({ action: actionOf(tool), resources: ["*"] })
    return core.call(tool.name, input, { session: sessionID, agent, signal, ask })
  }

  const handlers: Record<string, Handler> = { describe: async () => ({ methods: scriptable.map(described) }) }
  for (const tool of scriptable) {
    handlers[tool.name] = (request, call) =>
      run(tool, request, call.signal).catch((error: Error) => {
        const code = error instanceof ToolError ? error.code : "INTERNAL"
        return call.error("failed", error.message, { code })
      })
  }
  const methods = Object.fromEntries(Object.keys(handlers).map((name) => [name, METHOD]))
  await ctx.rpc.register({ id: `${ID}.tools`, methods, events: {} }, handlers)
}

function described({ name, description, input, output, notInScripts }: CatalogTool): object {
  const properties = Object.entries(input.properties ?? {}).filter(([key]) => !notInScripts.includes(key))
  return { name, description, input: { ...input, properties: Object.fromEntries(properties) }, output }
}

function parseRequest(tool: CatalogTool, request: unknown): { sessionID: string; input: unknown } {
  const { sessionID, input = {}, ...rest } = (request ?? {}) as { sessionID?: unknown; input?: unknown }
  if (typeof sessionID !== "string") throw ToolError.of("INPUT_INVALID", "sessionID: must be a session's id", SHAPE)
  const [stray] = Object.keys(rest)
  if (stray) throw ToolError.of("INPUT_INVALID", `${stray.slice(0, 60)}: belongs inside the inner input`, SHAPE)

  const given = Object.entries(input ?? {}).flatMap(([key, value]) => (value === null ? [] : key.trim().toLowerCase()))
  const barred = tool.notInScripts.find((key) => given.includes(key))
  if (barred) throw ToolError.of("INPUT_INVALID", `${barred}: a script cannot give this key`, "leave it out")
  return { sessionID, input }
}

async function agentOf(ctx: Plugin.Context, sessionID: string): Promise<string> {
  const session = await ctx.session.get({ sessionID }).catch(() => undefined)
  if (!session) throw ToolError.of("SESSION_UNKNOWN", "there is no such session", "create one with POST /api/session")
  // Refuse another location's session, since this location's rules would be applied to it.
  const { directory } = session.location
  if (directory !== ctx.location.directory) {
    const next = `send the header x-opencode-directory:${directory}`
    throw ToolError.of("SESSION_UNKNOWN", "the session belongs to another location", next)
  }
  if (!session.agent) {
    throw ToolError.of("SESSION_AGENT_REQUIRED", "the session has no agent", 'create one with {"agent":"build"}')
  }
  return session.agent
}
