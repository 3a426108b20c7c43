// Offers our skills on 1.x, except where the user has one of the same name.

import { existsSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, join, resolve } from "node:path"
import type { Skill } from "../core/modules.ts"

export interface SkillConfig {
  skills?: { paths?: string[] }
}

function foldersUpTo(root: string, folder: string): string[] {
  return folder === root || folder === dirname(folder) ? [folder] : [folder, ...foldersUpTo(root, dirname(folder))]
}

/** Of two skills with one name 1.x keeps whichever it reads last, so ours must stay out for the user's to win. */
export function addSkills(config: SkillConfig, skills: Skill[], directory: string, worktree: string): void {
  const given = config.skills?.paths ?? []
  const global = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode")
  const userFolders = [
    ...[homedir(), ...foldersUpTo(worktree, directory)].flatMap((folder) =>
      [".opencode/skill", ".opencode/skills", ".claude/skills", ".agents/skills"].map((name) => join(folder, name)),
    ),
    ...["skill", "skills"].map((name) => join(global, name)),
    ...given.map((path) => resolve(directory, path.replace(/^~(?=\/)/, homedir()))),
  ]
  const own = skills.filter(({ name }) => !userFolders.some((folder) => existsSync(join(folder, name, "SKILL.md"))))
  config.skills = { ...config.skills, paths: [...new Set([...own.map(({ file }) => dirname(file)), ...given])] }
}
