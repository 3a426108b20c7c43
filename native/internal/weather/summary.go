package weather

import (
	"context"
	"fmt"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var summarySpec = tool.Spec{
	Name: "weather_summary",
	Description: "Headline and counts of risky, warm, wet, windy and sunny days ahead.\n" +
		"A risk day has rain_likely, wet_day, heavy_rain, windy_day or high_uv. weather_demand_signal has the rows.",
}

type summaryOutput struct {
	header
	Headline       string   `json:"headline"`
	From           string   `json:"from"`
	To             string   `json:"to"`
	TotalDays      int      `json:"total_days"`
	RiskDays       *int     `json:"risk_days"`
	RiskDates      []string `json:"risk_dates"`
	WarmDays       *int     `json:"warm_days"`
	HotDays        *int     `json:"hot_days"`
	WetDays        *int     `json:"wet_days"`
	WindyDays      *int     `json:"windy_days"`
	SunnyDays      *int     `json:"sunny_days"`
	IncompleteDays int      `json:"incomplete_days,omitempty" doc:"days with a null flag, which the counts may miss"`
	provenance
}

func summary(ctx context.Context, c *weatherCall, input signalInput) (summaryOutput, error) {
	signal, err := demandSignal(ctx, c, input)
	if err != nil {
		return summaryOutput{}, err
	}
	s := summaryOutput{
		header: signal.header, provenance: signal.provenance, RiskDates: []string{},
		From: signal.Days[0].Date, To: signal.Days[len(signal.Days)-1].Date, TotalDays: len(signal.Days),
	}
	for _, day := range signal.Days {
		f := day.Flags
		risks := []*bool{f.RainLikely, f.WetDay, f.HeavyRain, f.WindyDay, f.HighUV}
		risky := anyOf(risks)
		if risky != nil && *risky {
			s.RiskDates = append(s.RiskDates, day.Date)
		}
		tally(&s.RiskDays, risky)
		tally(&s.WarmDays, f.WarmDay)
		tally(&s.HotDays, f.HotDay)
		tally(&s.WetDays, f.WetDay)
		tally(&s.WindyDays, f.WindyDay)
		tally(&s.SunnyDays, f.SunnyDay)
		if slices.Contains(append(risks, f.WarmDay, f.ColdDay, f.SunnyDay), nil) {
			s.IncompleteDays++
		}
	}
	s.Headline = fmt.Sprintf("%s, %s, %s, %s over %s", countDays(s.RiskDays, "risk "), countDays(s.WarmDays, "warm "),
		countDays(s.WetDays, "wet "), countDays(s.WindyDays, "windy "), countDays(&s.TotalDays, ""))
	if s.IncompleteDays > 0 {
		s.Headline += "; readings are missing for " + countDays(&s.IncompleteDays, "")
	}
	return s, nil
}

// tally counts a raised flag. A count stays null until some day has a reading.
func tally(count **int, flag *bool) {
	if flag != nil && *count == nil {
		*count = new(0)
	}
	if flag != nil && *flag {
		**count++
	}
}

// anyOf reports whether any flag is true. It is nil if none is but one is unknown.
func anyOf(flags []*bool) *bool {
	raised := slices.ContainsFunc(flags, func(flag *bool) bool { return flag != nil && *flag })
	if !raised && slices.Contains(flags, nil) {
		return nil
	}
	return &raised
}

func countDays(count *int, kind string) string {
	switch {
	case count == nil:
		return "unknown " + kind + "days"
	case *count == 1:
		return "1 " + kind + "day"
	}
	return fmt.Sprintf("%d %sdays", *count, kind)
}
