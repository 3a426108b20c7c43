// The programs of a built checkout or a tarball, in dist/.

import { createHash } from "node:crypto"
import { createReadStream, existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { joinInside } from "./folders.ts"
import { type Availability, type Program, platform, programFiles, type Source } from "./programs.ts"
import { ToolError } from "./protocol.ts"

/** dist/checksums.json, which only a tarball has. */
export interface Checksums {
  platform: string
  /** For each program, the SHA-256 of every file that it runs from, by path under dist/. */
  programs: Partial<Record<Program, Record<string, string>>>
}

export async function sha256(path: string): Promise<string> {
  const hash = createHash("sha256")
  for await (const chunk of createReadStream(path)) hash.update(chunk)
  return hash.digest("hex")
}

export class Prebuilt implements Source {
  readonly #checksums: Checksums | undefined
  readonly #verified = new Set<Program>()

  constructor(
    private readonly root: string,
    readonly id: string,
  ) {
    const path = join(root, "dist", "checksums.json")
    this.#checksums = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined
  }

  availability(program: Program): Availability {
    const tarball = `install the tarball for ${platform}`
    if (program !== "reactor" && this.#checksums && this.#checksums.platform !== platform) {
      return { state: "BINARY_MISSING", reason: `this tarball is for ${this.#checksums.platform}`, nextStep: tarball }
    }
    const file = programFiles[program]
    if (existsSync(join(this.root, "dist", ...file))) return { state: "ready" }
    const build = `run ./build.sh${program === "speech" ? " speech" : ""} in ${this.root}, then restart OpenCode`
    const nextStep = this.#checksums ? `${tarball} that includes it` : build
    return { state: "BINARY_MISSING", reason: `dist/${file.join("/")} is missing`, nextStep }
  }

  async provide(program: Program): Promise<string> {
    const path = joinInside(this.root, "dist", ...programFiles[program])
    if (this.#checksums && !this.#verified.has(program)) {
      const listed = { [programFiles[program].join("/")]: "unlisted", ...this.#checksums.programs[program] }
      for (const [file, expected] of Object.entries(listed)) {
        const actual = await sha256(joinInside(this.root, "dist", ...file.split("/"))).catch(() => "unreadable")
        if (actual !== expected) {
          throw ToolError.of(
            "INTEGRITY_MISMATCH",
            `dist/${file} is not the file that was packed`,
            "reinstall the plugin",
          )
        }
      }
      this.#verified.add(program)
    }
    return path
  }
}
