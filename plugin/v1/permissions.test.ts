import { expect, test } from "bun:test"
import { effectOf } from "../core/rules.ts"
import { askByDefault, flatten, type RuleConfig } from "./permissions.ts"

const ACTION = "utilities_timer_set"

/** Orders the rules as 1.x does: the agent's built-in rule, the global config, then the agent's config. */
function effects(config: RuleConfig, resource = "timer:tea"): Record<string, string> {
  askByDefault(config, [ACTION])
  const effect = (agent: string, builtIn: "allow" | "deny") =>
    effectOf(
      [{ "*": builtIn }, config.permission, config.agent?.[agent]?.permission].flatMap(flatten),
      ACTION,
      resource,
    )
  return { build: effect("build", "allow"), explore: effect("explore", "deny") }
}

test.each<[string, RuleConfig, string, string]>([
  ["no rules", {}, "ask", "deny"],
  ["a rule for the action", { permission: { [ACTION]: "allow" } }, "allow", "allow"],
  ["a wildcard", { permission: { "utilities_*": "deny" } }, "deny", "deny"],
  ["a rule for another timer", { permission: { [ACTION]: { "timer:egg": "allow" } } }, "ask", "deny"],
  ["a rule for this timer", { permission: { [ACTION]: { "timer:tea": "allow" } } }, "allow", "allow"],
  ["an allow after a general deny", { permission: { "*": "deny", [ACTION]: "allow" } }, "allow", "allow"],
  ["a general deny after an allow", { permission: { [ACTION]: "allow", "*": "deny" } }, "deny", "deny"],
  ["an agent's own rule", { agent: { explore: { permission: { [ACTION]: "ask" } } } }, "ask", "ask"],
])("with %s", (_name, config, build, explore) => {
  expect(effects(config)).toEqual({ build, explore })
})
