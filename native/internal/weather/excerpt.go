package weather

import (
	"reflect"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// A reading is a number that may be missing, and a series is one for each row.
// In a result, a field of either type is the Open-Meteo variable of its JSON
// name: [variablesOf] requests it and [excerpt.fill] fills it in.
type (
	reading = *float64
	series  = []*float64
)

// An excerpt is a run of rows from one table of a report.
type excerpt struct {
	report       *meteo.Report
	table        *meteo.Table
	first, count int
	zone         *time.Location
	units        units
}

// eachVariable visits a pointer to each reading and series in a struct.
func eachVariable(result reflect.Value, visit func(variable string, field any)) {
	for declared, value := range result.Fields() {
		switch {
		case declared.Anonymous:
			eachVariable(value, visit)
		case declared.Type == reflect.TypeFor[reading](), declared.Type == reflect.TypeFor[series]():
			visit(declared.Tag.Get("json"), value.Addr().Interface())
		}
	}
}

// variablesOf lists the variables of a result, and any more, as a query's value.
func variablesOf[Result any](more ...string) []string {
	var variables []string
	eachVariable(reflect.ValueOf(new(Result)).Elem(), func(variable string, _ any) { variables = append(variables, variable) })
	return []string{strings.Join(append(variables, more...), ",")}
}

// fill sets the variables of the struct that result points to.
func (e excerpt) fill(result any) {
	eachVariable(reflect.ValueOf(result).Elem(), func(variable string, field any) {
		switch field := field.(type) {
		case *reading:
			*field = e.series(variable, e.units)[0]
		case *series:
			*field = e.series(variable, e.units)
		}
	})
}

// series returns a variable's values. One that the reply lacks is all nulls.
func (e excerpt) series(variable string, in units) series {
	column, ok := e.table.Columns[variable]
	if !ok {
		return make(series, e.count)
	}
	return convert(column.Values[e.first:e.first+e.count], column.Unit, in.replacing(column.Unit, variable))
}

// times returns each row's time, with the offset really in force, and its weekday.
func (e excerpt) times() (times, weekdays []string) {
	for _, unix := range e.table.Times[e.first : e.first+e.count] {
		at := time.Unix(unix, 0).In(e.zone)
		times, weekdays = append(times, datetime.Format(at)), append(weekdays, at.Weekday().String())
	}
	return times, weekdays
}

// dates returns each daily row's date and its weekday.
func (e excerpt) dates() (dates, weekdays []string) {
	for row := range e.count {
		date := e.report.Date(e.first + row)
		dates, weekdays = append(dates, date.String()), append(weekdays, date.Weekday().String())
	}
	return dates, weekdays
}

// sun returns each day's sunrise and sunset. On a polar day or night there are
// none, though the service reports midnights.
func (e excerpt) sun() (sunrises, sunsets []*string) {
	format := func(unix reading) *string {
		if unix == nil {
			return nil
		}
		return new(datetime.Format(time.Unix(int64(*unix), 0).In(e.zone)))
	}
	rises, sets := e.series("sunrise", e.units), e.series("sunset", e.units)
	sunrises, sunsets = make([]*string, e.count), make([]*string, e.count)
	for row := range e.count {
		rise, set := rises[row], sets[row]
		if polar := rise != nil && set != nil && (*set == *rise || *set-*rise == day.Seconds()); !polar {
			sunrises[row], sunsets[row] = format(rise), format(set)
		}
	}
	return sunrises, sunsets
}

// conditions puts each row's weather code into words.
func (e excerpt) conditions() []*string {
	conditions := make([]*string, e.count)
	for row, code := range e.series("weather_code", e.units) {
		conditions[row] = condition(code)
	}
	return conditions
}
