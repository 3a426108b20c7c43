// What the suites of timer notices, wakes and screens share.

import { Database } from "bun:sqlite"
import type { Host, Session } from "./harness/index.ts"

/** Longer than the time between two polls of the store. */
export const SETTLE_MS = 2500

export const PAST = "2020-01-01T00:00Z"

/** The requests that opened a turn with this timer's wake. */
export const wakes = (host: Host, name: string) =>
  host.model.requests.filter(({ messages }) =>
    messages
      .slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)
      .some(({ text }) => text.includes(`The timer "${name}" that you set is due.`)),
  )

/** Sends a prompt, and returns the text of the last request that it led to. */
export async function nextRequest(session: Session): Promise<string> {
  const prompt = session.host.model.script([])
  await session.send(prompt)
  return session.host.model.requestsWith(prompt).at(-1)?.text ?? ""
}

export const storeOf = async (session: Session): Promise<string> => (await session.call("status")).timers.store

export function runSql(store: string, statement: string): void {
  using database = new Database(store)
  database.run("PRAGMA busy_timeout = 5000")
  database.run(statement)
}

/** Makes a project's timers due now, so that no test depends on the machine's speed. */
export const bringDue = (store: string): void => runSql(store, `UPDATE timers SET deadline_ms = ${Date.now()}`)
