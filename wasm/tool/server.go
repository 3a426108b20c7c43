package tool

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/options"
	"github.com/opencode-utilities/opencode-utilities/wasm/wire"
)

// A Request is a call as it crosses from a host.
type Request = wire.Request

// A Response is the answer to a [Request].
type Response = wire.Response

// A Failure is an error in a [Response].
type Failure = wire.Failure

// A Permission is one thing that a call must be allowed to do.
type Permission = wire.Permission

// A Server answers requests for a set of tools. It is safe for concurrent use.
type Server struct {
	tools map[string]*Tool
	// Options travel with every request but seldom change.
	lastOptions atomic.Pointer[parsedOptions]
}

type parsedOptions struct {
	source string
	parsed *options.Options
}

// NewServer returns a server for tools.
func NewServer(tools ...*Tool) *Server {
	server := &Server{tools: make(map[string]*Tool, len(tools))}
	for _, t := range tools {
		server.tools[t.Name] = t
	}
	return server
}

// Serve answers one request. onProgress may be nil.
func (s *Server) Serve(ctx context.Context, request Request, onProgress func(Progress)) Response {
	output, err := s.run(ctx, request, onProgress)
	if err == nil {
		return Response{Output: output}
	}
	if needs, ok := errors.AsType[ungranted](err); ok {
		return Response{Needs: needs}
	}
	return Failed(err)
}

// Failed is the response that reports err.
func Failed(err error) Response {
	coded := fault.From(err)
	return Response{Error: &Failure{Code: coded.Code, Message: coded.Error(), Crash: coded.Crash}}
}

func (s *Server) run(ctx context.Context, request Request, onProgress func(Progress)) (_ any, err error) {
	defer fault.Recover(&err) // reading the options comes before Tool.Run's own guard
	found, ok := s.tools[request.Tool]
	if !ok {
		nearest, _ := fault.Nearest(request.Tool, slices.Sorted(maps.Keys(s.tools)))
		return nil, fault.Invalid("there is no tool %s", fault.Quote(request.Tool)).Next("try %s", cmp.Or(nearest, "a server that has tools"))
	}
	settings, err := s.options(request.Options)
	if err != nil {
		return nil, err
	}
	var now time.Time
	if request.Now != 0 {
		now = time.UnixMilli(request.Now).UTC()
	}
	return found.Run(ctx, &Call{
		Now:        now,
		Options:    settings,
		SystemZone: request.SystemZone,
		Directory:  request.Directory,
		Session:    request.Session,
		Agent:      request.Agent,
		Approve:    approveFrom(request.Granted),
		OnProgress: onProgress,
	}, request.Input)
}

func (s *Server) options(source []byte) (*options.Options, error) {
	if last := s.lastOptions.Load(); last != nil && last.source == string(source) {
		return last.parsed, nil
	}
	parsed, err := options.Parse(source)
	if err != nil {
		return nil, err
	}
	s.lastOptions.Store(&parsedOptions{string(source), parsed})
	return parsed, nil
}
