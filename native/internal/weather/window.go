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
// name: [variablesOf] requests it and [window.fill] fills it in.
type (
	reading = *float64
	series  = []*float64
)

// A window is a range of consecutive rows from one table of a report.
type window struct {
	report       *meteo.Report
	table        *meteo.Table
	first, count int
	zone         *time.Location
	units        units
}

// eachColumn visits each field, with its JSON name, of the struct that table points to.
func eachColumn(table any, visit func(name string, column reflect.Value)) {
	value := reflect.ValueOf(table).Elem()
	for _, field := range reflect.VisibleFields(value.Type()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			visit(name, value.FieldByIndex(field.Index))
		}
	}
}

// variablesOf lists the variables of a result, and any more, as a query's value.
func variablesOf[Result any](more ...string) []string {
	var variables []string
	eachColumn(new(Result), func(name string, column reflect.Value) {
		switch column.Interface().(type) {
		case reading, series:
			variables = append(variables, name)
		}
	})
	return []string{strings.Join(append(variables, more...), ",")}
}

// fill sets the variables of the struct that result points to.
func (w window) fill(result any) {
	eachColumn(result, func(variable string, column reflect.Value) {
		switch field := column.Addr().Interface().(type) {
		case *reading:
			*field = w.series(variable, w.units)[0]
		case *series:
			*field = w.series(variable, w.units)
		}
	})
}

// series returns a variable's values. One that the reply lacks is all nulls.
func (w window) series(variable string, in units) series {
	column, ok := w.table.Columns[variable]
	if !ok {
		return make(series, w.count)
	}
	return convert(column.Values[w.first:w.first+w.count], column.Unit, in.unitFor(column.Unit, variable))
}

// times returns each row's time, with the offset really in force, and its weekday.
func (w window) times() (times, weekdays []string) {
	for _, unix := range w.table.Times[w.first : w.first+w.count] {
		at := time.Unix(unix, 0).In(w.zone)
		times, weekdays = append(times, datetime.Format(at)), append(weekdays, at.Weekday().String())
	}
	return times, weekdays
}

// dates returns each daily row's date and its weekday.
func (w window) dates() (dates, weekdays []string) {
	for row := range w.count {
		date := w.report.Date(w.first + row)
		dates, weekdays = append(dates, date.String()), append(weekdays, date.Weekday().String())
	}
	return dates, weekdays
}

// sun returns each day's sunrise and sunset. On a polar day or night there are
// none, though the service reports midnights.
func (w window) sun() (sunrises, sunsets []*string) {
	format := func(unix reading) *string {
		if unix == nil {
			return nil
		}
		return new(datetime.Format(time.Unix(int64(*unix), 0).In(w.zone)))
	}
	rises, sets := w.series("sunrise", w.units), w.series("sunset", w.units)
	sunrises, sunsets = make([]*string, w.count), make([]*string, w.count)
	for row := range w.count {
		rise, set := rises[row], sets[row]
		if polar := rise != nil && set != nil && (*set == *rise || *set-*rise == day.Seconds()); !polar {
			sunrises[row], sunsets[row] = format(rise), format(set)
		}
	}
	return sunrises, sunsets
}

// conditions puts each row's weather code into words.
func (w window) conditions() []*string {
	conditions := make([]*string, w.count)
	for row, code := range w.series("weather_code", w.units) {
		conditions[row] = condition(code)
	}
	return conditions
}
