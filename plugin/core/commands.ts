// The slash commands. Each returns text, which plugin/v1 or plugin/v2 posts into the session.

import type { Core } from "./core.ts"
import type { Caller } from "./host.ts"
import { statusText } from "./statusText.ts"

export interface Command {
  /** Without its slash. */
  name: string
  description: string
  /** Returns the text to post into the session. `text` is what the user typed after the name. */
  run(text: string, caller: Caller): Promise<string>
}

/** Runs a command and returns the text to post, which for a failure is the error's message. */
export function runCommand(command: Command, text: string, caller: Caller): Promise<string> {
  return command.run(text.trim(), caller).catch((error: Error) => error.message)
}

export function ownCommands(core: Core): Command[] {
  const status: Command = {
    name: "utilities-status",
    description: "Post the status of the utilities plugin",
    run: async () => `Utilities status\n${statusText(await core.status())}`,
  }
  const speechInstall: Command = {
    name: "utilities-speech-install",
    description: "Download the speech models",
    async run(_text, caller) {
      await core.call("speech_install", {}, caller)
      return "The speech files are installed."
    },
  }
  return core.modules.includes("speech") ? [status, speechInstall] : [status]
}
