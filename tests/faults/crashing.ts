// Builds utilities.wasm with two bugs added, which a timer's name sets off.

import { execFileSync } from "node:child_process"
import { mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"

const ROOT = join(import.meta.dir, "../..")

/** Timer names. The tool recovers from the first. The second ends Go's runtime. */
export const PANICS = "secret-panics"
export const ABORTS = "secret-aborts"

/** Writes the reactor into `folder` and returns its path. */
export function buildCrashingReactor(folder: string): string {
  mkdirSync(folder, { recursive: true })
  const [overlay, wasm] = [join(folder, "overlay.json"), join(folder, "utilities.wasm")]
  const added = { [join(ROOT, "wasm/reactor/bugs.go")]: join(import.meta.dir, "testdata/bugs.go") }
  writeFileSync(overlay, JSON.stringify({ Replace: added }))
  const flags = ["-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-buildmode=c-shared", `-overlay=${overlay}`]
  execFileSync("go", ["build", ...flags, "-o", wasm, "./wasm/reactor"], {
    cwd: ROOT,
    env: { ...process.env, GOOS: "wasip1", GOARCH: "wasm" },
  })
  return wasm
}
