// Starts the Go driver and the Python peers, for the benchmarks of transcription and of the voice loop.

import { execFileSync, spawn } from "node:child_process"
import { existsSync, mkdirSync, readdirSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { createInterface } from "node:readline"
import { interleave, pythonWith, root } from "../measure.ts"

export type Clip = { path: string; language: string; text: string; seconds: number }
export type Answer = { text: string; ms: number }
export type Contender = { description: string; transcribe(clip: Clip): Promise<Answer>; close(): void }
export type Weights = { path: string; repo: string; revision: string }

export const sources = import.meta.dir
export const work = join(root, ".cache/bench/transcribe")
export const withLibraries = join(root, "scripts/speech.sh")
const driver = join(work, "driver")

export function ask<Result>(args: string[], input?: unknown): Result {
  const options = { input: JSON.stringify(input ?? null), encoding: "utf8", stdio: ["pipe", "pipe", 2] } as const
  return JSON.parse(execFileSync(withLibraries, ["run", driver, ...args], { ...options, stdio: [...options.stdio] }))
}

/** Builds the driver, and has it download and convert a model. */
export function install(model: string): Weights {
  mkdirSync(work, { recursive: true })
  execFileSync(
    withLibraries,
    ["run", "go", "build", "-o", driver, "./native/internal/speech/speechtest/bench/transcribe"],
    { cwd: root, stdio: ["ignore", 2, 2] },
  )
  return ask<Weights>(["install", model])
}

/** Decodes one half of the test audio, with a collection of real recordings unless that is "". */
export function corpus(half: number, collection: string): Record<string, Clip[]> {
  return ask(["corpus", work, String(half), collection])
}

export function startOurs(model: string, threads: string): Promise<Contender> {
  return start(withLibraries, "run", driver, "serve", model, "onnx", threads)
}

/** Converts Whisper's weights for faster-whisper, once. */
export function fasterWhisperFolder({ path, repo, revision }: Weights): string {
  const converted = join(work, `faster-${basename(repo)}`)
  if (!existsSync(join(converted, "tokenizer.json"))) {
    execFileSync(python(), [join(sources, "convert.py"), path, repo, revision, converted], { stdio: ["ignore", 2, 2] })
  }
  return converted
}

async function start(program: string, ...args: string[]): Promise<Contender> {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] })
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  const read = async () => {
    const line = await lines.next()
    if (line.done) throw new Error(`${args.join(" ")} ended early`)
    return JSON.parse(line.value)
  }
  return {
    description: await read(),
    transcribe(clip) {
      child.stdin.write(`${JSON.stringify(clip)}\n`)
      return read()
    },
    close: () => child.stdin.end(),
  }
}

/** Makes a contender for `interleave` that reports its mean time for a clip. */
export function meanTime(contender: Contender, clips: Clip[]): () => Promise<number> {
  return async () => (await answers(contender, clips)).reduce((sum, { ms }) => sum + ms, 0) / clips.length
}

export async function answers(contender: Contender, clips: Clip[]): Promise<Answer[]> {
  const all: Answer[] = []
  for (const clip of clips) all.push(await contender.transcribe(clip))
  return all
}

export function python(): string {
  const packages = ["pywhispercpp==1.5.1", "faster-whisper==1.2.1", "ctranslate2==4.9.5", "safetensors"]
  return join(pythonWith("transcribe", packages), "python")
}

export function startPeer(...args: string[]): Promise<Contender> {
  return start(python(), join(sources, "peers.py"), ...args)
}

/** Starts whisper.cpp with whichever attention setting is the faster on `trial`. */
export async function startWhisperCpp(weights: Weights, threads: string, trial: Clip[]): Promise<Contender> {
  const folder = dirname(weights.path)
  const ggml = join(folder, readdirSync(folder).findLast((name) => /^ggml.*\.bin$/.test(name)) ?? "")
  const flash = await startPeer("whisper.cpp", ggml, threads, "flash")
  const plain = await startPeer("whisper.cpp", ggml, threads, "plain")
  const times = await interleave(2, { flash: meanTime(flash, trial), plain: meanTime(plain, trial) })
  const [quicker, slower] = times.flash < times.plain ? [flash, plain] : [plain, flash]
  slower.close()
  return quicker
}
