// The speed of the default model against whisper.cpp and faster-whisper, which run only Whisper base.
// All three have the same threads and audio, are greedy, and are told the language.
//
//   --model=NAME   ours: parakeet (default), tiny, base or small
//   --threads=N    for the resident engines; default: one for each processor, up to eight

import { execFileSync, spawnSync } from "node:child_process"
import { availableParallelism } from "node:os"
import { join } from "node:path"
import { parseArgs } from "node:util"
import { cli, faster, interleave, nearFloor, printTable, type Row, timed } from "./measure.ts"
import {
  type Clip,
  corpus,
  fasterWhisperFolder,
  install,
  meanTime,
  python,
  sources,
  startOurs,
  startPeer,
  startWhisperCpp,
  withLibraries,
  work,
} from "./transcribe/contenders.ts"

const { values: flags } = parseArgs({ strict: false })
const model = String(flags.model ?? "parakeet")
const threads = String(flags.threads ?? Math.min(availableParallelism(), 8))

/** Each engine times itself, from samples to text. */
async function resident(short: Clip[], long: Clip[]): Promise<Row[]> {
  const ours = await startOurs(model, threads)
  const whisperCpp = await startWhisperCpp(base, threads, short.slice(0, 1))
  const fasterWhisper = await startPeer("faster-whisper", fasterWhisperFolder(base), threads, "plain")
  const all = [ours, whisperCpp, fasterWhisper]
  console.log(`${threads} threads: ${all.map((contender) => contender.description).join("; ")}\n`)
  const clip = await interleave(3, {
    ours: meanTime(ours, short),
    whisperCpp: meanTime(whisperCpp, short),
    fasterWhisper: meanTime(fasterWhisper, short),
  })
  const oursLong = await meanTime(ours, long)()
  const rows = [
    faster("A 5 s clip, against whisper.cpp", clip.ours, clip.whisperCpp, 7),
    faster("A 5 s clip, against faster-whisper", clip.ours, clip.fasterWhisper, 4.5),
    faster("10 minutes, against whisper.cpp", oursLong, await meanTime(whisperCpp, long)(), 3.5),
    faster("10 minutes, against faster-whisper", oursLong, await meanTime(fasterWhisper, long)(), 2.5),
  ]
  for (const contender of all) contender.close()
  return rows
}

/** The command that transcribes a clip, from a WAV file. */
function command(clip: Clip): string[] {
  const wav = join(work, `${Math.round(clip.seconds)}-seconds.wav`)
  execFileSync("ffmpeg", ["-v", "error", "-y", "-f", "f32le", "-ar", "16000", "-i", clip.path, wav])
  return [cli, "speech", "transcribe", "--model", model, "--language", clip.language, "--path", wav]
}

/** Samples the speech program's peak resident memory until the command ends, in MB. It needs Linux's /proc. */
async function peakMemory(words: string[]): Promise<number> {
  const child = Bun.spawn(words, { stdout: "ignore" })
  let peak = 0
  while (child.exitCode === null) {
    const pid = spawnSync("pgrep", ["-P", String(child.pid)], { encoding: "utf8" }).stdout.trim()
    const status = await Bun.file(`/proc/${pid}/status`)
      .text()
      .catch(() => "")
    peak = Math.max(peak, Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0) * 1.024e-3)
    await Bun.sleep(20)
  }
  return Math.round(peak)
}

async function cold(short: Clip, long: Clip): Promise<Row[]> {
  const ours = command(short)
  const peer = [join(sources, "peers.py"), "faster-whisper", fasterWhisperFolder(base), threads, "plain"]
  const times = await interleave(5, {
    ours: timed(1, () => execFileSync(cli, ours.slice(1))),
    peer: timed(1, () => execFileSync(python(), peer, { input: JSON.stringify(short) })),
  })
  const rows = [nearFloor("A cold command on a 5 s clip, against faster-whisper", times.ours, times.peer, 1.5)]
  for (const [length, words] of Object.entries({ "5 s": ours, "10 minutes": command(long) })) {
    const peak = await peakMemory(words)
    rows.push([`Peak memory for ${length}`, `${peak} MB`, "", "", "under 1200 MB", peak > 0 && peak < 1200])
  }
  return rows
}

execFileSync(withLibraries)
const base = install("base")
install(model)
const { en = [], pocketsphinx = [], long = [] } = corpus(1, "")
const nearFive = (clip: Clip) => Math.abs(clip.seconds - 5)
const short = [...en, ...pocketsphinx].sort((a, b) => nearFive(a) - nearFive(b)).slice(0, 10)
if (!short[0] || !long[0]) throw new Error("the corpus is empty")
printTable([...(await resident(short, long)), ...(await cold(short[0], long[0]))])
