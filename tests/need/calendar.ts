// A calendar in Outlook's style, and what time_events must make of it through every interface.

const zone = '"(UTC-05:00) Eastern Time (US & Canada)"'

export const standUp = `BEGIN:VCALENDAR
BEGIN:VEVENT
UID:1
SUMMARY;LANGUAGE=en-us:Stand-up
DTSTART;TZID=${zone}:20270104T090000
DTEND;TZID=${zone}:20270104T091500
RRULE:FREQ=WEEKLY;BYDAY=MO,TH
END:VEVENT
BEGIN:VEVENT
UID:1
RECURRENCE-ID;TZID=${zone}:20270318T090000
DTSTART:20270319T100000Z
DTEND:20270319T101500Z
END:VEVENT
END:VCALENDAR
`.replaceAll("\n", "\r\n")

export const standUpWeek = {
  input: { path: "team.ics", from: "2027-03-15", timezone: "Europe/Berlin" },
  output: {
    complete: true,
    events: [
      { summary: "Stand-up", start: "2027-03-15T14:00:00+01:00", end: "2027-03-15T14:15:00+01:00", weekday: "Monday" },
      { summary: "Stand-up", start: "2027-03-19T11:00:00+01:00", end: "2027-03-19T11:15:00+01:00", weekday: "Friday" },
    ],
  },
}
