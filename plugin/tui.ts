// The package's entry point in OpenCode's terminal interface. 2.x calls `setup`, and 1.x calls `tui`.

import { ID } from "./core/channel.ts"
import { tui } from "./v1/tui.ts"
import { setup } from "./v2/tui.ts"

export default { id: ID, setup, tui }
