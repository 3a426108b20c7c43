// The JSON that passes between the plugin and Go. wasm/wire defines the same types for Go.

export interface Permission {
  action: string
  resources: string[]
  save?: string[]
  metadata?: Record<string, unknown>
  /** It is never asked for, but a rule that denies it holds. */
  implied?: boolean
  stamp?: string
}

export interface Request {
  tool: string
  input: unknown
  options: unknown
  now: number
  systemZone: string
  directory?: string
  session?: string | undefined
  agent?: string | undefined
  granted?: Permission[]
}

export interface Response {
  output?: unknown
  needs?: Permission[]
  /** `crash` says how Go panicked or a program died, with stack frames. Unlike `message` it holds no input. */
  error?: { code: string; message: string; crash?: string }
}

export interface Progress {
  message: string
  done: number
  /** 0 when it is unknown. */
  total: number
}

/** A failure whose message reads "CODE: what happened. Next step: what to do." */
export class ToolError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly clauses?: { problem: string; nextStep: string },
  ) {
    super(message)
  }

  static of(code: string, problem: string, nextStep: string): ToolError {
    return new ToolError(code, `${code}: ${problem}. Next step: ${nextStep}.`, { problem, nextStep })
  }
}

export const cancelled = (): ToolError =>
  ToolError.of("CANCELLED", "the call was cancelled", "call again if it is still wanted")
