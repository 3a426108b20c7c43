// What the suites in this folder share.

import { afterAll, beforeAll, setDefaultTimeout, test } from "bun:test"
import { cpSync, existsSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import {
  type Host,
  type HostSetup,
  ROOT,
  type Sandbox,
  startHost,
  V1,
  type Version,
  writeFiles,
} from "./harness/index.ts"

/** Generous, since a loaded machine makes OpenCode start many times slower. */
export const TIMEOUT_MS = 180_000

/** One host for all the tests of the enclosing block. Each adds the projects that it needs. */
export function sharedHost(version: Version, setup: () => HostSetup | Promise<HostSetup> = () => ({})): () => Host {
  setDefaultTimeout(TIMEOUT_MS)
  let host: Host
  beforeAll(async () => {
    host = await startHost(version, await setup())
  })
  afterAll(() => host?.stop())
  return () => host
}

/** Defines a test for one version alone, without counting it as skipped for the other. */
export const onlyIf = (applies: boolean) => (name: string, body: () => Promise<void>) => applies && test(name, body)

export type Rule = [action: string, resource: string, effect: "allow" | "ask" | "deny"]

/** Rules in a version's own format, for the top of a config or for an agent. */
export function rules(version: Version, list: Rule[]): Record<string, unknown> {
  if (version !== V1) return { permissions: list.map(([action, resource, effect]) => ({ action, resource, effect })) }
  const permission: Record<string, Record<string, string>> = {}
  for (const [action, resource, effect] of list) permission[action] = { ...permission[action], [resource]: effect }
  return { permission }
}

export function agents(version: Version, byName: Record<string, object>): Record<string, unknown> {
  return { [version === V1 ? "agent" : "agents"]: byName }
}

/**
 * Copies the built plugin and returns the copy's folder. An empty file stands for the speech program, which is enough
 * for its tools to be offered and to ask.
 */
export function copyPlugin(host: Host, programs = ["utilities.wasm", "bin/utilities", "bin/utilities-speech"]): string {
  const folder = join(host.addProject({ plugin: false }), "package")
  for (const path of ["package.json", "plugin"]) cpSync(join(ROOT, path), join(folder, path), { recursive: true })
  for (const program of programs) {
    if (program.endsWith("speech")) writeFileSync(join(folder, "dist", program), "", { mode: 0o755 })
    else cpSync(join(ROOT, "dist", program), join(folder, "dist", program))
  }
  return folder
}

/** Writes a small plugin and returns its spec. */
export function writePlugin(sandbox: Sandbox, source: string): string {
  const folder = join(sandbox.addProject({ plugin: false }), "package")
  const manifest = { name: "other", type: "module", exports: { "./server": "./server.js" } }
  writeFiles(folder, { "package.json": JSON.stringify(manifest), "server.js": source })
  return folder
}

/** Packs the plugin with utilities.wasm as its only program, and returns the spec for OpenCode's config. */
export async function smallTarball(host: Host): Promise<string> {
  const parent = join(copyPlugin(host, ["utilities.wasm"]), "..")
  await Bun.$`tar czf plugin.tgz package`.cwd(parent)
  return `file:${join(parent, "plugin.tgz")}`
}

/** The helper programs that a host has running. */
export async function helpersOf(host: Host): Promise<number[]> {
  const table = await Bun.$`ps -A -o pid=,ppid=,args=`.text()
  return table
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, parent, ...args]) => Number(parent) === host.pid && args.join(" ").endsWith("utilities helper"))
    .map(([pid]) => Number(pid))
}

/** A process that has ended and waits to be reaped is not running. */
export const isRunning = (pid: number): boolean =>
  /^[^Z]/.test(
    Bun.spawnSync(["ps", "-o", "stat=", "-p", String(pid)])
      .stdout.toString()
      .trim(),
  )

if (!existsSync(join(ROOT, "dist/utilities.wasm"))) throw new Error("run ./build.sh first")
