// The channel between the server and the TUI, as an RPC of OpenCode 2.x.

import { ID } from "../core/channel.ts"

const object = { type: "object" } as const

export const SCREEN = {
  id: `${ID}.screen`,
  methods: { request: { input: object, output: object } },
  events: {
    toast: { schema: object },
    footer: { schema: object },
    voiceLoop: { schema: object },
    waking: { schema: object },
  },
} as const
