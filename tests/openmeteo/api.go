package openmeteo

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
)

const (
	domain         = ".open-meteo.com"
	customerPrefix = "customer-"
	freeInFlight   = 5
)

// The paths that the stand-in answers.
const (
	Search     = "/v1/search"
	Forecast   = "/v1/forecast"
	Archive    = "/v1/archive"
	AirQuality = "/v1/air-quality"
)

// subdomains says which of the real hosts answers each path.
var subdomains = map[string]string{
	Search: "geocoding-api", Forecast: "api", Archive: "archive-api", AirQuality: "air-quality-api",
}

// A reply is an answer that has yet to be written.
type reply struct {
	status   int
	body     string
	location string
	weight   float64
}

func jsonReply(status int, value any) reply {
	body, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return reply{status: status, body: string(body), weight: 1}
}

func refusal(status int, format string, args ...any) reply {
	return jsonReply(status, map[string]any{"error": true, "reason": fmt.Sprintf(format, args...)})
}

func (r reply) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	if r.location != "" {
		w.Header().Set("Location", r.location)
	}
	w.WriteHeader(r.status)
	_, _ = w.Write([]byte(r.body))
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	request := &Request{Host: r.Host, Path: r.URL.Path, Query: r.URL.Query()}
	request.Key = cmp.Or(r.Header.Get("X-Api-Key"), request.Query.Get("apikey"))
	s.mu.Lock()
	s.log = append(s.log, request)
	switches, fault := s.switches, s.takeFault(request.Path)
	s.mu.Unlock()
	if switches.Now.IsZero() {
		switches.Now = time.Now()
	}

	answer := fault.spoil(r, s.inTurn(r.Context(), request, switches))

	cancelled := r.Context().Err() != nil
	s.mu.Lock()
	request.Cancelled = cancelled
	if !cancelled {
		request.Status, request.Weight = answer.status, answer.weight
	}
	s.mu.Unlock()
	if cancelled || answer.status == 0 {
		panic(http.ErrAbortHandler)
	}
	answer.write(w)
}

// inTurn answers a request after the wait that its tier imposes.
func (s *Server) inTurn(ctx context.Context, request *Request, switches Switches) reply {
	if !strings.HasPrefix(request.Host, customerPrefix) {
		defer s.countInFlight(-1)
		if s.countInFlight(+1) > freeInFlight {
			return refusals[TooManyInFlight]
		}
		select {
		case s.turn <- struct{}{}:
			defer func() { <-s.turn }()
		case <-ctx.Done():
		}
	}
	select {
	case <-time.After(time.Duration(switches.DelayMS) * time.Millisecond):
	case <-ctx.Done():
	}
	return answer(request, switches)
}

func (s *Server) countInFlight(change int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inFlight += change
	return s.inFlight
}

func answer(request *Request, switches Switches) reply {
	subdomain, known := subdomains[request.Path]
	host, customer := strings.CutPrefix(request.Host, customerPrefix)
	realHost := strings.HasSuffix(host, domain)
	switch {
	case !known, realHost && host != subdomain+domain:
		return refusal(http.StatusNotFound, "Not Found")
	case request.Path == Search: // the geocoder's source has no key check
		return search(request.Query, switches)
	case realHost && !customer && request.Key != "":
		target := "https://" + customerPrefix + host + request.Path + "?" + request.Query.Encode()
		return reply{status: http.StatusSeeOther, location: target}
	case customer && request.Key == "":
		return refusal(http.StatusUnauthorized, "API key required. Please add &apikey= to the URL.")
	case customer && request.Key != StandardKey && request.Key != ProfessionalKey:
		return refusals[BadKey]
	case customer && request.Path == Archive && request.Key != ProfessionalKey:
		return refusals[LowPlan]
	}
	parsed, err := parseQuery(request.Path, request.Query, switches.Now)
	if err != nil {
		return refusal(http.StatusBadRequest, "%v", err)
	}
	return parsed.report(switches)
}
