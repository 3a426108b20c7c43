// The server hears that the user has changed agent only with the next prompt, so before a wake it asks the TUI.
// Neither host tells a plugin which agent is selected, so that is read from the screen.

import { call, type ScreenNode, type Terminal } from "./terminal.ts"

const visibleNodes = (node: ScreenNode): ScreenNode[] =>
  node.visible ? [node, ...node.getChildren().flatMap(visibleNodes)] : []

/** The agent's label is the first text after the prompt's editor, which comes before the editor of any dialog. */
function agentLabel(root: ScreenNode): string | undefined {
  const nodes = visibleNodes(root)
  const editor = nodes.findIndex((node) => "insertText" in node)
  return editor < 0 ? undefined : nodes.slice(editor + 1).find(({ plainText }) => plainText?.trim())?.plainText
}

/** Returns its own cleanup. */
export function reportShownAgent(terminal: Terminal): () => void {
  return terminal.on("waking", ({ session }) => {
    if (session !== terminal.session()) return
    call(terminal, "shown_agent", { label: agentLabel(terminal.renderer.root) }).catch(() => {})
  })
}
