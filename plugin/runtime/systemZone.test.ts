import { expect, test } from "bun:test"
import { writeFileSync } from "node:fs"
import { Laptop } from "../../tests/need/laptop.ts"
import { findZone } from "./systemZone.ts"

test("every form of TZ gives what Go can read", () => {
  using laptop = new Laptop("Asia/Tokyo")
  const copy = `${laptop.localtime}.copy`
  writeFileSync(copy, "TZif2\0\n\x01\nCET-1CEST,M3.5.0,M10.5.0/3\n")
  expect(["", ":Asia/Tokyo", "JST-9", `:${laptop.localtime}`, copy].map((setting) => findZone(setting))).toEqual([
    "UTC",
    "Asia/Tokyo",
    "JST-9",
    "Asia/Tokyo",
    "CET-1CEST,M3.5.0,M10.5.0/3",
  ])
})
