// Which timers a folder sees. One front end writes and the other reads, so both must find the same store.

import { describe, expect, setDefaultTimeout, test } from "bun:test"
import { execFileSync } from "node:child_process"
import { cpSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { World } from "./world.ts"

setDefaultTimeout(120_000)

describe.each([
  ["plugin", "CLI"],
  ["CLI", "plugin"],
])("set in the %s, read in the %s", (writer, reader) => {
  const namesIn = (world, cwd) => world.with(reader, (client) => client.names(), { cwd })

  test("timers outlast git init, the first commit and a new origin, in every folder and worktree", async () => {
    await using world = new World()
    await world.with(writer, (client) => client.set("tea"))
    world.git(world.project, "init")
    world.git(world.project, "commit", "--allow-empty", "-m", "first")
    world.git(world.project, "remote", "add", "origin", "https://example.invalid/repository.git")
    world.git(world.project, "worktree", "add", "../worktree")
    symlinkSync(world.project, join(world.root, "link"))
    for (const folder of ["project/deep/down", "worktree", "link"]) {
      expect(await namesIn(world, world.folder(folder))).toEqual(["tea"])
    }
    expect(await namesIn(world, world.folder("another"))).toEqual([])
  })

  test("timers follow a move, but not a copy or a newcomer at the old path", async () => {
    await using world = new World()
    world.git(world.project, "init")
    await world.with(writer, (client) => client.set("tea"))
    const [copy, moved] = [join(world.root, "copy"), join(world.root, "moved")]
    cpSync(world.project, copy, { recursive: true })
    expect(await namesIn(world, copy)).toEqual([])

    renameSync(world.project, moved)
    expect(await namesIn(world, moved)).toEqual(["tea"])
    world.git(world.folder("project"), "init")
    expect(await namesIn(world, world.project)).toEqual([])
    expect(await namesIn(world, copy)).toEqual([])
    expect(await world.with(writer, (client) => client.names(), { cwd: moved })).toEqual(["tea"])
  })

  /** Each script ends with the real repository in `real`. `open` reads the timers of a folder, and `own` sets one there. */
  test.each([
    ["a link is left at the old path", "mv project real; ln -s real project; open project"],
    ["a backup is opened first", "cp -a project backup; mv project real; open backup"],
    ["a backup of hard links is opened first", "cp -al project backup; mv project real; open backup"],
    ["a backup is put at the old path", "mv project real; cp -a real project; open project"],
    ["a newcomer at the old path is opened first", "mv project real; git init -q project; open project"],
    ["it is copied and the original deleted", "cp -a project real; rm -rf project"],
    ["it moves to a path that had timers", "git init -q real; own real; rm -rf real; mv project real"],
    [
      "it swaps places with another",
      "git init -q real; own real; mv real x; mv project real; mv x project; open project",
    ],
    ["it moves twice", "git init -q x; own x; rm -rf x; mv project x; open x; cp -a x y; mv x real; open y"],
    ["it is restored from a backup", "mv project real; open real; cp -a real x; rm -rf real; mv x real"],
  ])("a repository keeps its timers when %s", async (_, script) => {
    await using world = new World()
    world.git(world.project, "init")
    await world.with(writer, (client) => client.set("tea"))
    for (const [command, ...args] of script.split("; ").map((line) => line.split(" "))) {
      const cwd = join(world.root, args[0])
      if (command === "open") await namesIn(world, cwd)
      else if (command === "own") await world.with(writer, (client) => client.set("other"), { cwd })
      else execFileSync(command, args, { cwd: world.root })
    }
    const cwd = join(world.root, "real")
    expect(await namesIn(world, cwd)).toEqual(["tea"])
    await world.with(reader, (client) => client.set("more"), { cwd })
    expect(await world.with(writer, (client) => client.names(), { cwd })).toEqual(["more", "tea"])
  })

  test("processes that race to follow a move all reach one store", async () => {
    await using world = new World()
    world.git(world.project, "init")
    await world.with(writer, (client) => client.set("tea"))
    const names = ["tea"]
    let cwd = world.project
    for (const round of [0, 1, 2, 3]) {
      const former = cwd
      cwd = join(world.root, `moved-${round}`)
      if (round % 2) cpSync(former, cwd, { recursive: true })
      if (round % 2) rmSync(former, { recursive: true })
      else renameSync(former, cwd)
      const racers = [writer, reader, reader].map((front) => world.start(front, { cwd }))
      await Promise.all(racers.map((racer) => racer.ready))
      for (const { name } of await Promise.all(racers.map((racer, at) => racer.set(`${round}-${at}`)))) names.push(name)
      await Promise.all(racers.map((racer) => racer.stop()))
    }
    expect(await namesIn(world, cwd)).toEqual(names.sort())
  })

  test("reading creates nothing", async () => {
    await using world = new World()
    expect(await namesIn(world, world.project)).toEqual([])
    expect(readdirSync(world.data)).toEqual([])
  })
})
