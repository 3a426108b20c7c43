// 2.x unloads a location that has been idle for an hour, and the plugin with it. An alarm outlives that, and has
// OpenCode load the location again when a timer comes due. If the plugin has been removed, nothing more happens.

import type { Plugin } from "@opencode/plugin"
import { processWide } from "../core/process.ts"

/** Timeouts stand still while the machine sleeps, so the clock is read at least this often. */
const CHECK_MS = 30_000

const alarms = processWide<ReturnType<typeof setTimeout>>("alarms")

export function clearAlarm(directory: string): void {
  clearTimeout(alarms.get(directory))
  alarms.delete(directory)
}

export function setAlarm(ctx: Plugin.Context, deadline: number): void {
  const { directory } = ctx.location
  const ring = (): void => {
    clearAlarm(directory)
    // Under its exact name, the location is taken to be the caller's own and is not looked up.
    ctx.agent.list({ location: { directory: `${directory}/` } }).catch(() => {})
  }
  const check = (): void => (Date.now() < deadline ? setAlarm(ctx, deadline) : ring())
  clearAlarm(directory)
  alarms.set(directory, setTimeout(check, Math.min(deadline - Date.now(), CHECK_MS)).unref())
}
