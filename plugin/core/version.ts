// Which releases of OpenCode the plugin loads in.

import { ToolError } from "../runtime/runtime.ts"

/** The releases that tests/opencode runs. */
export const TESTED = ["2.2.5", "1.19.5"]

function isSupported(version: string): boolean {
  const [release = ""] = version.split("-")
  return /^\d+\.\d+\.\d+$/.test(release) && Bun.semver.satisfies(release, "^2.2.3 || ^1.19.0")
}

export function checkHost(version: string, allowUntested: boolean): void {
  if (allowUntested || isSupported(version)) return
  throw ToolError.of(
    "HOST_UNTESTED",
    `the plugin supports OpenCode 2.x from 2.2.3 and 1.x from 1.19, and this is ${version}`,
    "upgrade OpenCode, or set the option allowUntestedHost",
  )
}
