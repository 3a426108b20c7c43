package meteo

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A slowServer sends its body a byte at a time, with a pause before each.
type slowServer struct {
	status int
	body   string
	pause  time.Duration
}

func (s slowServer) RoundTrip(request *http.Request) (*http.Response, error) {
	reader, writer := io.Pipe()
	go func() {
		defer writer.Close()
		for _, b := range []byte(s.body) {
			select {
			case <-time.After(s.pause):
				_, _ = writer.Write([]byte{b})
			case <-request.Context().Done():
				writer.CloseWithError(context.Cause(request.Context()))
				return
			}
		}
	}()
	return &http.Response{StatusCode: s.status, Body: reader}, nil
}

func TestOnlySilenceEndsAnAttempt(t *testing.T) {
	const body = `{"results":[]}`
	for pause, wantErr := range map[time.Duration]string{time.Second: "", 10 * time.Second: "did not answer in time"} {
		synctest.Test(t, func(t *testing.T) {
			client := NewClient(slowServer{http.StatusOK, body, pause}, Timeouts{Total: 20 * time.Second, Idle: 9 * time.Second, Backoff: time.Second})
			_, err := fetch(t.Context(), client, Request{API: Geocoding}, time.Now(), parsePlaces)
			if (err == nil) != (wantErr == "") || err != nil && !strings.Contains(err.Error(), wantErr) {
				t.Errorf("a byte every %v: got %v, want %q", pause, err, wantErr)
			}
		})
	}
}

func TestOnlyAKeyHasAPlan(t *testing.T) {
	const body = `{"error":true,"reason":"Forbidden by policy"}`
	for account, want := range map[Account]fault.Code{
		Customer("key"): PlanTooLow, {}: BackendFailed, SelfHosted(&url.URL{Host: "weather.example"}): BackendFailed,
	} {
		if got := (Request{Account: account, API: Archive}).refused(http.StatusForbidden, []byte(body), time.Now()); !fault.Is(got.err, want) {
			t.Errorf("a 403 from %s gave %v, want %s", account.Host(Archive), got.err, want)
		}
	}
}
