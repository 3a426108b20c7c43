// Adds all that the plugin shows to a terminal.

import { silenceOnKeyPress } from "./keys.ts"
import { explainPermissions } from "./permissionLine.ts"
import { reportShownAgent } from "./shownAgent.ts"
import { addStatusDialog } from "./statusDialog.ts"
import type { Terminal } from "./terminal.ts"
import { addTimerDialogs } from "./timerDialogs.ts"
import { showTimerFooter } from "./timerFooter.ts"

/** Returns the cleanup. OpenCode itself removes commands, keys and slots. */
export function start(terminal: Terminal): () => void {
  addStatusDialog(terminal)
  addTimerDialogs(terminal)
  const cleanups = [
    showTimerFooter(terminal),
    silenceOnKeyPress(terminal),
    reportShownAgent(terminal),
    explainPermissions(terminal),
    terminal.on("toast", (toast) => terminal.toast(toast)),
  ]
  return () => {
    for (const cleanup of cleanups) cleanup()
  }
}
