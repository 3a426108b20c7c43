// The next timer's countdown in the prompt's footer, the timers that are due, and the ring when one comes due.

import { writeSync } from "node:fs"
import type { FooterState } from "../core/channel.ts"
import type { TimerSummary } from "../core/timers.ts"
import { addLine } from "./line.ts"
import { call, oneLine, type Terminal } from "./terminal.ts"

const TICK_MS = 1000
/** The server sends each change. Asking now and then makes up for one that was sent while the TUI was cut off. */
const REFRESH_MS = 30_000
/** A TUI that has just started may hear of one timer both from its own request and from the server's first poll. */
const MIN_RING_GAP_MS = 1500

/** Writes 4:05, 1:04:05 or 2d 1h. */
function clock(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60]
  const padded = (part: number): string => String(part).padStart(2, "0")
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`
}

/** The footer's text at a time, for a terminal of some width. A narrow one shows a due timer alone. */
export function footerText({ due, latest = "", running }: TimerSummary, now: number, columns: number): string {
  const isWide = columns >= 110
  const name = (text: string): string => oneLine(text, isWide ? 18 : 12)
  const parts = []
  if (due > 0) parts.push(due > 1 ? `${name(latest)} +${due - 1} due` : `${name(latest)} is due`)
  if (running && (due === 0 || isWide)) {
    const seconds = running.stopwatch ? Math.floor((now - running.at) / 1000) : Math.ceil((running.at - now) / 1000)
    parts.push(`${name(running.name)} ${running.stopwatch ? "+" : ""}${clock(Math.max(seconds, 0))}`)
  }
  return parts.join(" · ")
}

/** Returns its own cleanup. */
export function showTimerFooter(terminal: Terminal): () => void {
  const show = addLine(terminal, terminal.addToFooter)
  let summary: TimerSummary = { due: 0 }
  let serverAheadMs = 0
  let asked = { directory: "", at: 0 }
  let rangAt = Number.NEGATIVE_INFINITY
  let timeout: ReturnType<typeof setTimeout> | undefined
  let isStopped = false

  async function ring(message: string): Promise<void> {
    if (performance.now() - rangAt < MIN_RING_GAP_MS) return
    rangAt = performance.now()
    // OpenTUI takes over process.stdout, so the bell goes to the descriptor.
    if (!(await terminal.notify(message))) writeSync(1, "\x07")
  }

  function receive(state: FooterState): void {
    summary = state.summary
    serverAheadMs = state.now - Date.now()
    if (state.ring) ring(state.ring).catch(() => {})
    tick()
  }

  async function refresh(directory: string): Promise<void> {
    const isFirst = directory !== asked.directory
    asked = { directory, at: performance.now() }
    if (isFirst) summary = { due: 0 }
    const known = summary
    const state = await call(terminal, "footer")
    // A change that the server sent meanwhile may be newer than this reply.
    if (summary !== known || directory !== terminal.directory()) return
    const { due, latest = "" } = state.summary
    receive(isFirst && due > 0 ? { ...state, ring: `Timer "${oneLine(latest, 60)}" is due.` } : state)
  }

  function tick(): void {
    clearTimeout(timeout)
    if (isStopped) return
    const directory = terminal.directory()
    if (directory !== asked.directory || performance.now() - asked.at > REFRESH_MS) {
      refresh(directory).catch(() => {}) // the location may not have the plugin
    }
    const now = Date.now() + serverAheadMs
    show(footerText(summary, now, terminal.renderer.width), summary.due > 0 ? "warning" : "muted")
    // Each tick falls just after the countdown's second changes, so that none is skipped or shown twice.
    const phase = ((((summary.running?.at ?? now) - now) % TICK_MS) + TICK_MS) % TICK_MS
    timeout = setTimeout(tick, (phase || TICK_MS) + 5).unref()
  }

  const unsubscribe = terminal.on("footer", receive)
  tick()
  return () => {
    isStopped = true
    clearTimeout(timeout)
    unsubscribe()
  }
}
