// Reads OpenCode's permission rules as it does: the last one that matches wins.

export type Effect = "allow" | "ask" | "deny"

export interface Rule {
  action: string
  resource: string
  effect: Effect
}

export function matches(pattern: string, text: string): boolean {
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, "\\$&")
    .replaceAll("*", ".*")
    .replaceAll("?", ".")
  return new RegExp(`^${source}$`, "s").test(text)
}

export function effectOf(rules: readonly Rule[], action: string, resource: string): Effect {
  return rules.findLast((rule) => matches(rule.action, action) && matches(rule.resource, resource))?.effect ?? "ask"
}

/** The rules for an action that no later rule for every resource overrides. */
export function rulesInForce(rules: readonly Rule[], action: string): Rule[] {
  const relevant = rules.filter((rule) => matches(rule.action, action))
  const lastGeneral = relevant.findLastIndex((rule) => rule.resource === "*")
  return relevant.slice(Math.max(lastGeneral, 0))
}
