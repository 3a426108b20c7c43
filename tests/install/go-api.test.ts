// Runs the programs in docs/go.md from a Go module outside the checkout.

import { expect, test } from "bun:test"
import { execFileSync } from "node:child_process"
import { cpSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { ROOT } from "../opencode/harness/index.ts"
import { goEnvironment, scratch } from "./sources.ts"

const MODULE = "github.com/opencode-utilities/opencode-utilities"

test("each program in docs/go.md prints what its last comment says", () => {
  const programs = [...readFileSync(join(ROOT, "docs/go.md"), "utf8").matchAll(/^```go\n(.*?)^```/gms)]
  expect(programs).toHaveLength(3)
  const folder = scratch()
  const env = { PATH: process.env.PATH, HOME: folder, GOPROXY: "off", ...goEnvironment }
  const go = (...args: string[]) => execFileSync("go", args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" })
  go("mod", "init", "example")
  go("mod", "edit", `-replace=${MODULE}=${ROOT}`, `-require=${MODULE}@v0.0.0`)
  // With no network, the checkout's checksums and -mod=mod stand in for `go mod tidy`.
  cpSync(join(ROOT, "go.sum"), join(folder, "go.sum"))
  cpSync(join(ROOT, "dist/utilities.wasm"), join(folder, "utilities.wasm"))
  for (const [, source] of programs) {
    writeFileSync(join(folder, "main.go"), source)
    expect(go("run", "-mod=mod", ".").trim()).toBe(source.match(/\/\/ (.*)\n}\n$/)?.[1])
  }
}, 600_000)
