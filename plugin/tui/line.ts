// One line of text in a slot of the screen.

import type { Renderer, Terminal, Tone } from "./terminal.ts"

/** The parts of OpenTUI's `Renderable` that are used. */
interface Renderable {
  x: number
  y: number
  width: number
  visible: boolean
  readonly isDestroyed: boolean
  requestRender(): void
}

interface Buffer {
  drawText(text: string, x: number, y: number, color: unknown): void
}

/** Adds a line to a slot, and returns the function that sets its text. With none it takes no room. */
export function addLine(
  terminal: Terminal,
  addToSlot: (render: () => object) => void,
): (text: string, tone: Tone) => void {
  let shown: { text: string; tone: Tone } = { text: "", tone: "muted" }
  let nodes: Item[] = []

  // A tarball install cannot import OpenTUI, so its base class is taken from the root of the screen.
  const Base: new (renderer: Renderer, options: object) => Renderable = Object.getPrototypeOf(
    terminal.renderer.root.constructor,
  )
  class Item extends Base {
    update(): void {
      this.visible = shown.text !== ""
      this.width = Bun.stringWidth(shown.text)
      this.requestRender()
    }

    renderSelf(buffer: Buffer): void {
      buffer.drawText(Bun.sliceAnsi(shown.text, 0, this.width, "…"), this.x, this.y, terminal.color(shown.tone))
    }
  }

  addToSlot(() => {
    const node = new Item(terminal.renderer, { height: 1, flexShrink: 0 })
    nodes = [...nodes.filter(({ isDestroyed }) => !isDestroyed), node]
    node.update()
    return node
  })
  return (text, tone) => {
    if (text === shown.text && tone === shown.tone) return
    shown = { text, tone }
    for (const node of nodes) if (!node.isDestroyed) node.update()
  }
}
