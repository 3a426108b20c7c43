// Makes our actions ask by default on 2.x, for every agent, and asserts a call's permissions.

import { relative } from "node:path"
import type { Plugin } from "@opencode/plugin"
import type { Toast } from "../core/host.ts"
import {
  answerUnlessInterrupted,
  cannotAsk,
  declined,
  deniedByRule,
  describe,
  type Folders,
  inHostTerms,
  promptToast,
} from "../core/permissions.ts"
import type { Rule } from "../core/rules.ts"
import { type Permission, ToolError } from "../runtime/runtime.ts"

/** On whose behalf a permission is asserted. */
export interface Asker {
  sessionID: string
  agent: string | undefined
  /** The model's tool call, beside which the prompt is shown. */
  source?: { type: "tool"; messageID: string; id: string }
  /** Aborts when that call is interrupted. */
  signal?: AbortSignal
  /** A script cannot answer, so it is refused where a prompt would open. */
  isScript?: boolean
}

/** The metadata key that marks a script's request. "unattended" is taken: schedules set it, and may still prompt. */
const SCRIPT = "utilitiesScript"
const WOULD_ASK = "a script cannot be asked"

const isBase = (rule: Rule): boolean => rule.action === "*" && rule.resource === "*" && rule.effect === "allow"

export const canAsk = (ctx: Plugin.Context): boolean =>
  [ctx.permission?.assert, ctx.permission?.hook, ctx.agent?.transform].every((part) => typeof part === "function")

export class Gate {
  /** The actions that ask by default. */
  asks: readonly string[] = []

  readonly #folders: Folders
  #transform: { dispose(): Promise<void> } | undefined
  #installing: Promise<void> | undefined
  #hook: Promise<unknown> | undefined

  constructor(
    private readonly ctx: Plugin.Context,
    private readonly toast: (toast: Toast) => Promise<void>,
  ) {
    this.#folders = {
      directory: ctx.location.directory,
      project: ctx.location.project.directory,
      resource: (file, isInside, { directory }) => (isInside ? relative(directory, file) : file),
    }
  }

  async ask(need: Permission, asker: Asker): Promise<void> {
    if (!canAsk(this.ctx)) throw cannotAsk()
    if (this.asks.includes(need.action)) await this.ensureAsks(asker.agent)
    await this.#watchPrompts()
    for (const permission of inHostTerms(need, this.#folders)) await this.#assert(permission, asker)
  }

  /**
   * Puts our "ask" rules right after an agent's allow-everything rule, so that any other rule overrides them. Without
   * an id it does so for all agents. Transforms run in the order of their registration, and OpenCode adds the agents
   * from config after a plugin's setup and whenever the plugins change. So ours is registered late, and checked on
   * each call.
   */
  async ensureAsks(agentID?: string): Promise<void> {
    if (await this.#hasAsks(agentID)) return
    this.#installing ??= this.#install().finally(() => {
      this.#installing = undefined
    })
    await this.#installing
    if (!(await this.#hasAsks(agentID))) throw cannotAsk()
  }

  async #hasAsks(agentID: string | undefined): Promise<boolean> {
    const agents = agentID ? [(await this.ctx.agent.get({ agentID })).data] : (await this.ctx.agent.list()).data
    return agents.every(({ permissions }) => {
      const base = permissions.findIndex(isBase)
      // With no base rule, what no rule matches asks already.
      if (base < 0) return true
      return this.asks.every((action, index) => {
        const rule = permissions[base + 1 + index]
        return rule?.action === action && rule.resource === "*" && rule.effect === "ask"
      })
    })
  }

  async #install(): Promise<void> {
    const previous = this.#transform
    this.#transform = await this.ctx.agent.transform((agents) => {
      for (const { id } of agents.list()) {
        agents.update(id, ({ permissions }) => {
          const base = permissions.findIndex(isBase)
          const rules = this.asks.map((action): Rule => ({ action, resource: "*", effect: "ask" }))
          if (base >= 0) permissions.splice(base + 1, 0, ...rules)
        })
      }
    })
    // Disposed of last, so that no call in flight finds the rules missing.
    await previous?.dispose()
  }

  /** Refuses a prompt that a script would open, and explains one of ours that does open. */
  #watchPrompts(): Promise<unknown> {
    this.#hook ??= this.ctx.permission.hook("evaluate", (evaluation) => {
      if (evaluation.effect !== "ask") return
      if (evaluation.metadata?.[SCRIPT]) {
        evaluation.effect = "deny"
        evaluation.message = WOULD_ASK
      } else if (this.asks.includes(evaluation.action)) {
        this.toast(promptToast(evaluation)).catch(() => {})
      }
    })
    return this.#hook
  }

  async #assert(permission: Permission, { sessionID, agent, source, signal, isScript }: Asker): Promise<void> {
    const { action, resources, save = resources } = permission
    const metadata = { ...permission.metadata, ...(isScript && { [SCRIPT]: true }) }
    const request = { sessionID, agent, action, resources, save, metadata, ...(source && { source }) }
    const ask = (): Promise<void> =>
      this.ctx.permission.assert(request).catch((error: Error) => {
        throw refusal(permission, error.message)
      })
    await answerUnlessInterrupted(signal, ask, () => this.#withdraw(sessionID, source?.id))
  }

  async #withdraw(sessionID: string, callID: string | undefined): Promise<void> {
    const open = await this.ctx.permission.list({ sessionID })
    const prompt = open.find(({ source }) => source?.id === callID)
    if (prompt) await this.ctx.permission.reply({ sessionID, requestID: prompt.id, decision: "reject" })
  }
}

/** Only OpenCode's message tells the kinds of refusal apart. It is empty when the user rejects with no reply. */
function refusal(permission: Permission, message: string): ToolError {
  if (message.startsWith("Permission denied")) return deniedByRule(permission)
  if (message !== WOULD_ASK) return declined(permission, message)
  const rules = permission.resources.map((resource) =>
    JSON.stringify({ action: permission.action, resource, effect: "allow" }),
  )
  return ToolError.of(
    "PERMISSION_DENIED",
    `${describe(permission)} needs approval, and ${WOULD_ASK}`,
    `add ${rules.join(", ")} to "permissions" in opencode.json`,
  )
}
