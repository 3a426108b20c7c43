//go:build unix

package protocol

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

const (
	pid  Operation[struct{}, int]  = "pid"
	obey Operation[string, string] = "obey"
)

// TestMain makes the test binary its own speech program.
func TestMain(m *testing.M) {
	if os.Getenv("SERVE_AS_WORKER") == "" {
		os.Setenv("SERVE_AS_WORKER", "1")
		os.Exit(m.Run())
	}
	Serve(os.Stdin, os.Stdout, obey.Handle(carryOut),
		pid.Handle(func(context.Context, struct{}, func(tool.Progress)) (int, error) { return os.Getpid(), nil }))
}

func carryOut(ctx context.Context, order string, report func(tool.Progress)) (string, error) {
	report(tool.Progress{Message: "begun", Done: 1, Total: 2})
	switch order {
	case "wait":
		<-ctx.Done()
		return "", ctx.Err()
	case "hang":
		time.Sleep(time.Hour)
	case "crash":
		fmt.Fprintln(os.Stderr, "out of memory")
		os.Exit(3)
	case "panic":
		panic("a secret")
	case "panic in a goroutine":
		go panicWith("a secret")
		select {}
	case "refuse":
		return "", fault.At("text", fault.Invalid("is empty").Next("write some"))
	case "fail":
		return "", errors.New("bad tensor")
	case "key":
		return os.Getenv("OPEN_METEO_API_KEY"), nil
	}
	return order, nil
}

func panicWith(text string) { panic(text) }

func newClient(t *testing.T, idle time.Duration) (client *Client, currentPID func() int) {
	client = NewClient(os.Args[0], idle)
	return client, func() int {
		t.Helper()
		id, err := pid.Call(t.Context(), client, struct{}{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return id
	}
}

func awaitEnd(t *testing.T, id int) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); syscall.Kill(id, 0) == nil; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the program is still running")
		}
	}
}

// abandon gives an order and cancels it once it has begun.
func abandon(t *testing.T, client *Client, order string) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := obey.Call(ctx, client, order, func(tool.Progress) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("%s: %v", order, err)
	}
}

func TestOverlappingCallsShareOneProgram(t *testing.T) {
	client, currentPID := newClient(t, time.Hour)
	first := currentPID()
	var calls sync.WaitGroup
	for i := range 20 {
		calls.Go(func() {
			text := strings.Repeat(fmt.Sprintf("%d é\n", i), 20_000)
			var progress []tool.Progress
			got, err := obey.Call(t.Context(), client, text, func(p tool.Progress) { progress = append(progress, p) })
			if err != nil || got != text || !slices.Equal(progress, []tool.Progress{{Message: "begun", Done: 1, Total: 2}}) {
				t.Errorf("call %d: %d bytes, progress %v, %v", i, len(got), progress, err)
			}
		})
	}
	calls.Wait()
	if currentPID() != first {
		t.Error("the program was started again")
	}
}

func TestErrors(t *testing.T) {
	client, _ := newClient(t, time.Hour)
	for _, c := range [][2]string{
		{"refuse", "INPUT_INVALID: text: is empty. Next step: write some."},
		{"fail", "SPEECH_FAILED: bad tensor."},
		{"crash", "SPEECH_FAILED: the speech program stopped (exit status 3): out of memory."},
		{"fail", "SPEECH_FAILED: bad tensor."}, // from a new program
	} {
		if _, err := obey.Call(t.Context(), client, c[0], nil); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%s: %v", c[0], err)
		}
	}
	if _, err := Probe.Call(t.Context(), client, Source{}, nil); !fault.Is(err, Failed) {
		t.Errorf("an unknown operation: %v", err)
	}
	absent := NewClient(filepath.Join(t.TempDir(), "absent"), time.Hour)
	if _, err := obey.Call(t.Context(), absent, "", nil); !fault.Is(err, BinaryMissing) {
		t.Errorf("no program: %v", err)
	}
}

func TestAPanicFailsOneCallAndKeepsTheProgram(t *testing.T) {
	client, currentPID := newClient(t, time.Hour)
	first := currentPID()
	_, err := obey.Call(t.Context(), client, "panic", nil)
	if crash := fault.From(err).Crash; !strings.Contains(crash, "at protocol.carryOut (protocol_test.go:") {
		t.Errorf("got %v with the report %q", err, crash)
	}
	if currentPID() != first {
		t.Error("the program was started again")
	}
}

func TestACrashReportHasFramesAndNoInput(t *testing.T) {
	client, _ := newClient(t, time.Hour)
	_, err := obey.Call(t.Context(), client, "panic in a goroutine", nil)
	if !strings.Contains(err.Error(), "(exit status 2): panic: a secret.") {
		t.Error(err)
	}
	crash := fault.From(err).Crash
	if !strings.HasPrefix(crash, "the speech program stopped (exit status 2)\nat protocol.panicWith (protocol_test.go:") ||
		strings.Contains(crash, "secret") || strings.Contains(crash, "0x") {
		t.Errorf("the report is %q", crash)
	}
}

func TestErrorOutputIsKeptFromOtherCalls(t *testing.T) {
	client, _ := newClient(t, time.Hour)
	var crashErr error
	_, waitErr := obey.Call(t.Context(), client, "wait", func(tool.Progress) {
		_, crashErr = obey.Call(t.Context(), client, "crash", nil)
	})
	for _, err := range []error{crashErr, waitErr} {
		if !strings.Contains(err.Error(), "stopped (exit status 3). Next") {
			t.Error(err)
		}
	}
}

func TestCancelKillsAProgramThatDoesNotStop(t *testing.T) {
	client, currentPID := newClient(t, time.Hour)
	first := currentPID()
	abandon(t, client, "hang")
	awaitEnd(t, first)
	if currentPID() == first {
		t.Error("no new program was started")
	}
}

func TestCancelSparesOtherCalls(t *testing.T) {
	client, currentPID := newClient(t, time.Hour)
	first := currentPID()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := obey.Call(ctx, client, "wait", func(tool.Progress) {
		abandon(t, client, "hang")
		if currentPID() != first {
			t.Error("the program was killed under another call")
		}
		cancel()
	})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestIdleProgramEnds(t *testing.T) {
	_, currentPID := newClient(t, 10*time.Millisecond)
	first := currentPID()
	awaitEnd(t, first)
	if currentPID() == first {
		t.Error("no new program was started")
	}
}

func TestProgramEndsWithItsInputEvenWhenStuck(t *testing.T) {
	client, _ := newClient(t, time.Hour)
	_, err := obey.Call(t.Context(), client, "hang", func(tool.Progress) { client.current.closeInput() })
	if !fault.Is(err, Failed) || !strings.Contains(err.Error(), "exit status 0") {
		t.Error(err)
	}
}

func TestProgramNeverGetsTheWeatherKey(t *testing.T) {
	t.Setenv("OPEN_METEO_API_KEY", "secret")
	client, _ := newClient(t, time.Hour)
	if got, err := obey.Call(t.Context(), client, "key", nil); got != "" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
