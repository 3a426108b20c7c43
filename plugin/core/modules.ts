// Decides what a location offers, from its options and from what this install can run.

import { fileURLToPath } from "node:url"
import { type CatalogTool, tools } from "../generated/catalog.ts"
import type { Availability, Runtime } from "../runtime/runtime.ts"
import type { Options } from "./options.ts"

export const MODULES = ["time", "weather", "speech"] as const
export type Module = (typeof MODULES)[number]

export type ModuleState = Omit<Availability, "state"> & { state: Availability["state"] | "DISABLED" }

export interface Skill {
  name: string
  file: string
}

/** Whether a call can run without building first. Until its first build, a source install is "ready" with a reason. */
export const isBuilt = ({ state, reason }: Availability): boolean => state === "ready" && reason === undefined

export function moduleStates(runtime: Runtime, options: Options): Record<Module, ModuleState> {
  const states: Record<Module, ModuleState> = runtime.availability()
  for (const module of MODULES) {
    if (options.modules?.[module] === false) states[module] = { state: "DISABLED", reason: "the options switch it off" }
  }
  return states
}

export function runningModules(states: Record<Module, ModuleState>): Module[] {
  return MODULES.filter((module) => states[module].state === "ready" || states[module].state === "building")
}

export function toolsOf(modules: readonly Module[]): CatalogTool[] {
  return tools.filter((tool) => !tool.internal && (tool.module === "core" || modules.includes(tool.module)))
}

export function skillOf(module: Module): Skill {
  const name = `utilities-${module}`
  return { name, file: fileURLToPath(new URL(`../generated/skills/${name}/SKILL.md`, import.meta.url)) }
}

/** A tool's id in OpenCode, which is also its permission action. */
export const actionOf = (tool: { name: string }): string => `utilities_${tool.name}`
