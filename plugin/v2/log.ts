// Writes to the log of OpenCode 2.x, which gives plugins no logger and discards their console output.

import type { Plugin } from "@opencode/plugin"
import { ID } from "../core/channel.ts"

/** OpenCode logs whatever an RPC handler throws, so this registers one that throws `text`, and calls it once. */
export async function log(ctx: Plugin.Context, text: string): Promise<void> {
  const service = { id: `${ID}.log.${crypto.randomUUID()}`, methods: { log: { input: {}, output: {} } }, events: {} }
  const registration = await ctx.rpc.register(service, { log: () => Promise.reject(text) })
  await ctx
    .rpc(service)
    .log({})
    .catch(() => {})
  await registration.dispose()
}
