// /utilities: the status in a dialog.

import { statusTextWithin } from "../core/statusText.ts"
import { call, type Terminal } from "./terminal.ts"

/** The columns of an extra-large dialog, and those that its padding and margins take. */
const DIALOG_WIDTH = 116
const DIALOG_PADDING = 8
/** The lines that a dialog's title, button and padding take. */
const DIALOG_FRAME = 6

/** If the status is too tall even at one line a row, drops the rows above its last, which is the next step. */
function keepNextStep(text: string, height: number): string {
  const lines = text.split("\n")
  const nextStep = lines.splice(lines.findLastIndex((line) => !line.startsWith(" ")))
  return [...lines.slice(0, Math.max(height - nextStep.length, 0)), ...nextStep].join("\n")
}

export function addStatusDialog(terminal: Terminal): void {
  // A refresh opens its dialog before the old one has closed.
  let dialogs = 0

  async function show(): Promise<void> {
    const width = Math.min(DIALOG_WIDTH, terminal.renderer.width) - DIALOG_PADDING
    const height = terminal.alertHeight() - DIALOG_FRAME
    const message = await call(terminal, "status")
      .then((status) => keepNextStep(statusTextWithin(status, width, height), height))
      .catch((error: Error) => error.message)
    dialogs++
    void terminal.alert("Utilities status (r refreshes)", message).finally(() => dialogs--)
  }

  terminal.addCommand({ id: "utilities.status", title: "Utilities: Status", slash: "utilities", run: show })
  terminal.addDialogKey("r", () => {
    if (dialogs > 0) void show()
    return dialogs > 0
  })
}
