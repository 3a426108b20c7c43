package weather

import (
	"fmt"
	"slices"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/place"
	"github.com/opencode-utilities/opencode-utilities/tests/openmeteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func TestLocationsResolveOnOldAndNewGeocoders(t *testing.T) {
	cases := [][3]string{ // location, country, place
		{"Portland, OR", "", "Portland Oregon"},
		{"portland,me", "", "Portland Maine"},
		{"Portland ME", "", "Portland Maine"},
		{"Portland，Maine", "", "Portland Maine"},
		{"Seattle, Washington, United States", "", "Seattle Washington"},
		{"Seattle, King County, WA, USA", "", "Seattle Washington"},
		{"Austin, TX 78701", "", "Austin Texas"},
		{"Austin TX 78701", "", "Austin Texas"},
		{"Washington, D.C.", "", "Washington District of Columbia"},
		{"São Paulo", "", "São Paulo São Paulo"},
		{"Sa\u0303o  Paulo", "", "São Paulo São Paulo"},
		{"sao paulo, brasil", "", "São Paulo São Paulo"},
		{"Paris", "", "Paris Île-de-France"},
		{"Paris", "us", "Paris Texas"},
		{"Paris", " United States ", "Paris Texas"},
		{"Paris, Tennessee", "USA", "Paris Tennessee"},
		{"Paris France", "", "Paris Île-de-France"},
		{"Paris,", "", "Paris Île-de-France"},
		{"London, UK", "", "London England"},
		{"London, CA", "", "London Ontario"},
		{"London, California", "", "London California"},
		{"Richmond, CA", "", "Richmond California"},
		{"Richmond British Columbia", "", "Richmond British Columbia"},
		{"Toronto, CA", "", "Toronto Ontario"},
		{"Berlin, DE", "", "Berlin Land Berlin"},
		{"Perth, WA", "", "Perth Western Australia"},
		{"Tbilisi, Georgia", "", "Tbilisi Tbilisi"},
		{"Atlanta, Georgia", "", "Atlanta Georgia"},
		{"Soho, London", "", "Soho England"},
		{"Wien Austria", "", "Vienna Vienna"},
		{"München", "", "Munich Bavaria"},
		{"北京", "", "Beijing Beijing"},
		{"東京", "", "Tokyo Tokyo"},
		{"Wien", "", "Vienna Vienna"},
		{"Roma", "", "Rome Lazio"},
		{"Warszawa", "", "Warsaw Masovia"},
		{"warszawa, Polska", "", "Warsaw Masovia"},
		{"Warszawa, Ohio", "", "Warszawa Ohio"},
		{"Warszawa", "US", "Warszawa Ohio"},
		{"Москва", "", "Moscow Moscow"},
		{"Суздаль", "", "Suzdal Vladimir Oblast"},
		{"Tromso", "", "Tromsø Troms"},
		{"Tromso Norway", "", "Tromsø Troms"},
		{"Lodz", "", "Łódź Łódź Voivodeship"},
		{"Muenchen", "", "Munich Bavaria"},
		{"Aix en Provence", "", "Aix-en-Provence Provence-Alpes-Côte d'Azur"},
		{"Saint Tropez", "", "Saint-Tropez Provence-Alpes-Côte d'Azur"},
		{"10001", "", "New York New York"},
		{"10115 Berlin", "", "Berlin Land Berlin"},
		{"52.37, 4.89", "", "52.37, 4.89 <nil>"},
	}
	for _, old := range []bool{false, true} {
		w := newWorld(t, winterNoon)
		w.set(openmeteo.Switches{OldGeocoder: old})
		for _, c := range cases {
			got := w.call("current", in(c[0], fmt.Sprintf(`"country":%q`, c[1])))
			if name := fmt.Sprint(got.at("location.name"), " ", got.at("location.admin1")); name != c[2] {
				t.Errorf("%q in %q (old geocoder: %v) is %s, want %s", c[0], c[1], old, name, c[2])
			}
		}
	}
}

func TestTheGeocoderFindsWhatOurFilterCannot(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.call("current", in("São Paulo, SP")).want("location.country_code", "BR")
	w.call("current", in("San Isidro, Andalusia")).want("location.country_code", "ES")
	w.call("current", in("San Isidro, España")).want("location.country_code", "ES")
}

func TestAlternatives(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.call("daily", in("Springfield")).want("location.admin1", "Missouri",
		"alternatives.0.admin1", "Massachusetts", "alternatives.2.admin1", "Oregon", "alternatives.3", "absent")
	w.call("daily", in("Springfield, IL")).want("alternatives", "absent")
	w.call("daily", paris).want("alternatives", "absent")
	w.call("geocode", `{"query":"Springfield","count":2}`).want("locations.1.admin1", "Massachusetts", "locations.2", "absent")
}

func TestKeysThatTheGeocoderLeavesOut(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.call("geocode", `{"query":"Null Island"}`).
		want("locations.0.latitude", 0, "locations.0.population", nil, "locations.0.country", nil, "attribution", attribution)
	w.call("geocode", `{"query":"Hong Kong"}`).want("locations.0.country", "Hong Kong", "locations.0.admin1", nil)
}

func TestLocationsThatFail(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.refuses("current", `{}`, fault.InputInvalid, "location: ", "weather.location")
	w.refuses("current", in(" , "), fault.InputInvalid, "names no place")
	w.refuses("current", in("122.3, 47.6"), fault.InputInvalid, "latitude first")
	w.refuses("current", in("Paris", `"country":"Atlantis"`), fault.InputInvalid, "country: ")
	w.wantRequests("", 0)
	w.refuses("current", in("Xyzzy"), place.NotFound, `"Xyzzy"`)
	w.refuses("geocode", `{"query":"x"}`, place.NotFound)
	w.refuses("current", in("Paris", `"country":"jp"`), place.NotFound, "in Japan")
	w.refuses("current", in("Portland, Germany"), place.NotFound, "Portland, Oregon, United States")
	w.refuses("current", in("Paris, Texas, France"), place.NotFound)
	w.refuses("current", in("Port Maine"), place.NotFound)
	w.wantRequests(openmeteo.Forecast, 0)
}

func TestALocationStaysText(t *testing.T) {
	w := newWorld(t, winterNoon)
	const location = "Paris&count=1#%41"
	w.refuses("current", in(location), place.NotFound)
	if query := w.server.Requests()[0].Query; query.Get("name") != location || len(query["count"]) != 1 {
		t.Errorf("sent %v", query)
	}
}

func TestOptionsGiveTheDefaults(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.settings.Location, w.settings.Units = "Austin, TX", "imperial"
	w.call("current", `{}`).want("location.name", "Austin", "units.temperature", "°F")
	w.call("current", `{"location":10115,"units":"Metric"}`).want("location.name", "Berlin", "units.temperature", "°C")
}

func TestPermissionComesFirstAndNamesEveryHost(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.call("current", paris)
	w.server.ClearLog()
	var asked []tool.Permission
	w.approve = func(needs []tool.Permission) error {
		asked = needs
		return fault.New(tool.PermissionDenied, "no")
	}
	check := func(name, input, location string, hosts ...string) {
		t.Helper()
		w.refuses(name, input, tool.PermissionDenied)
		need := asked[0]
		if len(asked) != 1 || need.Action != "utilities_weather_"+name || need.Metadata["location"] != location ||
			!slices.Equal(need.Resources, hosts) || !slices.Equal(need.Save, hosts) || !slices.Contains(w.tool("weather_"+name).Asks, need.Action) {
			t.Errorf("%s asked for %+v, want %v", name, asked, hosts)
		}
	}
	const geocoding = "geocoding-api.open-meteo.com"
	for _, name := range []string{"current", "daily", "hourly", "demand_signal", "summary"} {
		check(name, paris, "Paris", geocoding, "api.open-meteo.com")
	}
	check("geocode", `{"query":"Paris"}`, "Paris", geocoding)
	check("history", in("Paris", `"from":"2026-01-01","to":"2026-01-01"`), "Paris", geocoding, "archive-api.open-meteo.com")
	check("air_quality", in("1, 2"), "1, 2", "air-quality-api.open-meteo.com")
	t.Setenv(KeyVariable, openmeteo.StandardKey)
	check("current", paris, "Paris", "customer-"+geocoding, "customer-api.open-meteo.com")
	w.settings.BaseURL = "https://user:secret@weather.example:8443/meteo/"
	check("current", paris, "Paris", "weather.example:8443")
	w.wantRequests("", 0)
}
