// A system zone that a test can change: a link like /etc/localtime, for TZ to point at.

import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"

export class Laptop {
  readonly #folder = mkdtempSync(join(tmpdir(), "utilities-zone-"))
  readonly localtime = join(this.#folder, "localtime")
  readonly env = { TZ: `:${this.localtime}` }

  constructor(zone: string) {
    this.travelTo(zone)
  }

  travelTo(zone: string): void {
    const file = join(this.#folder, "zoneinfo", zone)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, "")
    rmSync(this.localtime, { force: true })
    symlinkSync(file, this.localtime)
  }

  [Symbol.dispose](): void {
    rmSync(this.#folder, { recursive: true })
  }
}
