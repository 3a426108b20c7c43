// OpenCode's permission prompt shows only the name of a plugin's action, and the toast that explains it soon goes.
// This line says what is at stake for as long as the prompt is open.

import { promptToast } from "../core/permissions.ts"
import { addLine } from "./line.ts"
import { oneLine, type Terminal } from "./terminal.ts"

const TICK_MS = 1000
const INDENT = "  "

/** Returns its own cleanup. */
export function explainPermissions(terminal: Terminal): () => void {
  const show = addLine(terminal, terminal.addBesidePermission)
  const interval = setInterval(() => {
    const session = terminal.session()
    const asked = session ? terminal.openPermission(session) : undefined
    const text = asked?.action.startsWith("utilities_") ? INDENT + promptToast(asked).message : ""
    show(oneLine(text, terminal.renderer.width - 2 * INDENT.length), "warning")
  }, TICK_MS).unref()
  return () => clearInterval(interval)
}
