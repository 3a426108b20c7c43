// What the core needs of OpenCode. plugin/v2 and plugin/v1 each supply it.

import type { Outputs } from "../generated/types.ts"
import type { Permission } from "../runtime/runtime.ts"
import type { Rule } from "./rules.ts"

export interface Toast {
  message: string
  variant?: "info" | "success" | "warning" | "error"
  /** In milliseconds. */
  duration?: number
}

export type Wake = NonNullable<Outputs["timer_claim"]["wake"]>

export interface Credential {
  key: string
  /** Shows OpenCode's own "Sign in required" for this credential, or clears it. */
  markRejected?(rejected: boolean): Promise<void>
}

export interface Host {
  version: string
  /** The location: the folder that OpenCode was opened in. */
  directory: string
  /** False if this OpenCode lacks the API that makes our actions ask by default. */
  canAsk: boolean
  /** The Open-Meteo credential now in force. */
  credential(): Promise<Credential | undefined>
  /** The shell command that stores one. */
  signInCommand: string
  toast(toast: Toast): Promise<void>
  /** Writes an error to OpenCode's log. */
  log(text: string): Promise<void>
  /** The folder that a session works in. Undefined if there is no such session; any other failure rejects. */
  sessionDirectory(session: string): Promise<string | undefined>
  /** Resolves once this process is running no turn in a session. */
  idle(session: string, signal: AbortSignal): Promise<void>
  /** Starts a turn as the agent that the user has selected, or else the session's own, and does not wait for it. */
  wake(session: string, wake: Wake, selected: string | undefined): Promise<void>
  /** The rules of a session and of an agent, which defaults to the session's, and then to OpenCode's default. */
  rules(session: string | undefined, agent?: string): Promise<Rule[]>
  /** The agents that a user can run, each with its rules. */
  agents(): Promise<{ name: string; rules: Rule[] }[]>
  /** The file behind each skill that OpenCode offers, by the skill's name. */
  skillFiles(): Promise<Map<string, string>>
}

/** Who makes a call, and how its permissions are decided. */
export interface Caller {
  readonly session: string
  readonly agent: string | undefined
  readonly signal?: AbortSignal
  /** Resolves once the permission is granted. A file's resource is still an absolute path. */
  ask(permission: Permission): Promise<void>
}
