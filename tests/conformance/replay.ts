// Answers each request on standard input with the plugin's own shim and store: replay.ts WASM STATE_ROOT FOLDER

import { Reactor } from "../../plugin/runtime/reactor.ts"
import { Store } from "../../plugin/runtime/store.ts"

const [wasm = "", stateRoot = "", directory = ""] = process.argv.slice(2)
const reactor = await Reactor.compile(await Bun.file(wasm).arrayBuffer())
const store = new Store(stateRoot, directory)
const requests = (await Bun.stdin.text()).trimEnd().split("\n")
const responses = requests.map((line) => JSON.stringify(reactor.call(JSON.parse(line), store.exchange)))
await Bun.write(Bun.stdout, responses.join("\n"))
