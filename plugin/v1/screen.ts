// The channel between the server and the TUI on OpenCode 1.x, which gives plugins no RPC. Both ends can publish the
// event `tui.command.execute` and both hear it, so a message travels as the name of a command that does not exist.

import { type Events, ID, type Reply, type Request } from "../core/channel.ts"

/** The TUI hears the events of every location, so each message names its own. */
export type Message = { directory: string } & (
  | { kind: "request"; id: string; request: Request }
  | { kind: "reply"; id: string; reply: Reply }
  | { kind: "event"; name: keyof Events; data: unknown }
)

export const EVENT_TYPE = "tui.command.execute"
const PREFIX = `${ID} `

export const encode = (message: Message) =>
  ({ type: EVENT_TYPE, properties: { command: PREFIX + JSON.stringify(message) } }) as const

/** Returns undefined for any event that is not one of our messages. */
export function decode({ type, properties }: { type: string; properties: unknown }): Message | undefined {
  const command = type === EVENT_TYPE ? (properties as { command: string }).command : ""
  try {
    return command.startsWith(PREFIX) ? JSON.parse(command.slice(PREFIX.length)) : undefined
  } catch {
    return undefined
  }
}
