// The calls that several benchmarks time.

import { Runtime } from "../../plugin/runtime/runtime.ts"

export const ordinary = {
  time_convert: { datetime: "2027-03-10T15:00", from_timezone: "Europe/Berlin", to_timezone: "America/Chicago" },
  time_parse: { text: "next Monday 9:30", timezone: "Europe/Berlin" },
  time_recurrence: { rule: "30 9 * * 1-5", start: "2027-03-10T00:00", timezone: "Europe/Berlin" },
  time_business_hours: {
    mode: "add",
    from: "2026-12-24T16:00",
    duration: "8h",
    timezone: "Europe/London",
    country: "GB",
    region: "ENG",
  },
  time_meeting: {
    participants: [
      { timezone: "Europe/Berlin", country: "DE" },
      { timezone: "America/Chicago", country: "US" },
    ],
    from: "2027-03-08",
    to: "2027-03-12",
  },
}

/** Sets timers through the plugin's runtime, half of them due, and returns the milliseconds that each write took. */
export async function fillTimers(stateRoot: string, directory: string, count: number): Promise<number[]> {
  const runtime = new Runtime({ directory, options: { stateRoot } })
  await runtime.call("timer_list")
  const times = []
  for (let index = 0; index < count; index++) {
    const input = {
      name: `timer ${index}`,
      in: index % 2 ? `${index}h` : "0s",
      description: "Check the build",
      tags: ["ci"],
    }
    const start = performance.now()
    await runtime.call("timer_set", input, { approve: async () => {} })
    times.push(performance.now() - start)
  }
  runtime.close()
  return times
}

/** Five people over 31 days, with as many events as fit in one command-line argument. */
export const busyTeam = {
  participants: ["Berlin", "London", "Madrid", "Lisbon", "Boston"].map((timezone, person) => ({
    timezone,
    busy: Array.from({ length: 200 }, (_, index) => {
      const start = Date.UTC(2027, 2, 1 + (index % 31), 6, 15 * ((index * 7 + person * 3) % 50))
      const at = (time: number) => new Date(time).toISOString().replace(".000Z", "+00:00")
      return { summary: `Meeting ${index}`, start: at(start), end: at(start + 15 * 60_000), weekday: "Monday" }
    }),
  })),
  from: "2027-03-01",
  to: "2027-03-31",
  duration: "15m",
}
