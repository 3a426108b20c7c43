// Reads OpenCode's permission rules as it does: the last one that matches wins.

export type Effect = "allow" | "ask" | "deny"

export interface Rule {
  action: string
  resource: string
  effect: Effect
}

/** `*` is any text and `?` any character. Both kinds of slash are alike, and "tea *" also matches "tea" alone. */
export function matches(pattern: string, text: string): boolean {
  const source = pattern
    .replaceAll("\\", "/")
    .replace(/[.+^${}()|[\]\\]/g, "\\$&")
    .replaceAll("*", ".*")
    .replaceAll("?", ".")
    .replace(/ \.\*$/, "( .*)?")
  return new RegExp(`^${source}$`, "s").test(text.replaceAll("\\", "/"))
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
