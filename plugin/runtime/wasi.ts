// The part of WASI that Go's runtime needs to start and run. node:wasi cannot start a reactor, and this gives the
// reactor no files, environment or network.

const SUCCESS = 0
const BAD_DESCRIPTOR = 8
const NOT_SUPPORTED = 52
const REAL_TIME = 0

/** Returns the imports of `wasi_snapshot_preview1`. `memory` is a function, since the instance is made from these. */
export function wasiImports(
  module: WebAssembly.Module,
  memory: () => WebAssembly.Memory,
  onOutput: (text: string) => void,
): WebAssembly.ModuleImports {
  const view = (): DataView => new DataView(memory().buffer)
  const noStrings = (count: number, size: number): number => {
    view().setUint32(count, 0, true)
    view().setUint32(size, 0, true)
    return SUCCESS
  }
  const provided: WebAssembly.ModuleImports = {
    args_sizes_get: noStrings,
    environ_sizes_get: noStrings,
    sched_yield: () => SUCCESS,
    fd_prestat_get: () => BAD_DESCRIPTOR,
    clock_time_get(clock: number, _precision: bigint, result: number) {
      const milliseconds = clock === REAL_TIME ? Date.now() : performance.now()
      view().setBigUint64(result, BigInt(Math.ceil(milliseconds * 1e6)), true)
      return SUCCESS
    },
    random_get(address: number, length: number) {
      crypto.getRandomValues(new Uint8Array(memory().buffer, address, length))
      return SUCCESS
    },
    // Only Go's runtime writes anything, when it is about to abort.
    fd_write(_descriptor: number, vectors: number, count: number, written: number) {
      let total = 0
      for (let vector = vectors; vector < vectors + count * 8; vector += 8) {
        const length = view().getUint32(vector + 4, true)
        onOutput(Buffer.from(memory().buffer, view().getUint32(vector, true), length).toString())
        total += length
      }
      view().setUint32(written, total, true)
      return SUCCESS
    },
    // A sleep ends at once, since this thread is OpenCode's.
    poll_oneoff(_subscriptions: number, _events: number, _count: number, occurred: number) {
      view().setUint32(occurred, 0, true)
      return SUCCESS
    },
    proc_exit(status: number) {
      throw new WebAssembly.RuntimeError(`exit status ${status}`)
    },
  }
  const wanted = WebAssembly.Module.imports(module).filter((entry) => entry.module === "wasi_snapshot_preview1")
  return Object.fromEntries(wanted.map(({ name }) => [name, provided[name] ?? (() => NOT_SUPPORTED)]))
}
