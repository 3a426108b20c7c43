package recur

import (
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// A Dialect is a notation for schedules, as one scheduler reads it.
type Dialect string

// The dialects that [Parse] reads.
const (
	RRULE       Dialect = "rrule"
	Cron        Dialect = "cron" // Vixie cron, and Debian's cron and cronie after it
	GitHub      Dialect = "github"
	Kubernetes  Dialect = "kubernetes"
	Robfig      Dialect = "robfig" // the Go library inside Kubernetes, which may also take seconds
	Jenkins     Dialect = "jenkins"
	Spring      Dialect = "spring"
	Quartz      Dialect = "quartz"
	EventBridge Dialect = "eventbridge"
	Systemd     Dialect = "systemd"
)

// dialectNames pairs the start of a folded name with its dialect.
var dialectNames = map[string]Dialect{
	"rrule": RRULE, "rfc5545": RRULE, "ical": RRULE,
	"cron": Cron, "vixie": Cron, "linux": Cron, "unix": Cron, "posix": Cron, "debian": Cron, "standard": Cron,
	"github": GitHub, "kubernetes": Kubernetes, "k8s": Kubernetes, "robfig": Robfig, "jenkins": Jenkins,
	"spring": Spring, "quartz": Quartz, "systemd": Systemd, "oncalendar": Systemd,
	"eventbridge": EventBridge, "aws": EventBridge, "amazon": EventBridge, "cloudwatch": EventBridge,
	"auto": "",
}

// ParseDialect reads a dialect's name, or another name for it such as "k8s" or
// "GitHub Actions". An empty name gives the zero Dialect, which leaves it to the syntax.
func ParseDialect(name string) (Dialect, error) {
	if name == "" {
		return "", nil
	}
	folded := fold.Name(name)
	for prefix, dialect := range dialectNames {
		if strings.HasPrefix(folded, prefix) {
			return dialect, nil
		}
	}
	return "", fault.Invalid("%s is not a known scheduler", fault.Quote(name)).
		Next("leave it out, or use cron, github, kubernetes, robfig, jenkins, spring, quartz, eventbridge, systemd or rrule")
}

// A gapPolicy says what becomes of a time that a clock change skips.
type gapPolicy int

const (
	skipGap gapPolicy = iota
	runAsGapEnds
	shiftByGap
)

// An overlapPolicy says in which pass of a repeated hour a time occurs.
type overlapPolicy int

const (
	firstPass overlapPolicy = iota
	secondPass
	bothPasses
)

// A dayPolicy says how the day of the month and the day of the week combine.
type dayPolicy int

const (
	bothDays dayPolicy = iota
	// eitherUnlessStarFirst looks only at a field's first character, so */2 counts as a star.
	eitherUnlessStarFirst
	// eitherUnlessStar counts * and */1 as stars, but not */2.
	eitherUnlessStar
	// oneDayField wants a question mark in just one of the two.
	oneDayField
)

// A scheduler holds what sets one dialect of cron apart from the others.
type scheduler struct {
	title                string
	minFields, maxFields int
	layout               string // for messages
	weekdays             cronField
	dayFields            dayPolicy
	gap                  gapPolicy
	overlap              overlapPolicy
	// letters allows L, W and #. wraps allows a range such as 22-2.
	letters, wraps bool
	inUTC          bool
}

const (
	fiveFields = "five fields: minute, hour, day of the month, month and day of the week"
	sixFields  = "six fields: second, minute, hour, day of the month, month and day of the week"
)

var schedulers = map[Dialect]*scheduler{
	// Plain cron is also the reading of last resort, so it takes the common extensions.
	Cron: {
		title: "Linux cron", minFields: 5, maxFields: 5, layout: fiveFields, weekdays: sunday0or7,
		dayFields: eitherUnlessStarFirst, gap: runAsGapEnds, letters: true, wraps: true,
	},
	GitHub: {
		title: "GitHub Actions", minFields: 5, maxFields: 5, layout: fiveFields, weekdays: sunday0or7,
		dayFields: eitherUnlessStarFirst, gap: runAsGapEnds, wraps: true, inUTC: true,
	},
	Kubernetes: {
		title: "Kubernetes", minFields: 5, maxFields: 5, layout: fiveFields, weekdays: sunday0,
		dayFields: eitherUnlessStar, overlap: bothPasses,
	},
	Robfig: {
		title: "robfig/cron", minFields: 5, maxFields: 6, layout: sixFields + ", or the last five", weekdays: sunday0,
		dayFields: eitherUnlessStar, overlap: bothPasses,
	},
	Jenkins: {
		title: "Jenkins", minFields: 5, maxFields: 5, layout: fiveFields, weekdays: sunday0or7,
		dayFields: bothDays, overlap: bothPasses,
	},
	Spring: {
		title: "Spring", minFields: 6, maxFields: 6, layout: sixFields, weekdays: mondayFirst,
		dayFields: bothDays, overlap: bothPasses, letters: true,
	},
	Quartz: {
		title: "Quartz", minFields: 6, maxFields: 7, layout: sixFields + ", and then perhaps a year", weekdays: sunday1,
		dayFields: oneDayField, overlap: secondPass, letters: true, wraps: true,
	},
	EventBridge: {
		title: "EventBridge", minFields: 6, maxFields: 6, weekdays: sunday1,
		layout:    "six fields: minute, hour, day of the month, month, day of the week and year",
		dayFields: oneDayField, letters: true, wraps: true, inUTC: true,
	},
}
