/**
 * Returns a map that lasts as long as OpenCode's process. A top-level variable may not: OpenCode is free to evaluate a
 * plugin afresh for each location and reload.
 */
export function processWide<Value>(name: string): Map<string, Value> {
  const shared = globalThis as Record<symbol, Map<string, Value> | undefined>
  const key = Symbol.for(`opencode-utilities.${name}`)
  shared[key] ??= new Map()
  return shared[key]
}
