// Crashes, races and failing disks, against the plugin's store and the CLI's alike.

import { Database } from "bun:sqlite"
import { describe, expect, setDefaultTimeout, test } from "bun:test"
import { readFileSync, rmSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { works } from "../need/need.ts"
import { FRONTS, World } from "./world.ts"

setDefaultTimeout(600_000)
const canMount = works("unshare", "-rm", "true")
const canTrace = works("strace", "-o", "/dev/null", "true")
const range = (count) => Array.from({ length: count }, (_, index) => index)
const mounted = (script, folder) => ["unshare", "-rm", "sh", "-c", `${script} && exec "$@"`, folder]

function seeded(seed) {
  return () => {
    seed = (seed * 48271) % 2147483647
    return seed / 2147483647
  }
}

function sql(world, statement) {
  using database = new Database(world.database)
  return database.prepare(statement).values()
}

describe.each(Object.keys(FRONTS))("%s", (front) => {
  test("200 kills lose no acknowledged timer and tear none", async () => {
    await using world = new World()
    const random = seeded(7)
    const acknowledged = []
    const whole = (name) => ({ description: name.repeat(50), tags: [name] })
    const reader = world.start(front)
    async function round(number) {
      const writer = world.start(front)
      await writer.ready
      // The first few die while the store is being created, and the rest in a stream of writes.
      if (number >= 4) acknowledged.push((await writer.set(`${number}`, whole(`${number}`))).name)
      const killed = Bun.sleep(random() * 15).then(() => writer.kill())
      try {
        for (let index = 0; index < 20; index++) {
          const name = `${number}-${index}`
          acknowledged.push((await writer.set(name, whole(name))).name)
          await writer.set("replaced", { ...whole(name), replace: true })
        }
      } catch (error) {
        expect(error.message).toBe("the process ended")
      }
      await killed
      for (const timer of (await reader.call("timer_list")).timers) expect(timer).toMatchObject(whole(timer.tags[0]))
    }
    for (let number = 0; number < 200; number += 2) await Promise.all([round(number), round(number + 1)])

    const timers = await reader.all()
    expect(acknowledged.length).toBeGreaterThanOrEqual(196)
    const stored = new Set(timers.map((timer) => timer.name))
    expect(acknowledged.filter((name) => !stored.has(name))).toEqual([])
    for (const timer of timers) expect(timer).toMatchObject(whole(timer.tags[0]))
    expect(sql(world, "PRAGMA integrity_check")).toEqual([["ok"]])
  })

  test("four processes that set 250 timers each lose none", async () => {
    await using world = new World()
    const writers = range(4).map(() => world.start(front))
    await Promise.all(writers.map((writer) => writer.ready))
    await Promise.all(
      writers.map(async (writer, number) => {
        for (const index of range(250)) await writer.set(`${number}-${index}`)
      }),
    )
    expect(new Set(await writers[0].names()).size).toBe(1000)
  })

  test("of many that race for a name, one wins", async () => {
    await using world = new World()
    const racers = range(6).map((number) => world.start(number % 3 ? front : Object.keys(FRONTS)[number % 2]))
    await Promise.all(racers.map((racer) => racer.ready))
    for (const name of range(20).map(String)) {
      const outcomes = await Promise.allSettled(racers.map((racer, at) => racer.set(name, { description: `${at}` })))
      const winners = outcomes.filter((outcome) => outcome.value)
      expect(winners).toHaveLength(1)
      for (const { reason } of outcomes) if (reason) expect(reason.message).toStartWith("TIMER_EXISTS")
      expect((await racers[0].call("timer_get", { name })).description).toBe(winners[0].value.description)
    }
  })

  test.skipIf(!canMount)("a full disk is an error that leaves the old timer", async () => {
    await using world = new World()
    const client = world.start(front, { wrapper: mounted('mount -t tmpfs -o size=256k none "$0"', world.data) })
    let kept = {}
    const fill = async () => {
      for (const index of range(500)) kept = await client.set("tea", { description: `${index}`, replace: true })
    }
    await expect(fill()).rejects.toThrow(/^TIMER_STORE_FAILED: there is no room/)
    expect((await client.call("timer_get", { name: "tea" })).description).toBe(kept.description)
  })

  test.skipIf(!canMount)("a read-only folder is an error that leaves the old timer", async () => {
    await using world = new World()
    const wrapper = mounted('mount --bind "$0" "$0" && mount -o remount,bind,ro "$0"', world.data)
    const replace = (client) => client.set("tea", { description: "new", replace: true })
    await expect(world.with(front, replace, { wrapper })).rejects.toThrow(/^TIMER_STORE_FAILED/)
    await world.with(front, (client) => client.set("tea", { description: "old" }))
    await expect(world.with(front, replace, { wrapper })).rejects.toThrow(/^TIMER_STORE_FAILED/)
    expect(await world.with(front, (client) => client.all())).toMatchObject([{ description: "old" }])
  })

  test.skipIf(!canTrace)("a write that cannot be synced has an unknown outcome", async () => {
    await using world = new World()
    await world.start(front).set("first")
    const wrapper = ["strace", "-f", "-qq", "-o", "/dev/null", "-e", "inject=fsync,fdatasync:error=EIO"]
    await expect(world.start(front, { wrapper }).set("tea")).rejects.toThrow(/^TIMER_STATE_UNKNOWN/)
  })

  test.each(["tags = '[1'", "deadline_ms = 'soon'", "deadline_ms = 1e18", "description = x'00ff'"])(
    "a row with %s is reported and kept",
    async (damage) => {
      await using world = new World()
      const client = world.start(front)
      for (const name of ["good", "bad"]) await client.set(name, { tags: ["t"] })
      sql(world, `UPDATE timers SET ${damage} WHERE name = 'bad'`)
      const before = sql(world, "SELECT * FROM timers")

      await expect(client.call("timer_get", { name: "bad" })).rejects.toThrow(/^TIMER_DAMAGED/)
      expect(await client.call("timer_list")).toMatchObject({ timers: [{ name: "good" }], damaged: ["bad"] })
      expect((await client.call("timer_list", { tag: "t" })).timers).toMatchObject([{ name: "good" }])
      expect(sql(world, "SELECT * FROM timers")).toEqual(before)
      await client.set("bad", { replace: true })
      expect(await client.names()).toEqual(["bad", "good"])
    },
  )

  test.each([
    ["text", () => Buffer.from("not a database ".repeat(100))],
    ["a cut file", (bytes) => bytes.subarray(0, 5000)],
    ["a cut header", (bytes) => bytes.subarray(0, 50)],
    ["one byte", (bytes) => bytes.subarray(0, 1)],
    ["whole pages but too few", (bytes) => bytes.subarray(0, 8192)],
    ["all but its last bytes", (bytes) => bytes.subarray(0, -20)],
    ["overwritten pages", (bytes) => Buffer.from(bytes).fill(0xab, 4096)],
  ])("a database of %s is reported and never overwritten", async (_, damage) => {
    await using world = new World()
    await world.with(front, (client) => client.set("tea"))
    const damaged = damage(readFileSync(world.database))
    writeFileSync(world.database, damaged)
    await world.with(front, async (client) => {
      await expect(client.names()).rejects.toThrow(/^TIMER_STORE_DAMAGED/)
      await expect(client.set("more")).rejects.toThrow(/^TIMER_STORE_DAMAGED/)
    })
    expect(readFileSync(world.database)).toEqual(damaged)
  })

  test("a database that is cut while it is open is reported", async () => {
    await using world = new World()
    const client = world.start(front)
    await client.set("tea")
    sql(world, "PRAGMA wal_checkpoint(TRUNCATE)")
    truncateSync(world.database, 50)
    await expect(client.names()).rejects.toThrow(/^TIMER_STORE_DAMAGED/)
  })

  test("a later format is refused", async () => {
    await using world = new World()
    const client = world.start(front)
    await client.set("tea")
    sql(world, "PRAGMA user_version = 99")
    await expect(client.set("more")).rejects.toThrow(/^TIMER_STORE_NEWER/)
  })

  test("a timer set after the store was deleted is not lost", async () => {
    await using world = new World()
    const client = world.start(front)
    await client.set("before")
    rmSync(dirname(world.database), { recursive: true })
    await client.set("after")
    expect(await world.start(front).names()).toEqual(["after"])
  })

  test("files are private, and a link among them is refused", async () => {
    await using world = new World()
    await world.start(front).set("tea")
    const { database } = world
    const modes = [database, `${database}-wal`, dirname(database), join(world.data, "opencode-utilities")]
    expect(modes.map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600, 0o700, 0o700])
    rmSync(database)
    symlinkSync(join(world.root, "elsewhere"), database)
    await expect(world.start(front).set("more")).rejects.toThrow(/^UNSAFE_PATH/)
  })

  test("names are text", async () => {
    await using world = new World()
    const client = world.start(front)
    const names = ["../x", `'; DROP TABLE timers; --"`, "🍵", "Tea", "tea", "007", "7", "%", "a\nb"]
    for (const name of names) await client.set(name)
    await client.call("timer_delete", { name: "%" })
    expect(await client.names()).toEqual(names.filter((name) => name !== "%").sort())
  })
})

test("of many processes that claim a wake, one gets it", async () => {
  await using world = new World()
  const racers = range(4).map(() => world.start("plugin"))
  for (const name of range(20).map(String)) {
    await racers[0].set(name, { in: "0s", wake: true })
    // With one holder the lease lets all of them through, so the claim alone must decide.
    const lease = { session: "session", holder: "same" }
    const claims = await Promise.all(racers.map((racer) => racer.call("timer_claim", lease)))
    expect(claims.filter(({ wake }) => wake)).toHaveLength(1)
  }
})
