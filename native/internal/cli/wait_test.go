package cli_test

import (
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/cli"
)

func TestTimerWait(t *testing.T) {
	home := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("XDG_DATA_HOME", home)
	t.Chdir(home)
	run := func(line string) string {
		var output strings.Builder
		cli.Run(t.Context(), strings.Fields(line), strings.NewReader(""), &output, &output)
		return output.String()
	}

	for _, test := range []struct {
		set, meanwhile, want string
		atLeast              time.Duration
	}{
		{set: "--in 0.3s", want: `"status":"overdue"`, atLeast: 300 * time.Millisecond},
		{set: "--deadline 2020-01-01", want: `"status":"overdue"`},
		{set: "--in 1h", meanwhile: "timer set tea --in 0s --replace", want: `"original_deadline":"in 0s"`},
		{set: "--in 1h", meanwhile: "timer delete tea", want: "TIMER_NOT_FOUND"},
		{set: "--in 0s --every 1s", want: `"every":"1 second"`, atLeast: 990 * time.Millisecond},
		{set: "--in 0s --every 1h --until 1m", want: "has repeated for the last time"},
		{set: "--stopwatch", want: "is never due"},
	} {
		run("timer delete tea")
		started := time.Now().Truncate(time.Millisecond)
		run("timer set tea " + test.set)
		waited := make(chan string)
		go func() { waited <- run("timer wait tea") }()
		if test.meanwhile != "" {
			time.Sleep(50 * time.Millisecond)
			run(test.meanwhile)
		}
		if got := <-waited; !strings.Contains(got, test.want) || time.Since(started) < test.atLeast {
			t.Errorf("after %v, waiting for %q gave %s", time.Since(started), test.set, got)
		}
	}
}
