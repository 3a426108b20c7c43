import { expect, test } from "bun:test"
import { TimerWatch } from "./timers.ts"

async function pollOnce(storePath: string) {
  const calls = []
  const runtime = {
    storePath: () => storePath,
    async call(name, _input, context) {
      calls.push({ name, ...context })
      throw new Error("the build failed")
    },
  }
  const watch = new TimerWatch(runtime, { directory: import.meta.dir })
  watch.pollIn(0)
  await Bun.sleep(50)
  watch.stop()
  return calls
}

test("with no store the poll calls nothing", async () => {
  expect(await pollOnce(`${import.meta.path}.missing`)).toEqual([])
})

test("the poll is a background call, which repeats no failed build", async () => {
  expect(await pollOnce(import.meta.path)).toEqual([{ name: "timer_poll", background: true }])
})
