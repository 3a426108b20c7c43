import { expect, test } from "bun:test"
import { footerText } from "./timerFooter.ts"

const tea = (at: number, more = {}) => ({ name: "tea", at, ...more })

test.each([
  [{ due: 0 }, 130, ""],
  [{ due: 0, running: tea(1) }, 130, "tea 0:01"],
  [{ due: 0, running: tea(-500) }, 130, "tea 0:00"],
  [{ due: 0, running: tea(3_845_000) }, 130, "tea 1:04:05"],
  [{ due: 0, running: tea(49 * 3_600_000) }, 130, "tea 2d 1h"],
  [{ due: 0, running: tea(-61_900, { stopwatch: true }) }, 130, "tea +1:01"],
  [{ due: 3, latest: "eggs", running: tea(60_000) }, 130, "eggs +2 due · tea 1:00"],
  [{ due: 1, latest: "eggs", running: tea(60_000) }, 80, "eggs is due"],
  [{ due: 1, latest: "緑茶を淹れて少し休む" }, 80, "緑茶を淹れて… is due"],
  [{ due: 1, latest: "a\n\u001b[2Jb" }, 80, "a [2Jb is due"],
])("%j in %d columns", (summary, columns, text) => {
  expect(footerText(summary, 0, columns)).toBe(text)
})
