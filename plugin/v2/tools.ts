// Offers the core's tools to Code Mode.

import type { Plugin } from "@opencode/plugin"
import type { ToolContext } from "@opencode/plugin/promise/tool"
import { timeAdvice } from "../core/clock.ts"
import type { Core } from "../core/core.ts"
import type { Caller } from "../core/host.ts"
import { type JsonSchema, shapes } from "../generated/catalog.ts"
import type { Permission } from "../runtime/runtime.ts"
import type { Gate } from "./permissions.ts"

const NAMESPACE = "utilities"

/**
 * A Standard Schema that shows `schema` and checks nothing. Given plain JSON Schema, OpenCode would refuse input that
 * Go accepts, such as another letter case, and word its refusals without a code.
 */
function shownOnly(schema: JsonSchema): Record<string, unknown> {
  const jsonSchema = { input: () => schema, output: () => schema }
  return { "~standard": { version: 1, vendor: NAMESPACE, validate: (value: unknown) => ({ value }), jsonSchema } }
}

class ModelCall implements Caller {
  constructor(
    private readonly call: ToolContext,
    private readonly gate: Gate,
  ) {}

  get session(): string {
    return this.call.sessionID
  }

  get agent(): string {
    return this.call.agent
  }

  /** Reading the signal tells OpenCode that the tool handles its own cancellation, so it is read only on demand. */
  get signal(): AbortSignal {
    return this.call.signal
  }

  ask(need: Permission): Promise<void> {
    const { sessionID, agent, messageID, id, signal } = this.call
    return this.gate.ask(need, { sessionID, agent, signal, source: { type: "tool", messageID, id } })
  }
}

/**
 * Code Mode shows a full signature for only a few tools, but always shows a namespace's description. The
 * description therefore lists every tool, in a short form that takes a fifth of the bytes.
 */
function describeNamespace(core: Core): string {
  return [
    "All are listed here and need no search. Return results whole: `return await tools.utilities.status()`.",
    ...timeAdvice(core),
    ...core.modules.flatMap((module) => shapes[module]),
    ...core.tools.map((tool) => tool.signature),
  ].join("\n")
}

export async function registerTools(ctx: Plugin.Context, core: Core, gate: Gate): Promise<void> {
  await ctx.tool.transform((tools) => {
    tools.namespace({ name: NAMESPACE, description: describeNamespace(core) })
    for (const { name, description, input, output } of core.tools) {
      tools.add({
        name,
        description,
        input: shownOnly(input),
        output: shownOnly(output),
        options: { namespace: NAMESPACE },
        execute: async (given, call) => ({ output: await core.call(name, given, new ModelCall(call, gate)) }),
      })
    }
  })
}
