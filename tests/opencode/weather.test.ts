import { afterAll, beforeAll, describe, expect, test } from "bun:test"
import { professionalKey, type StandIn, standardKey, startStandIn } from "../openmeteo/standin.ts"
import { helpersOf, isRunning, onlyIf, rules, sharedHost, TIMEOUT_MS } from "./fixtures.ts"
import { startHost, toolStep, until, V1, V2, VERSIONS } from "./harness/index.ts"

const WRONG_KEY = "wrong-key-51d7c3"
/** Only on Linux does Go take the stand-in's certificate from the environment. */
const canPlayRealHosts = process.platform === "linux"

let standIn: StandIn
beforeAll(async () => {
  standIn = await startStandIn()
}, TIMEOUT_MS)
afterAll(() => standIn.stop())

let places = 0
/** A place that is in no cache. */
const newPlace = () => ({ location: `${10 + places++}.5,4.5` })

describe.each(VERSIONS)("OpenCode %s", (version) => {
  const allowed = rules(version, [["utilities_weather_*", "*", "allow"]])
  const selfHosted = (config = allowed) => ({ options: { weather: { baseUrl: standIn.url } }, config })
  const host = sharedHost(version, () => ({ ...selfHosted(), env: standIn.proxyEnv }))

  async function signIn(key: string) {
    if (version === V1) return host().request("PUT", "/auth/open-meteo", { type: "api", key })
    await signOut()
    await host().request("POST", "/api/integration/open-meteo/connect/key", { key })
  }

  async function connections(directory = host().directory) {
    await host().pluginState(directory)
    return (await host().request("GET", "/api/integration/open-meteo", undefined, directory)).data.connections
  }

  async function signOut() {
    if (version === V1) return host().request("DELETE", "/auth/open-meteo")
    for (const { id } of await connections()) await host().request("DELETE", `/api/credential/${id}`)
  }

  test("a call asks first, naming the host and the place, also when the answer is cached", async () => {
    const session = await host().session({ directory: host().addProject(selfHosted({})) })
    const events = await host().events(session.directory)
    await standIn.reset()
    await expect(session.call("weather_current", { location: "Paris" }, "reject")).rejects.toThrow("PERMISSION_DENIED")
    expect(await standIn.requests()).toEqual([])
    expect(session.asked).toMatchObject([{ action: "utilities_weather_current", metadata: { location: "Paris" } }])
    expect(session.asked[0]?.resources.join()).toStartWith("127.0.0.1")
    const toast = await until("the toast", () => events.find(({ type }) => type.includes("toast")))
    expect(toast.data.message).toMatch(/^Asking for utilities_weather_current on "127\.0\.0\.1.*" for "Paris"\.$/)

    const weather = await session.call("weather_current", { location: "Paris" })
    expect(weather).toMatchObject({ location: { name: "Paris" }, attribution: expect.stringContaining("Open-Meteo") })
    expect((await session.call("weather_current", { location: "Paris" })).cache).toBe("hit")
    expect(session.asked).toHaveLength(3)
  })

  test("every weather tool answers", async () => {
    const session = await host().session()
    const inputs = { geocode: { query: "Paris" }, history: { location: "Paris", from: "2020-01-01", to: "2020-01-02" } }
    for (const name of [
      "geocode",
      "current",
      "daily",
      "hourly",
      "demand_signal",
      "summary",
      "history",
      "air_quality",
    ]) {
      const input = inputs[name as keyof typeof inputs] ?? { location: "Paris" }
      expect((await session.call(`weather_${name}`, input)).attribution).toContain("Open-Meteo")
    }
  })

  onlyIf(version === V2)("a script gets the weather once the rule that it names is added", async () => {
    const script = async (directory: string) => {
      const { id: sessionID } = await host().session({ directory })
      await host().pluginState(directory)
      return host().rpc("weather_current", { sessionID, input: { location: "Paris" } }, directory)
    }
    const refusal = await script(host().addProject(selfHosted({}))).catch((error) => JSON.parse(error.body))
    const permissions = JSON.parse(`[${refusal.message.match(/\{.*\}/)}]`)
    expect((await script(host().addProject(selfHosted({ permissions })))).location.name).toBe("Paris")
    const denied = selfHosted(rules(version, [["utilities_weather_*", "*", "deny"]]))
    await expect(script(host().addProject(denied))).rejects.toThrow("PERMISSION_DENIED")
  })

  onlyIf(canPlayRealHosts)("signing in and out takes effect on the next call, and the key shows nowhere", async () => {
    const session = await host().session({ directory: host().addProject({ config: allowed }) })
    const sent = async (caller = session) => {
      await caller.call("weather_current", newPlace())
      const request = (await standIn.requests()).at(-1)
      return [request?.host, request?.key]
    }
    const status = () => session.call("status")
    expect(await sent()).toEqual(["api.open-meteo.com", undefined])

    await signIn(standardKey)
    expect(await sent()).toEqual(["customer-api.open-meteo.com", standardKey])
    expect((await status()).openMeteo).toEqual({ connection: "connected", tier: "commercial" })
    expect((await sent(await host().session()))[1]).toBeUndefined()

    await signIn(WRONG_KEY)
    await expect(sent()).rejects.toThrow("WEATHER_KEY_REJECTED")
    expect(await status()).toMatchObject({
      state: "attention",
      openMeteo: { connection: "sign_in_required" },
      nextStep: expect.stringMatching(/opencode auth login .*open-meteo$/),
    })
    if (version === V2)
      expect(await connections(session.directory)).toMatchObject([{ status: { status: "needs_auth" } }])

    await signIn(professionalKey)
    expect((await status()).openMeteo.connection).toBe("connected")
    expect(await sent()).toEqual(["customer-api.open-meteo.com", professionalKey])

    await signOut()
    expect(await sent()).toEqual(["api.open-meteo.com", undefined])

    const ours = ["cache", "local/share"].map((folder) => `${host().sandbox.home}/.${folder}/opencode-utilities`)
    for (const key of [standardKey, WRONG_KEY, professionalKey]) {
      expect(JSON.stringify(host().model.requests) + host().log).not.toContain(key)
      expect(await Bun.$`grep -rls ${key} ${ours}`.nothrow().text()).toBe("")
    }
  })

  test("interrupting a call stops its request", async () => {
    await standIn.reset()
    await standIn.set({ faults: [{ kind: "hang", times: 1 }] })
    const session = await host().session()
    const turn = session.send(host().model.script([toolStep(host().isV1, "weather_current", newPlace())]))
    await until("the request", async () => (await standIn.requests()).length)
    await session.interrupt()
    await turn
    await until("the request's end", async () => (await standIn.requests())[0]?.cancelled)
    expect(await standIn.requests()).toHaveLength(1)
  })

  test("a killed helper is replaced, and none outlives kill -9", async () => {
    await using doomed = await startHost(version, selfHosted())
    await standIn.reset()
    await standIn.set({ faults: [{ kind: "hang", times: 1 }] })
    const call = doomed.call("weather_current", newPlace()).catch((error) => error.message)
    await until("the request", async () => (await standIn.requests()).length)
    for (const pid of await helpersOf(doomed)) process.kill(pid, "SIGKILL")
    expect(await call).toStartWith("HELPER_FAILED")

    await doomed.call("weather_current", newPlace())
    const helpers = await helpersOf(doomed)
    expect(helpers).toHaveLength(1)
    await doomed.kill("SIGKILL")
    await until("the helper's end", () => !helpers.some(isRunning))
  })
})
