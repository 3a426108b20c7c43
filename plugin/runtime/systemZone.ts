// Finds the system's time zone as it is now. Intl keeps the zone that the process started with, which is wrong once a
// laptop has travelled. native/internal/systemzone follows the same rule for the command line and the MCP server.

import { existsSync, readFileSync, realpathSync } from "node:fs"
import { join } from "node:path"

/** A burst of calls shares one look at the files. */
const MAX_AGE_MS = 20

let last = { name: "", at: Number.NEGATIVE_INFINITY }

/** An IANA name, a path under a zoneinfo folder or a POSIX rule, all of which Go reads. */
export function systemZone(): string {
  const at = performance.now()
  if (at - last.at > MAX_AGE_MS) last = { name: findZone(process.env.TZ), at }
  return last.name
}

export function findZone(setting = process.platform === "win32" ? startupZone() : "/etc/localtime"): string {
  const path = setting.replace(/^:/, "")
  if (!path.startsWith("/")) return path || "UTC" // POSIX reads an empty TZ as UTC
  if (!existsSync(path)) return path === "/etc/localtime" ? "UTC" : path
  const target = realpathSync(path)
  return target.match(/\/zoneinfo[^/]*\/(.+)/)?.[1] ?? nameOfCopy(read(target))
}

const startupZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone

/** A copied zone file holds no name. Without one that fits, the rule on its last line gives the right time today. */
function nameOfCopy(copy: string): string {
  const fits = (name: string): boolean => name !== "" && read(join("/usr/share/zoneinfo", name)) === copy
  const configured = read("/etc/timezone").trim()
  if (configured && !existsSync("/usr/share/zoneinfo")) return configured
  const rule = copy.startsWith("TZif") ? copy.trimEnd().split("\n").at(-1) : undefined
  return [configured, startupZone()].find(fits) ?? rule ?? ""
}

function read(path: string): string {
  try {
    return readFileSync(path, "latin1")
  } catch {
    return ""
  }
}
