// OpenCode 2.x gives plugins no way to answer a form, so that goes through the HTTP API of this very process.

import { readdir, readFile, readlink } from "node:fs/promises"
import { homedir } from "node:os"
import { join } from "node:path"

export interface Service {
  post(path: string, body: unknown): Promise<void>
}

interface Endpoint {
  url: string
  password: string | undefined
}

/** Returns undefined where the API is closed to us, as it is under `opencode --standalone`. */
export async function ownService(directory: string): Promise<Service | undefined> {
  const found = await registered().catch(() => undefined)
  for (const { url, password } of found ? [found] : await served()) {
    const headers = {
      authorization: `Basic ${Buffer.from(`opencode:${password}`).toString("base64")}`,
      "content-type": "application/json",
      "x-opencode-directory": encodeURIComponent(directory),
    }
    const request = async (path: string, init?: RequestInit): Promise<Response> => {
      const response = await fetch(new URL(path, url), { headers, signal: AbortSignal.timeout(15_000), ...init })
      if (!response.ok) throw new Error(`OpenCode did not take the answer (HTTP ${response.status}).`)
      return response
    }
    const info = await request("/api/info")
      .then((response) => response.json() as Promise<{ pid?: number }>)
      .catch(() => undefined)
    if (info?.pid === process.pid) {
      return { post: async (path, body) => void (await request(path, { method: "POST", body: JSON.stringify(body) })) }
    }
  }
  return undefined
}

/** The address of OpenCode's background service, if this process is that service. */
async function registered(): Promise<Endpoint | undefined> {
  const state = process.env.XDG_STATE_HOME ?? join(homedir(), ".local/state")
  const service: Endpoint & { pid: number } = JSON.parse(await readFile(join(state, "opencode/service.json"), "utf8"))
  return service.pid === process.pid ? service : undefined
}

/** `opencode serve`, which takes its password from the environment. Only Linux tells us where we are listening. */
async function served(): Promise<Endpoint[]> {
  const password = process.env.OPENCODE_PASSWORD ?? process.env.OPENCODE_SERVER_PASSWORD
  if (!password || process.platform !== "linux") return []
  const descriptors = await readdir("/proc/self/fd")
  const own = new Set(await Promise.all(descriptors.map((fd) => readlink(`/proc/self/fd/${fd}`).catch(() => ""))))
  return (await readFile("/proc/self/net/tcp", "utf8")).split("\n").flatMap((line) => {
    // A listener on 127.0.0.1 or on every address: its port, and then its inode.
    const [, port, inode] = line.match(/: (?:0100007F|00000000):(\w{4}) \S+ 0A(?: +\S+){5} +(\d+)/) ?? []
    return port && own.has(`socket:[${inode}]`)
      ? [{ url: `http://127.0.0.1:${Number.parseInt(port, 16)}`, password }]
      : []
  })
}
