import { expect, test } from "bun:test"
import { effectOf, matches, type Rule, rulesInForce } from "./rules.ts"

const rules = (...lines: string[]): Rule[] =>
  lines.map((line) => {
    const [action, resource, effect] = line.split(" ")
    return { action, resource, effect } as Rule
  })

test.each([
  ["*", "", true],
  ["*", "a/b\nc", true],
  ["utilities_*", "utilities_timer_set", true],
  ["utilities_timer", "utilities_timer_set", false],
  ["timer_set", "utilities_timer_set", false],
  ["timer:?", "timer:a", true],
  ["timer:?", "timer:", false],
  ["timer:tea", "timer:Tea", false],
  ["timer:tea", "timer:tea\n", false],
  ["*.open-meteo.com", "api.open-meteo.com", true],
  ["*.open-meteo.com", "apixopen-meteo.com", false],
  ["timer:tea *", "timer:tea", true],
  ["timer:tea *", "timer:teapot", false],
  ["C:\\models\\*", "C:/models/a.bin", true],
  ["C:/models/*", "C:\\models\\a.bin", true],
  ["a|b", "a", false],
  ["[ab]", "a", false],
  ["(a+){2}^$[", "(a+){2}^$[", true],
])("the pattern %p against %p is %p", (pattern, text, expected) => {
  expect(matches(pattern, text)).toBe(expected)
})

test("the last rule that matches wins, and with none the user is asked", () => {
  const list = rules("* * allow", "utilities_* * ask", "utilities_timer_set timer:tea* deny", "read * allow")
  expect(effectOf(list, "utilities_timer_set", "timer:teapot")).toBe("deny")
  expect(effectOf(list, "utilities_timer_set", "timer:egg")).toBe("ask")
  expect(effectOf(list, "edit", "a.txt")).toBe("allow")
  expect(effectOf([], "edit", "a.txt")).toBe("ask")
})

test("a rule for every resource overrides the rules before it", () => {
  const list = rules("* * allow", "a x allow", "a * ask", "b * deny", "a y allow")
  expect(rulesInForce(list, "a")).toEqual(rules("a * ask", "a y allow"))
  expect(rulesInForce(list, "c")).toEqual(rules("* * allow"))
  expect(rulesInForce(rules("a x allow"), "a")).toEqual(rules("a x allow"))
})
