// Remembers that Open-Meteo rejected a key, for every location and process, until the key is replaced or works.

import { createHash } from "node:crypto"
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs"
import { cacheRoot, FILE_MODE, FOLDER_MODE, joinInside } from "../runtime/folders.ts"
import { ToolError } from "../runtime/runtime.ts"
import type { Credential } from "./host.ts"

export const INTEGRATION = { id: "open-meteo", name: "Open-Meteo", label: "API key", variable: "OPEN_METEO_API_KEY" }

/** The empty file that marks a key as rejected. Its name has too little of the key's hash to help guess the key. */
function marker(key: string): string {
  return joinInside(cacheRoot(), `rejected-key-${createHash("sha256").update(key).digest("hex").slice(0, 6)}`)
}

export const isRejected = (key: string): boolean => existsSync(marker(key))

async function record(credential: Credential, rejected: boolean): Promise<void> {
  if (!rejected && !isRejected(credential.key)) return
  await credential.markRejected?.(rejected)
  if (rejected) {
    mkdirSync(cacheRoot(), { recursive: true, mode: FOLDER_MODE })
    writeFileSync(marker(credential.key), "", { mode: FILE_MODE })
  } else {
    rmSync(marker(credential.key), { force: true })
  }
}

/** Returns a weather call's outcome, and records whether Open-Meteo took the key. A cached answer proves neither. */
export async function trackKeyStatus(credential: Credential, call: Promise<unknown>): Promise<unknown> {
  const note = (rejected: boolean): Promise<void> => record(credential, rejected).catch(() => {})
  try {
    const output = await call
    if ((output as { cache?: string }).cache === "miss") await note(false)
    return output
  } catch (error) {
    if (error instanceof ToolError && error.code === "WEATHER_KEY_REJECTED") await note(true)
    throw error
  }
}
