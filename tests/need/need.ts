// Lets a test skip when a tool is missing, and fails it instead under CI=true.

import { join } from "node:path"

/** The XDG_CACHE_HOME that holds the tests' speech models, apart from the developer's own. */
export const TEST_CACHE = join(import.meta.dir, "../../.cache/tests")

/** The environment for one of our programs that a test starts with no sandbox. */
export const TEST_ENV = { ...process.env, XDG_CACHE_HOME: TEST_CACHE }

/** Reports whether `command` runs. For `test.skipIf(!works(…))`. */
export function works(...command: string[]): boolean {
  if (Bun.which(command[0] ?? "") && Bun.spawnSync(command, { env: TEST_ENV }).success) return true
  if (process.env.CI === "true") throw new Error(`CI needs \`${command.join(" ")}\` to work`)
  console.warn(`Skipping the tests that need \`${command.join(" ")}\`, which does not work here.`)
  return false
}
