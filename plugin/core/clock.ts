// What lets the model know the time without a call. Each text is made once and stored with its message, so that the
// start of a request never changes and the provider's prompt cache holds.

import { timeGuide } from "../generated/catalog.ts"
import type { Core } from "./core.ts"
import { isBuilt } from "./modules.ts"

export const hasClock = ({ modules, options }: Core): boolean => modules.includes("time") && options.clock !== false

/** The local time, for a message that is being sent now. A message never waits for a build or fails for want of it. */
export async function timestamp(core: Core): Promise<string | undefined> {
  if (!hasClock(core) || !isBuilt(core.runtime.availability().time)) return undefined
  return core.runtime.call("clock_read").then(
    ({ text }) => text,
    () => undefined,
  )
}

/** What the system text says of the time tools and the clock. It depends on the options alone. */
export function timeAdvice(core: Core): string[] {
  if (!core.modules.includes("time")) return []
  if (!hasClock(core)) return [timeGuide]
  const calendars = Object.keys(core.options.calendars ?? {}).sort()
  return [
    timeGuide,
    "<sent> in a user message is the user's local time then; the latest is the time now.",
    ...(calendars.length > 0 ? [`The user's work calendars: ${calendars.join(", ")}.`] : []),
  ]
}
