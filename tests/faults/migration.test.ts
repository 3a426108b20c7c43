// Stores in format 1, opened by processes that race and are killed.

import { Database } from "bun:sqlite"
import { describe, expect, setDefaultTimeout, test } from "bun:test"
import { readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { FRONTS, World } from "./world.ts"

setDefaultTimeout(600_000)
const FORMAT_1 = readFileSync(join(import.meta.dir, "../../wasm/timer/testdata/format-1.sql"), "utf8")
const COUNT = 2000
const OLD_COLUMNS = "name, deadline_ms, original_deadline, description, tags, created_ms, updated_ms, wake_session"

function query(path, sql) {
  using database = new Database(path)
  database.run("PRAGMA busy_timeout = 15000")
  return database.query(sql).values()
}

/** Puts a store in format 1 at a path, big enough that its migration can be hit, and returns its timers. */
function writeFormat1(path) {
  for (const suffix of ["", "-wal", "-shm"]) rmSync(path + suffix, { force: true })
  using database = new Database(path)
  database.run(FORMAT_1)
  database.run(`WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ${COUNT})
    INSERT INTO timers SELECT 't' || i, i, 'in 1s', 'text', '["a","t' || i || '"]', 1, 1, iif(i % 2, 's' || i, NULL), NULL, NULL FROM n`)
  return database.query(`SELECT ${OLD_COLUMNS} FROM timers ORDER BY name`).values()
}

describe.each(Object.keys(FRONTS))("%s", (front) => {
  test("a migration that processes race to run, and are killed in, loses nothing", async () => {
    await using world = new World()
    await world.with(front, (client) => client.set("first"))
    const path = world.database
    const formatsAtKill = new Set()
    for (const delay of [0, 1, 2, 4, 8, 12, 16, 24, 48, 96]) {
      const before = writeFormat1(path)
      const victims = [world.start(front), world.start(front)]
      await Promise.all(victims.map((victim) => victim.call("time_now")))
      for (const victim of victims) victim.call("timer_list").catch(() => {})
      await Bun.sleep(delay)
      await Promise.all(victims.map((victim) => victim.kill()))
      formatsAtKill.add(query(path, "PRAGMA user_version").join())

      const survivors = [front, ...Object.keys(FRONTS)].map((each) => world.start(each))
      await Promise.all(survivors.map((survivor) => survivor.call("time_now")))
      const pages = await Promise.all(survivors.map((survivor) => survivor.call("timer_list", { tag: "a" })))
      expect(pages.map(({ total }) => total)).toEqual([COUNT, COUNT, COUNT])
      expect(await survivors[0].call("timer_get", { name: "t3" })).toMatchObject({ wake: true, description: "text" })
      await Promise.all(survivors.map((survivor) => survivor.stop()))
      expect(query(path, `SELECT ${OLD_COLUMNS} FROM timers ORDER BY name`)).toEqual(before)
      expect(query(path, "PRAGMA integrity_check")).toEqual([["ok"]])
    }
    expect(formatsAtKill).toContain("1")
  })
})
