// One exchange with the user: the loop says something, and may hear a reply. Go does the speaking and listening.

import type { Outputs } from "../generated/types.ts"
import type { Runtime } from "../runtime/runtime.ts"
import type { Question } from "./host.ts"

/** What the loop speaks of. native/internal/speech/dialogue/event.go is the other side. */
export type Topic =
  | { kind: "finished" | "failed"; text: string }
  | { kind: "stopped" }
  | { kind: "due"; names: string[]; count: number }
  | { kind: "permission"; permission: { action: string; resources: string[] } }
  | { kind: "question"; question: Question }

export type Reply = Outputs["voice_exchange"]

export interface Exchange {
  topic: Topic
  listen: boolean
  /** Of all the exchanges with this key, in any process, only the first is spoken. */
  once?: string
}

export interface Dialogue {
  /** Resolves to the reply. Its `meaning` is "nothing" unless the user spoke and then paused. */
  exchange(exchange: Exchange, signal: AbortSignal, onListening: () => void): Promise<Reply>
}

/** The progress message with which Go announces an open microphone. */
export const LISTENING = "listening"

export function dialogueOf(runtime: Pick<Runtime, "call">): Dialogue {
  return {
    exchange: ({ topic, listen, once }, signal, onListening) =>
      runtime.call(
        "voice_exchange",
        { event: truncated(topic), listen, once },
        { signal, onProgress: ({ message }) => message === LISTENING && onListening() },
      ),
  }
}

/** Keeps a topic within Go's input limit. Far more is kept than is spoken, so Go still says that there is more. */
function truncated(topic: Topic): Topic {
  const few = (texts: string[]): string[] => texts.slice(0, 100).map((text) => text.slice(0, 350))
  switch (topic.kind) {
    case "finished":
    case "failed":
      return { ...topic, text: topic.text.slice(0, 40_000) }
    case "permission":
      return { ...topic, permission: { ...topic.permission, resources: few(topic.permission.resources) } }
    case "question": {
      const { text, options, multiple } = topic.question
      return { ...topic, question: { text: text.slice(0, 2000), options: few(options), multiple } }
    }
    default:
      return topic
  }
}
