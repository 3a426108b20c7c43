// The least that a plugin tool can cost: `answer` returns whatever `keep` was last given. startup.ts reads the
// line that it prints.

export default {
  id: "floor",
  async setup(context) {
    const { user, system } = process.cpuUsage()
    console.error(`floor loaded at ${Date.now()}, after ${user + system} µs of CPU time`)
    let kept = {}
    const shared = { options: { namespace: "floor" }, input: { type: "object" }, output: { type: "object" } }
    const keep = async (result) => {
      kept = result
      return { output: {} }
    }
    await context.tool.transform((tools) => {
      tools.namespace({ name: "floor", description: "Canned results." })
      tools.add({ ...shared, name: "keep", description: "Keep a result.", execute: keep })
      tools.add({ ...shared, name: "answer", description: "Return it.", execute: async () => ({ output: kept }) })
    })
  },
}
