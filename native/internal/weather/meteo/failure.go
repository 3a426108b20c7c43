package meteo

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// The codes that a request can end in.
const (
	KeyRejected   fault.Code = "WEATHER_KEY_REJECTED"
	PlanTooLow    fault.Code = "WEATHER_PLAN"
	RateLimited   fault.Code = "RATE_LIMITED"
	BackendFailed fault.Code = "BACKEND_FAILED"
)

// Unavailable reports whether err is one that waiting may cure.
func Unavailable(err error) bool { return fault.Is(err, BackendFailed) || fault.Is(err, RateLimited) }

// A failure is one attempt's error, and whether another attempt might do better.
type failure struct {
	err   error
	retry retry
}

type retry int

const (
	never retry = iota
	aFewTimes
	untilDeadline
)

func (r Request) backendFailed(retry retry, problem string) failure {
	err := fault.New(BackendFailed, "%s %s", r.Account.Host(r.API), problem).Next("try again in a few minutes")
	return failure{err, retry}
}

func (r Request) malformed() failure {
	return r.backendFailed(aFewTimes, "sent a reply that is not Open-Meteo's data")
}

func (r Request) unreachable(err error) failure {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, errIdle):
		return r.backendFailed(aFewTimes, "did not answer in time")
	case errors.Is(err, errTooLarge), untrusted:
		return r.backendFailed(never, "was not accepted: "+err.Error())
	}
	return r.backendFailed(aFewTimes, "could not be reached: "+r.Account.redact(err.Error()))
}

// refused reads an error reply. The status alone is not enough: a bad key is a
// 400 like any bad parameter, and four different limits are each a 429.
func (r Request) refused(status int, body []byte, now time.Time) failure {
	var reply struct{ Reason string }
	_ = json.Unmarshal(body, &reply) // a gateway's HTML has no reason
	reason := strings.ToLower(reply.Reason)

	switch {
	case status == http.StatusTooManyRequests:
		return rateLimited(reason, now)
	case status == http.StatusForbidden && reason != "" && r.Account.key != "":
		return failure{err: fault.New(PlanTooLow, "the key's Open-Meteo plan does not include %s", r.API.path).
			Next("upgrade the plan, or sign out to use the free tier, which is for non-commercial use")}
	case status < http.StatusInternalServerError && strings.Contains(reason, "api key"):
		return failure{err: fault.New(KeyRejected, "Open-Meteo rejected the API key. Sign in required").
			Next("replace the key (opencode auth login open-meteo, or OPEN_METEO_API_KEY), or remove it to use the free tier")}
	}
	problem := fmt.Sprintf("answered HTTP %d", status)
	switch {
	case reason != "":
		problem += fmt.Sprintf(": %.200q", r.Account.redact(reply.Reason))
	case status < http.StatusBadRequest:
		problem = "redirected elsewhere, which is not followed"
	}
	if status >= http.StatusInternalServerError {
		return r.backendFailed(aFewTimes, problem)
	}
	return r.backendFailed(never, problem)
}

func rateLimited(reason string, now time.Time) failure {
	limit, period := "a minute", time.Minute
	switch {
	case strings.Contains(reason, "concurrent"):
		// The limit is per address, so other processes count, and soon finish.
		return failure{fault.New(RateLimited, "Open-Meteo has too many requests in flight from this address").
			Next("try again in a few seconds"), untilDeadline}
	case strings.Contains(reason, "hourly"):
		limit, period = "an hour", time.Hour
	case strings.Contains(reason, "daily"):
		limit, period = "a day", 24*time.Hour
	}
	until := datetime.FormatUTC(now.Truncate(period).Add(period))
	return failure{err: fault.New(RateLimited, "Open-Meteo's limit on calls %s from this address is used up until %s", limit, until).
		Next("wait until then, or sign in with an API key")}
}
