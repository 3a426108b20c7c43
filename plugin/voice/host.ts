// What the voice loop needs of OpenCode, in terms that belong to no version of it.

export interface Question {
  text: string
  /** Empty when the answer is free text. */
  options: string[]
  multiple: boolean
}

/** Something that happened in a session, which may be a subagent's or another location's. */
export type SessionEvent = { session: string } & (
  | { kind: "started" }
  | { kind: "finished" }
  | { kind: "failed"; reason: string }
  /** The turn ended early because a request was refused. */
  | { kind: "stopped" }
  /** The user sent a prompt or interrupted. */
  | { kind: "interrupted" }
  | { kind: "moved" | "deleted" }
  | PermissionRequest
  | FormRequest
  /** A request was answered or withdrawn. */
  | { kind: "resolved"; request: string }
)

export interface PermissionRequest {
  kind: "permission"
  request: string
  action: string
  resources: string[]
  answer(decision: "once" | "reject"): Promise<unknown>
}

export interface FormRequest {
  kind: "form"
  request: string
  questions: Question[]
  /** Returns a function that submits each question's chosen options, or undefined if only the screen can answer. */
  prepareAnswer(): Promise<((chosen: number[][]) => Promise<unknown>) | undefined>
}

export interface VoiceHost {
  /** Returns the session's parent if it is a subagent's, and whether it runs in this location. */
  describe(session: string): Promise<{ parent: string | undefined; here: boolean }>
  /** Returns the text of the last message of the session's last turn, in Markdown. */
  lastMessage(session: string): Promise<string>
  prompt(session: string, text: string): Promise<unknown>
}
