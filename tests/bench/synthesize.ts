// Synthesis against the voices' own Python package, piper-tts, on the same model files and all processors.
// It needs `./build.sh speech`. With --all-voices, every Piper voice's word error rate is measured.

import { execFileSync, spawn } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js"
import { cli, duration, faster, interleave, median, printTable, pythonWith, type Row, root, timed } from "./measure.ts"

const here = join(import.meta.dir, "synthesize")
const sentences = readFileSync(join(here, "sentences.txt"), "utf8").trim().split("\n")
const defaultVoice = "LJSpeech"
const voices = process.argv.includes("--all-voices") ? [defaultVoice, "John", "Cori"] : [defaultVoice]

const python = join(pythonWith("piper", ["piper-tts==1.8.0"]), "python")
const folder = mkdtempSync(join(tmpdir(), "synthesize-"))
// With no PATH, ours cannot find espeak-ng. The peer brings its own.
const env = { ...process.env, PATH: "", XDG_CONFIG_HOME: folder, ORT_DISABLE_TELEMETRY: "1" }
const scorer = join(folder, "scorer")
const withLibraries = (input: string, ...command: string[]) =>
  execFileSync(join(root, "scripts/speech.sh"), ["run", ...command], { cwd: root, input, encoding: "utf8" })

let files = 0
const newPath = () => join(folder, `${files++}.wav`)
const sentence = (index: number) => sentences[index % sentences.length] ?? ""

/** Installs a voice, and returns its model's path, with its settings beside it as the peer expects. */
function install(voice: string): string {
  const output = execFileSync(cli, ["speech", "install", "--yes", "--voice", voice], { env, encoding: "utf8" })
  const installed: { name: string; path: string }[] = JSON.parse(output).files
  for (const { name, path } of installed) symlinkSync(path, join(folder, name))
  return join(folder, installed.find(({ name }) => name.endsWith(".onnx"))?.name ?? "")
}

const client = new Client({ name: "bench", version: "1" })
async function call(name: string, input: Record<string, string>): Promise<Record<string, string>> {
  const result = await client.callTool({ name, arguments: input }, undefined, { timeout: 600_000 })
  if (result.isError) throw new Error(JSON.stringify(result.content))
  return result.structuredContent as Record<string, string>
}

/** Writes text to a new WAV file with a voice that stays loaded, and returns its path. */
type Speak = (text: string) => Promise<string>

function ours(voice: string): Speak {
  return async (text) => (await call("speech_synthesize", { text, voice, path: newPath() })).path ?? ""
}

function peer(model: string): Speak & Disposable {
  const child = spawn(python, [join(here, "peer.py"), model], { env, stdio: ["pipe", "pipe", "inherit"] })
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]()
  const speak: Speak = async (text) => {
    const path = newPath()
    child.stdin.write(`${JSON.stringify([text, path])}\n`)
    if ((await replies.next()).done) throw new Error("piper-tts ended")
    return path
  }
  return Object.assign(speak, { [Symbol.dispose]: () => void child.stdin.end() })
}

async function speed(model: string): Promise<Row[]> {
  const options = { cwd: folder, env }
  const cold = await interleave(7, {
    ours: timed(1, () =>
      execFileSync(cli, ["speech", "synthesize", "--text", sentence(1), "--path", newPath()], options),
    ),
    peer: timed(1, () => execFileSync(python, ["-m", "piper", "-m", model, "-f", newPath(), sentence(1)], options)),
  })
  using theirs = peer(model)
  const warm = await interleave(7, {
    ours: timed(10, (index) => ours(defaultVoice)(sentence(index))),
    peer: timed(10, (index) => theirs(sentence(index))),
  })
  return [
    faster("One sentence to a WAV, cold", cold.ours, cold.peer, 2),
    faster("The same, warm", warm.ours, warm.peer, 1),
  ]
}

function firstSound(): Row[] {
  const measure = (text: string) => {
    const rounds = withLibraries(text, scorer, "first").trim().split("\n").slice(1)
    const column = (index: number) => median(rounds.map((round) => Number(round.split(" ")[index])))
    return { first: column(0), whole: column(1) }
  }
  // The reply opens with a long sentence that has no comma, which is the hard case.
  const reply = sentences.slice(4, 9).join(" ")
  const { first, whole } = measure(reply)
  const long = measure(`${reply} ${sentences.join(" ")} `.repeat(50).slice(0, 100_000)).first
  const row = (name: string, time: number): Row => [
    name,
    duration(time),
    `${duration(whole)} for all five`,
    `${((100 * time) / whole).toFixed(0)}%`,
    "at most 25%",
    time <= whole / 4,
  ]
  return [row("First chunk of five sentences", first), row("First chunk of 100,000 characters", long)]
}

async function errorRate(speak: Speak): Promise<number> {
  const pairs = []
  for (const text of sentences) {
    const heard = await call("speech_transcribe", { path: await speak(text), model: "base", language: "en" })
    pairs.push([text, heard.text])
  }
  return 100 * Number(withLibraries(JSON.stringify(pairs), scorer, "score"))
}

async function clarity(voice: string, model: string): Promise<Row> {
  using theirs = peer(model)
  const [our, their] = [await errorRate(ours(voice)), await errorRate(theirs)]
  return [
    `Word error rate, ${voice}`,
    `${our.toFixed(1)}%`,
    `${their.toFixed(1)}%`,
    `${(our - their).toFixed(1)} points`,
    "under 10%, within 2 points",
    our < 10 && our - their <= 2,
  ]
}

try {
  withLibraries("", "go", "build", "-o", scorer, "./native/internal/speech/speechtest/bench/synthesize")
  execFileSync(cli, ["speech", "install", "--yes", "--model", "base"], { env })
  await client.connect(new StdioClientTransport({ command: cli, args: ["mcp"], cwd: folder, env }))
  const rows: Row[] = []
  for (const voice of voices) {
    const model = install(voice)
    if (voice === defaultVoice) rows.push(...(await speed(model)), ...firstSound())
    rows.push(await clarity(voice, model))
  }
  printTable(rows)
} finally {
  await client.close()
  rmSync(folder, { recursive: true, force: true })
}
