import { expect, test } from "bun:test"
import { VERSIONS } from "../../tests/opencode/harness/index.ts"
import { checkHost, TESTED } from "./version.ts"

test.each(["2.2.3", "2.2.10", "2.30.0", "2.4.0-beta.1", "1.19.0", "1.25.3"])("%s loads", (version) => {
  expect(() => checkHost(version, false)).not.toThrow()
})

test.each(["2.2.2", "2.1.9", "3.0.0", "1.18.30", "1.2.0", "0.0.0-dev-2027", "local", ""])(
  "%p is refused",
  (version) => {
    expect(() => checkHost(version, false)).toThrow("HOST_UNTESTED")
    expect(() => checkHost(version, true)).not.toThrow()
  },
)

test("the versions called tested are those that the tests run", () => {
  expect(TESTED).toEqual(VERSIONS)
})
