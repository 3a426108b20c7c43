// Finds the folder that holds a project's timers. native/internal/timerstore/project.go must give the same answers, and
// tests/faults checks that it does.

import { createHash } from "node:crypto"
import { existsSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from "node:fs"
import { basename, dirname, join, resolve } from "node:path"
import { FILE_MODE, joinInside } from "./folders.ts"

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 32)

function contents(path: string): string {
  try {
    return readFileSync(path, "utf8").trim()
  } catch {
    return ""
  }
}

function gitCommonDirectory(directory: string): string | undefined {
  const dotGit = join(directory, ".git")
  const isLinked = statSync(dotGit, { throwIfNoEntry: false })?.isFile()
  const git = isLinked ? resolve(directory, contents(dotGit).replace(/^gitdir: /, "")) : dotGit
  if (existsSync(join(git, "HEAD"))) return realpathSync(resolve(git, contents(join(git, "commondir"))))
  return dirname(directory) === directory ? undefined : gitCommonDirectory(dirname(directory))
}

export class Project {
  readonly #directory: string
  readonly #git: string | undefined

  constructor(
    private readonly stateRoot: string,
    directory: string,
  ) {
    this.#directory = realpathSync(directory)
    this.#git = gitCommonDirectory(this.#directory)
  }

  get folder(): string {
    return this.#folderOf(this.#git ?? this.#directory)
  }

  /** Brings along the timers of a repository that was moved. A copy, whose original is still there, gets none. */
  followMove(): void {
    const former = this.#git && contents(this.#marker(this.#git))
    if (!former || former === this.#git) return
    const isCopy = contents(this.#marker(former)) === former
    if (!isCopy && !existsSync(this.folder)) {
      try {
        renameSync(this.#folderOf(former), this.folder)
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error
      }
    }
    this.mark()
  }

  /** Records in git's own folder where the repository is now. */
  mark(): void {
    if (!this.#git || contents(this.#marker(this.#git)) === this.#git) return
    try {
      writeFileSync(this.#marker(this.#git), `${this.#git}\n`, { mode: FILE_MODE })
    } catch {
      // A read-only repository still has its timers where it stands.
    }
  }

  #marker(git: string): string {
    return join(git, `opencode-utilities-${digest(resolve(this.stateRoot)).slice(0, 8)}`)
  }

  /** A folder and its own .git share a name, so that timers outlast `git init`. */
  #folderOf(path: string): string {
    return joinInside(this.stateRoot, "timer-stores", digest(basename(path) === ".git" ? dirname(path) : path))
  }
}
