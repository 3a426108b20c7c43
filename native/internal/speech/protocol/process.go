package protocol

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// backlog is how many replies may wait for a caller that is busy. Past that,
// progress is dropped rather than hold up other calls.
const backlog = 256

// A process is one run of the speech program.
type process struct {
	command *exec.Cmd
	input   io.WriteCloser

	mu      sync.Mutex
	waiting map[uint64]chan reply
	written chan struct{} // closed once the latest message is out
	// complaint is the start of its latest burst on standard error, which went on until complained.
	complaint  []byte
	complained time.Time
	ended      bool
}

func start(path string) (*process, error) {
	p := &process{command: exec.Command(path), waiting: map[uint64]chan reply{}}
	p.command.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "OPEN_METEO_API_KEY=")
	})
	p.command.Stderr = p
	p.command.WaitDelay = cancelGrace // a child of its own may hold standard error open
	input, inputErr := p.command.StdinPipe()
	output, outputErr := p.command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, p.command.Start()); err != nil {
		return nil, notStarted(path, err)
	}
	p.input = input
	go p.receive(output)
	return p, nil
}

func notStarted(path string, cause error) error {
	if _, err := os.Stat(path); err != nil {
		return fault.New(BinaryMissing, "the speech program is not installed").
			Next("install the tarball for this platform, or run ./build.sh speech in a checkout")
	}
	if errors.Is(cause, fs.ErrNotExist) { // what is missing is its loader
		return fault.New(Failed, "the speech program cannot run here: it needs glibc").Next("use a system that has glibc")
	}
	return fault.New(Failed, "the speech program did not start: %v", cause).Next("build or install it again")
}

// send makes a request. Its replies are closed if the program ends.
func (p *process) send(asked request) <-chan reply {
	replies := make(chan reply, backlog+1)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ended {
		close(replies)
		return replies
	}
	p.waiting[asked.ID] = replies
	p.write(asked)
	return replies
}

// cancel asks for an operation to stop.
func (p *process) cancel(id uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.write(request{ID: id})
}

// write queues a message behind the earlier ones, without waiting for a
// program that may have stopped reading. The caller holds the lock.
func (p *process) write(message request) {
	earlier, written := p.written, make(chan struct{})
	p.written = written
	go func() {
		defer close(written)
		if earlier != nil {
			<-earlier
		}
		_ = json.NewEncoder(p.input).Encode(message) // receive notices a program that has gone
	}()
}

func (p *process) forget(id uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.waiting, id)
}

func (p *process) receive(output io.Reader) {
	for replies := json.NewDecoder(output); ; {
		var next reply
		if err := replies.Decode(&next); err != nil {
			if !errors.Is(err, io.EOF) {
				p.kill()
			}
			break
		}
		p.mu.Lock()
		if to, ok := p.waiting[next.ID]; ok && (next.Progress == nil || len(to) < backlog) {
			to <- next
		}
		p.mu.Unlock()
	}
	_ = p.command.Wait() // failure reads the outcome
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ended = true
	for _, to := range p.waiting {
		close(to)
	}
}

// Write takes the program's standard error.
func (p *process) Write(data []byte) (int, error) {
	const longest = 400
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dropOldComplaint()
	p.complained = time.Now()
	p.complaint = append(p.complaint, data[:min(len(data), longest-len(p.complaint))]...)
	return len(data), nil
}

func (p *process) dropOldComplaint() {
	if time.Since(p.complained) > 5*time.Second {
		p.complaint = nil
	}
}

// failure describes the program's end to a call that it left unanswered.
func (p *process) failure() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dropOldComplaint()
	line, _, _ := bytes.Cut(bytes.TrimSpace(p.complaint), []byte("\n"))
	return fault.New(Failed, "the speech program stopped: %s", cmp.Or(string(line), p.command.ProcessState.String())).
		Next("call again, which starts it afresh; if memory is short, use a smaller model")
}

func (p *process) hasEnded() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.ended
}

func (p *process) dismiss() { _ = p.input.Close() }

func (p *process) kill() { _ = p.command.Process.Kill() }
