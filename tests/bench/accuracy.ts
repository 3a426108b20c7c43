// Word error rates of our models and of faster-whisper with its speech detector on.
// All are greedy and are told the language. The peers' texts are kept between runs.
//
//   --models=A,B      ours (default: parakeet,base)
//   --peers=A,B       sizes of faster-whisper (default: base,small)
//   --recordings=DIR  real recordings, with an index.jsonl (default: ../shared/recordings, if it is there)
//   --sets=A,B        only these sets
//   --tuning          use the half of the recordings that settings are tuned on

import { existsSync } from "node:fs"
import { join } from "node:path"
import { parseArgs } from "node:util"
import { printTable, type Row, root } from "./measure.ts"
import {
  answers,
  ask,
  type Clip,
  type Contender,
  corpus,
  fasterWhisperFolder,
  install,
  startOurs,
  startPeer,
  work,
} from "./transcribe/contenders.ts"

type Count = { Errors: number; Words: number }

const { values: flags } = parseArgs({ strict: false })
const list = (flag: unknown, fallback: string) => String(flag ?? fallback).match(/[^,]+/g) ?? []
const collection = String(flags.recordings ?? join(root, "../shared/recordings"))
const half = flags.tuning ? 0 : 1
const REAL = ["talk", "accent", "word", "degraded"]

/** Counts a contender's errors on each set. With `keepAs`, it is started only for the sets that it has not done. */
async function measure(start: () => Promise<Contender>, keepAs?: string): Promise<Record<string, Count>> {
  let contender: Contender | undefined
  const hear = async (clips: Clip[]) => {
    contender ??= await start()
    return (await answers(contender, clips)).map(({ text }) => text)
  }
  const counts: Record<string, Count> = {}
  for (const [name, clips] of sets) {
    const kept = Bun.file(join(work, `${keepAs}-${name}-${half}-${Bun.hash(JSON.stringify(clips))}.json`))
    const texts: string[] = keepAs && (await kept.exists()) ? await kept.json() : await hear(clips)
    if (keepAs) await kept.write(JSON.stringify(texts))
    counts[name] = ask(
      ["score"],
      clips.map((clip, index) => [clip.text, texts[index]]),
    )
  }
  contender?.close()
  return counts
}

function rate(column: string, names: string[]): number {
  const sum = (key: keyof Count) => names.reduce((total, name) => total + (columns[column]?.[name]?.[key] ?? 0), 0)
  return (100 * sum("Errors")) / sum("Words")
}

/** A row for "our rate is at most `margin` points above the peer's", if both were measured. */
function within(measure: string, ours: number, peer: number, margin: number): Row[] {
  const gap = ours - peer
  const [oursText, peerText] = [`${ours.toFixed(1)}%`, `${peer.toFixed(1)}%`]
  if (!Number.isFinite(gap)) return []
  return [[measure, oursText, peerText, `${gap.toFixed(1)} points`, `at most ${margin}`, gap <= margin]]
}

const [models, peers] = [list(flags.models, "parakeet,base"), list(flags.peers, "base,small")]
const weights = Object.fromEntries([...new Set([...models, ...peers, "base"])].map((name) => [name, install(name)]))
if (!existsSync(collection)) console.log(`Skipping the real recordings: there is no ${collection}.\n`)
const everySet = corpus(half, existsSync(collection) ? collection : "")
const wanted = list(flags.sets, Object.keys(everySet).join())
const sets = Object.entries(everySet).filter(([name]) => wanted.includes(name))

const columns: Record<string, Record<string, Count>> = {}
await Promise.all([
  (async () => {
    for (const model of models) columns[model] = await measure(() => startOurs(model, "1"))
  })(),
  (async () => {
    for (const [size, peer] of Object.entries(weights).filter(([name]) => peers.includes(name))) {
      const start = () => startPeer("faster-whisper", fasterWhisperFolder(peer), "1", "vad")
      columns[`faster-whisper ${size}`] = await measure(start, `faster-whisper-${size}`)
    }
  })(),
])

const names = [...models, ...peers.map((size) => `faster-whisper ${size}`)]
console.log(`| Recordings | Words | ${names.join(" | ")} |\n|${" --- |".repeat(names.length + 2)}`)
for (const [set] of sets) {
  const counts = names.map((name) => columns[name]?.[set])
  const words = counts[0]?.Words
  const cells = names.map((name, index) => (words ? rate(name, [set]).toFixed(1) : `${counts[index]?.Errors} words`))
  console.log(`| ${set} | ${words} | ${cells.join(" | ")} |`)
}
console.log()
printTable([
  ...within(
    "Real recordings, against faster-whisper small",
    rate("parakeet", REAL),
    rate("faster-whisper small", REAL),
    0,
  ),
  ...sets.flatMap(([set]) =>
    within(`base on ${set}, against faster-whisper base`, rate("base", [set]), rate("faster-whisper base", [set]), 2),
  ),
])
