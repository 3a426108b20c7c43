package tool

import (
	"slices"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// The codes that asking for a permission can end in.
const (
	PermissionDenied fault.Code = "PERMISSION_DENIED"
	SourceChanged    fault.Code = "SOURCE_CHANGED"
)

// The actions on files, which OpenCode's own rules govern. Their resource is
// an absolute path with every link resolved.
const (
	ReadFile = "read"
	EditFile = "edit"
)

// Our own actions, which ask by default in OpenCode.
const (
	SetTimer    = "utilities_timer_set"
	DeleteTimer = "utilities_timer_delete"
	WakeSession = "utilities_timer_wake"

	Synthesize      = "utilities_speech_synthesize"
	Say             = "utilities_speech_say"
	Listen          = "utilities_speech_listen"
	Download        = "utilities_speech_download"
	ToggleVoiceLoop = "utilities_speech_toggle"

	WeatherAirQuality   = "utilities_weather_air_quality"
	WeatherCurrent      = "utilities_weather_current"
	WeatherDaily        = "utilities_weather_daily"
	WeatherDemandSignal = "utilities_weather_demand_signal"
	WeatherGeocode      = "utilities_weather_geocode"
	WeatherHistory      = "utilities_weather_history"
	WeatherHourly       = "utilities_weather_hourly"
	WeatherSummary      = "utilities_weather_summary"
)

// IsRoutine reports whether action is one that a user who runs the tools outside
// OpenCode has agreed to by doing so. That leaves files, the microphone,
// downloads and unknown actions for a policy to decide or refuse.
func IsRoutine(action string) bool {
	switch action {
	case SetTimer, DeleteTimer, Synthesize, Say, WeatherAirQuality, WeatherCurrent, WeatherDaily,
		WeatherDemandSignal, WeatherGeocode, WeatherHistory, WeatherHourly, WeatherSummary:
		return true
	}
	return false
}

// UnknownAction is how a policy refuses an action that it has no rule for.
func UnknownAction(action string) error {
	return fault.New(PermissionDenied, "the action %s is not available here", fault.Quote(action)).
		Next("make this call from OpenCode")
}

// ungranted is the error that ends a call so that its host can ask for these permissions.
type ungranted []Permission

func (ungranted) Error() string { return "the call needs permission" }

// approveFrom returns an Approve function that allows only what has been granted.
func approveFrom(granted []Permission) func([]Permission) error {
	return func(needs []Permission) error {
		var missing ungranted
		for _, need := range needs {
			at := slices.IndexFunc(granted, func(grant Permission) bool {
				return grant.Action == need.Action && slices.Equal(grant.Resources, need.Resources)
			})
			switch {
			case at < 0:
				missing = append(missing, need)
			case granted[at].Stamp != need.Stamp:
				return fault.New(SourceChanged, "the file changed while permission was being asked").
					Next("check the file and call again")
			}
		}
		if missing != nil {
			return missing
		}
		return nil
	}
}
