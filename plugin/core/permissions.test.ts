import { afterAll, expect, test } from "bun:test"
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, relative } from "node:path"
import { type Folders, inHostTerms, refuseUnknown } from "./permissions.ts"

const root = realpathSync(mkdtempSync(join(tmpdir(), "permissions-")))
afterAll(() => rmSync(root, { recursive: true }))
mkdirSync(join(root, "project/sub"), { recursive: true })
symlinkSync(join(root, "project"), join(root, "link"))

function asked(file: string, directory = "project/sub", project = join(root, "project")): string[] {
  const folders: Folders = {
    directory: join(root, directory),
    project,
    resource: (path, isInside, real) => (isInside ? relative(real.directory, path) : path),
  }
  const permissions = inHostTerms({ action: "read", resources: [join(root, file)] }, folders)
  return permissions.map(({ action, resources }) => `${action} ${resources.join().replace(root, "")}`)
}

test("a file in the project is asked for alone, even through a linked folder", () => {
  expect(asked("project/a.wav")).toEqual(["read ../a.wav"])
  expect(asked("project/sub/..a.wav", "link/sub")).toEqual(["read ..a.wav"])
})

test("a file outside it needs its folder first", () => {
  expect(asked("project-2/a.wav")).toEqual(["external_directory /project-2/*", "read /project-2/a.wav"])
  // Outside git, OpenCode gives the file system's root as the project.
  expect(asked("project/a.wav", "project/sub", "/")).toEqual(["external_directory /project/*", "read /project/a.wav"])
})

test("an action with no rule is refused", () => {
  const check = (action: string) => () => refuseUnknown([{ action, resources: ["*"] }], ["utilities_timer_set"])
  for (const known of ["read", "edit", "utilities_timer_set"]) expect(check(known)).not.toThrow()
  expect(check("utilities_camera")).toThrow("PERMISSION_DENIED")
})
