// What the benchmarks share: interleaved timing, the table they print, and their Python peers.

import { execFileSync } from "node:child_process"
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { Reactor } from "../../plugin/runtime/reactor.ts"

export const root = join(import.meta.dir, "../..")
export const cli = join(root, "dist/bin/utilities")

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2
}

/** Runs each contender in turn, round after round, and gives the median of the milliseconds that each reports. */
export async function interleave<Name extends string>(
  rounds: number,
  contenders: Record<Name, () => number | Promise<number>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries(contenders) as [Name, () => number | Promise<number>][]
  const samples = new Map(entries.map(([name]) => [name, [] as number[]]))
  for (let round = -1; round < rounds; round++) {
    for (const [name, run] of round % 2 ? entries.toReversed() : entries) {
      const milliseconds = await run()
      if (round >= 0) samples.get(name)?.push(milliseconds) // the first round only warms up
    }
  }
  return Object.fromEntries([...samples].map(([name, times]) => [name, median(times)])) as Record<Name, number>
}

/** Makes a contender that reports the mean time of `count` calls. Only a call that returns a promise is awaited. */
export function timed(count: number, call: (index: number) => unknown): () => Promise<number> {
  return async () => {
    const start = performance.now()
    for (let index = 0; index < count; index++) {
      const result = call(index)
      if (result instanceof Promise) await result
    }
    return (performance.now() - start) / count
  }
}

/** Calls a tool in dist/utilities.wasm, under this Bun, and throws its error. */
export async function openReactor(): Promise<(tool: string, input: object) => unknown> {
  const reactor = await Reactor.compile(readFileSync(join(root, "dist/utilities.wasm")))
  return (tool, input) => {
    const { output, error } = reactor.call({ tool, input, now: Date.now(), systemZone: "Europe/Berlin" })
    if (error) throw new Error(error.message)
    return output
  }
}

/** Returns the bin folder of a virtual environment that holds the packages, making it if need be. */
export function pythonWith(name: string, packages: string[]): string {
  const home = join(root, ".cache/peers", name)
  const record = join(home, "packages.txt")
  if (!existsSync(record) || readFileSync(record, "utf8") !== packages.join("\n")) {
    execFileSync("python3", ["-m", "venv", home], { stdio: "inherit" })
    execFileSync(join(home, "bin/pip"), ["install", "--quiet", "--disable-pip-version-check", ...packages], {
      stdio: ["ignore", 2, 2],
    })
    writeFileSync(record, packages.join("\n"))
  }
  return join(home, "bin")
}

export function duration(milliseconds: number): string {
  const [value, unit] =
    milliseconds < 1
      ? [milliseconds * 1000, "µs"]
      : milliseconds < 1000
        ? [milliseconds, "ms"]
        : [milliseconds / 1000, "s"]
  return `${Number(value.toPrecision(3))} ${unit}`
}

export type Row = [measure: string, ours: string, peer: string, result: string, target: string, met: boolean]

/** A row for "at least `target` times faster than the peer". */
export function faster(measure: string, ours: number, peer: number, target: number): Row {
  const ratio = peer / ours
  return [
    measure,
    duration(ours),
    duration(peer),
    `${ratio.toFixed(1)}× faster`,
    `at least ${target}×`,
    ratio >= target,
  ]
}

/** A row for "at most `target` times the floor". */
export function nearFloor(measure: string, ours: number, floor: number, target: number): Row {
  const ratio = ours / floor
  return [measure, duration(ours), duration(floor), `${ratio.toFixed(2)}×`, `at most ${target}×`, ratio <= target]
}

export function printTable(rows: Row[]): void {
  console.log("| Measure | Ours | Peer or floor | Result | Target | Met |\n| --- | --- | --- | --- | --- | --- |")
  for (const row of rows) console.log(`| ${row.slice(0, 5).join(" | ")} | ${row[5] ? "yes" : "**no**"} |`)
}
