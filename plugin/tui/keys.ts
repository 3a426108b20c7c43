// The server hears of a prompt only once it is sent, and never of Esc between turns, so the TUI watches the keys for it.

import { call, type Terminal } from "./terminal.ts"

/** Has a key press stop whatever the voice loop is saying or listening for. Returns its own cleanup. */
export function silenceOnKeyPress(terminal: Terminal): () => void {
  const busyFolders = new Set<string>()
  const unsubscribe = terminal.on("voiceLoop", ({ busy }) => busyFolders[busy ? "add" : "delete"](terminal.directory()))
  const silence = (): void => {
    if (busyFolders.has(terminal.directory())) call(terminal, "silence").catch(() => {})
  }
  // First in line, since a key that OpenCode handles goes no further.
  terminal.renderer.keyInput.prependListener("keypress", silence)
  return () => {
    terminal.renderer.keyInput.off("keypress", silence)
    unsubscribe()
  }
}
