import { expect, setDefaultTimeout, test } from "bun:test"
import { Laptop } from "../need/laptop.ts"
import { useServers } from "./server.ts"

setDefaultTimeout(60_000)
const { start } = useServers()

test("a running server follows the system's zone", async () => {
  using laptop = new Laptop("Europe/Berlin")
  const server = await start({ env: laptop.env })
  expect((await server.call("time_now")).times[0].timezone).toBe("Europe/Berlin")
  laptop.travelTo("Asia/Tokyo")
  expect((await server.call("time_now")).times[0].timezone).toBe("Asia/Tokyo")
})

test("the instructions name the calendars, unless clock is false", async () => {
  const calendars = { default: { country: "DE" }, support: { country: "US" } }
  const instructions = async (options: object) => (await start({ options })).client.getInstructions()
  expect(await instructions({ calendars })).toEndWith("work calendars: default, support.")
  expect(await instructions({ calendars, clock: false })).toEndWith("was assumed.")
  expect(await instructions({ modules: { time: false } })).toBeUndefined()
})
