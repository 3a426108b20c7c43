// Keeps the lists in docs/configuration.md whole.

import { expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { type JsonSchema, tools } from "../../plugin/generated/catalog.ts"
import { ROOT } from "./harness/index.ts"

const page = readFileSync(join(ROOT, "docs/configuration.md"), "utf8")

function found(files: string, pattern: RegExp): string[] {
  return [...new Bun.Glob(files).scanSync(ROOT)]
    .filter((path) => !/[._]test\./.test(path))
    .flatMap((path) => [...readFileSync(join(ROOT, path), "utf8").matchAll(pattern)].map((match) => match[1] as string))
}

test("it lists every error code, and no other", () => {
  const raised = new Set([
    ...found("{wasm,native,host}/**/*.go", /\bCode += "([A-Z_]+)"/g),
    ...found("plugin/**/*.ts", /(?:ToolError\.of\(\s*|state: )"([A-Z_]+)"/g),
  ])
  raised.delete("SPEECH_NEEDS_WHISPER") // the helper handles it, by calling the speech program again
  const listed = [...page.matchAll(/^\| `([A-Z_]+)` \| .+ \| .+ \|$/gm)].map((match) => match[1])
  expect(listed.sort()).toEqual([...raised].sort())
})

test("it lists every option", () => {
  const names = ({ properties = {} }: JsonSchema): string[] =>
    Object.entries(properties).flatMap(([key, schema]) => {
      if (schema.additionalProperties) return `${key}.<name>`
      return schema.properties ? names(schema).map((name) => `${key}.${name}`) : key
    })
  const options = names(tools.find((tool) => tool.name === "options_check")?.output ?? {})
  expect(options).toContain("weather.units")
  expect(options.filter((name) => !page.includes(`\`${name}\``))).toEqual([])
})

test("it lists every action that asks", () => {
  const actions = tools.flatMap((tool) => tool.asks).map((action) => action.replace(/(?<=weather_).*/, "*"))
  expect(actions.filter((action) => !page.includes(`\`${action}\``))).toEqual([])
})
