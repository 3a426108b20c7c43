// The plugin inside OpenCode 2.x's terminal interface: the status dialog and the server's toasts.
// It uses only the built-in dialogs, since a tarball install is not given the libraries that a layout would need.

import type { Plugin } from "@opencode/plugin/tui"
import type { Toast } from "./core/host.ts"
import type { Status } from "./core/status.ts"
import { statusTextWithin } from "./core/statusText.ts"
import { silenceOnKeyPress } from "./v2/keys.ts"
import { ID, SCREEN } from "./v2/screen.ts"

/** The columns of an extra-large dialog, and those that its padding and margins take. */
const DIALOG_WIDTH = 116
const DIALOG_PADDING = 8
/** The lines that a dialog's title, button and padding take. */
const DIALOG_FRAME = 6

function setup(ctx: Plugin.Context): Plugin.Cleanup {
  const server = ctx.client.rpc(SCREEN)
  const location = () => ctx.location ?? ctx.data.location.default()
  // A refresh opens its dialog before the old one has closed.
  let dialogs = 0

  async function showStatus(): Promise<void> {
    const width = Math.min(DIALOG_WIDTH, ctx.renderer.width) - DIALOG_PADDING
    const message = await server
      .status({}, { location: location() })
      .then((status) => statusTextWithin(status as Status, width, ctx.renderer.height - DIALOG_FRAME))
      .catch((error: Error) => error.message)
    dialogs++
    void ctx.ui.dialog.alert({ title: "Utilities status (r refreshes)", message }).finally(() => dialogs--)
    ctx.ui.dialog.set({ size: "xlarge", centered: true })
  }

  const open = { id: "utilities.status", title: "Utilities: Status", slash: { name: "utilities" }, run: showStatus }
  ctx.keymap.layer(() => ({ mode: "global", commands: [{ ...open, palette: true }] }))
  ctx.keymap.layer(() => ({ mode: "modal", commands: [{ bind: "r", run: () => dialogs > 0 && showStatus() }] }))

  const stopWatchingKeys = silenceOnKeyPress(ctx)
  const stopToasts = server.events.on("toast", (event) => {
    if (event.location?.directory !== location().directory) return
    ctx.ui.toast.show({ title: "Utilities", ...(event.data as unknown as Toast) })
  })
  return () => {
    stopWatchingKeys()
    stopToasts()
  }
}

export default { id: ID, setup }
