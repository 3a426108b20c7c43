// Writes a calendar in the shape of Google's export: ten years of meetings, one in twenty of them a series.

const HOUR = 3_600_000
const DAY = 24 * HOUR
const zones = ["Europe/Berlin", "America/New_York", "Asia/Kolkata"]
const clock = (time: number): string => new Date(time).toISOString().replace(/[-:]|\.000Z/g, "")
const fold = (line: string): string => line.replace(/.{74}(?=.)/g, "$&\r\n ")

function event(index: number, timing: string[]): string {
  const guest = (n: number) => `guest${(index + n) % 97}@example.com`
  const lines = [
    "BEGIN:VEVENT",
    ...timing,
    "DTSTAMP:20270101T000000Z",
    `UID:${index}@example.com`,
    ...[1, 2, 3].map((n) => `ATTENDEE;ROLE=REQ-PARTICIPANT;PARTSTAT=ACCEPTED;CN=${guest(n)}:mailto:${guest(n)}`),
    `DESCRIPTION:${"Agenda\\, notes and how to join.\\n".repeat(6)}`,
    "SEQUENCE:0",
    "STATUS:CONFIRMED",
    `SUMMARY:Meeting ${index}`,
    "TRANSP:OPAQUE",
    "END:VEVENT",
  ]
  return `${lines.map(fold).join("\r\n")}\r\n`
}

function meeting(index: number): string {
  const start = Date.UTC(2017, 5, 1) + ((index * 7919) % 3650) * DAY + (8 + (index % 9)) * HOUR
  if (index % 20) return event(index, [`DTSTART:${clock(start)}Z`, `DTEND:${clock(start + HOUR)}Z`])
  const at = (name: string, time: number) => `${name};TZID=${zones[index % 3]}:${clock(time)}`
  const hour = (time: number) => [at("DTSTART", time), at("DTEND", time + HOUR)]
  const until = index % 400 ? `;UNTIL=${clock(start + 400 * DAY)}Z` : ""
  return (
    event(index, [...hour(start), `RRULE:FREQ=WEEKLY${until}`, at("EXDATE", start + 14 * DAY)]) +
    event(index, [...hour(start + 22 * DAY), at("RECURRENCE-ID", start + 21 * DAY)])
  )
}

export function calendarOfSize(bytes: number): string {
  let text = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\n"
  for (let index = 0; text.length < bytes; index++) text += meeting(index)
  return `${text}END:VCALENDAR\r\n`
}
