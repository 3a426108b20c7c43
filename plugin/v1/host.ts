// OpenCode 1.x, as the core sees it.

import { readFile } from "node:fs/promises"
import { homedir } from "node:os"
import { join } from "node:path"
import type { Credential, Host } from "../core/host.ts"
import { INTEGRATION } from "../core/key.ts"
import type { Api } from "./api.ts"
import { type Agent, rulesOf } from "./permissions.ts"

export async function hostOf(api: Api, directory: string): Promise<Host> {
  const { version } = await api<{ version: string }>("GET", "/global/health").catch(() => ({ version: "unknown" }))
  return {
    version,
    directory,
    // Until the config hook has put our rules in place.
    canAsk: false,
    credential,
    signInCommand: `opencode auth login --provider ${INTEGRATION.id}`,

    async toast(toast) {
      await api("POST", "/tui/show-toast", { body: { title: "Utilities", variant: "info", ...toast } })
    },

    async log(message) {
      await api("POST", "/log", { body: { service: "utilities", level: "error", message } })
    },

    async canWake({ session, directory }) {
      if (!(await api("GET", `/session/${encodeURIComponent(session)}`).catch(() => undefined))) return false
      const states = await api<Record<string, { type: string }>>("GET", "/session/status", { directory })
      return (states[session]?.type ?? "idle") === "idle"
    },

    async wake({ session, agent, directory, prompt }) {
      const body = { agent, parts: [{ type: "text", text: prompt }] }
      await api("POST", `/session/${encodeURIComponent(session)}/prompt_async`, { body, directory })
    },

    async agents() {
      const agents = await api<Agent[]>("GET", "/agent")
      return agents
        .filter((agent) => !agent.hidden)
        .map(({ name, permission }) => ({ name, rules: rulesOf(permission) }))
    },

    async skillFiles() {
      const skills = await api<{ name: string; location: string }[]>("GET", "/skill")
      return new Map(skills.map((skill) => [skill.name, skill.location]))
    },
  }
}

/** 1.x hands a plugin its credential only through an auth loader, and with one every prompt fails. */
async function credential(): Promise<Credential | undefined> {
  const { XDG_DATA_HOME, OPENCODE_AUTH_CONTENT, [INTEGRATION.variable]: fromEnvironment } = process.env
  const file = join(XDG_DATA_HOME || join(homedir(), ".local/share"), "opencode/auth.json")
  let stored: string | undefined
  try {
    stored = JSON.parse(OPENCODE_AUTH_CONTENT || (await readFile(file, "utf8")))[INTEGRATION.id]?.key
  } catch {
    // Nobody has signed in to anything. A parser's message could quote a key, so it goes nowhere.
  }
  const key = (stored ?? fromEnvironment)?.trim()
  return key ? { key } : undefined
}
