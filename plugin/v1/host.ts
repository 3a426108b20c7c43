// OpenCode 1.x, as the core sees it.

import { readFile } from "node:fs/promises"
import { homedir } from "node:os"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import type { Credential, Host } from "../core/host.ts"
import { INTEGRATION } from "../core/key.ts"
import { type Api, sessionInfo } from "./api.ts"
import { type Agent, rulesOf, sessionRules } from "./permissions.ts"

const IDLE_POLL_MS = 500

export async function hostOf(api: Api, directory: string): Promise<Host> {
  const { version } = await api<{ version: string }>("GET", "/global/health").catch(() => ({ version: "unknown" }))
  return {
    version,
    directory,
    // The config hook sets this once it has added our "ask" rules.
    canAsk: false,
    credential,
    signInCommand: `opencode auth login --provider ${INTEGRATION.id}`,

    async toast(toast) {
      await api("POST", "/tui/show-toast", { body: { title: "Utilities", variant: "info", ...toast } })
    },

    async log(message) {
      await api("POST", "/log", { body: { service: "utilities", level: "error", message } })
    },

    async sessionDirectory(session) {
      try {
        return (await sessionInfo(api, session)).directory
      } catch (error) {
        if (((error as Error).cause as { name?: string } | undefined)?.name === "NotFoundError") return undefined
        throw error
      }
    },

    async idle(session, signal) {
      // Each location knows only of its own turns.
      const { directory } = await sessionInfo(api, session)
      for (;;) {
        const states = await api<Record<string, { type: string }>>("GET", "/session/status", { directory })
        if ((states[session]?.type ?? "idle") === "idle") return
        await sleep(IDLE_POLL_MS, undefined, { signal, ref: false })
      }
    },

    async wake(session, { prompt }, selected) {
      // A prompt that names no agent or model would switch the session to the defaults.
      const { directory, agent, model } = await sessionInfo(api, session)
      const body = {
        agent: selected ?? agent,
        ...(model && { model: { providerID: model.providerID, modelID: model.id } }),
        ...(model?.variant !== "default" && { variant: model?.variant }),
        parts: [{ type: "text", text: prompt }],
      }
      await api("POST", `/session/${encodeURIComponent(session)}/prompt_async`, { body, directory })
    },

    rules: (session, agent) => sessionRules(api, session, agent),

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

/** Reads auth.json directly. 1.x offers a credential only to an auth loader, which would make every prompt fail. */
async function credential(): Promise<Credential | undefined> {
  const { XDG_DATA_HOME, OPENCODE_AUTH_CONTENT, [INTEGRATION.variable]: fromEnvironment } = process.env
  const file = join(XDG_DATA_HOME || join(homedir(), ".local/share"), "opencode/auth.json")
  let stored: string | undefined
  try {
    stored = JSON.parse(OPENCODE_AUTH_CONTENT || (await readFile(file, "utf8")))[INTEGRATION.id]?.key
  } catch {
    // The file is missing or damaged. The error is not reported, since it could quote a key.
  }
  const key = (stored ?? fromEnvironment)?.trim()
  return key ? { key } : undefined
}
