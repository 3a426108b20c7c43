// Runs in the TUI of OpenCode 2.x. The server hears of a prompt only once it is sent, and never of Esc between turns.

import type { Plugin } from "@opencode/plugin/tui"
import { SCREEN } from "./screen.ts"

/** Has a key press stop whatever the voice loop is saying or listening for. Returns its own cleanup. */
export function silenceOnKeyPress(ctx: Plugin.Context): () => void {
  const server = ctx.client.rpc(SCREEN)
  const busyFolders = new Set<string>()
  const unsubscribe = server.events.on("voice", ({ data, location }) => {
    if (location) busyFolders[data.busy ? "add" : "delete"](location.directory)
  })
  const silence = (): void => {
    const location = ctx.location ?? ctx.data.location.default()
    if (busyFolders.has(location.directory)) server.silence({}, { location }).catch(() => {})
  }
  // First in line, since a key that OpenCode handles goes no further.
  ctx.renderer.keyInput.prependListener("keypress", silence)
  return () => {
    ctx.renderer.keyInput.off("keypress", silence)
    unsubscribe()
  }
}
