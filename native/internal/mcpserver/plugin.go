package mcpserver

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// requestKey holds, in a call's _meta, the rest of a [tool.Request] as JSON text.
const requestKey = "opencode-utilities/request"

// ForPlugin serves tools to a caller that is trusted to send the options and
// the grants with each call. Every result is a [tool.Response]. The plugin has
// the schemas already, so none is built here.
func ForPlugin(tools []*tool.Tool) *mcp.Server {
	server, inner := newServer(""), tool.NewServer(tools...)
	handle := func(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		request := tool.Request{Tool: call.Params.Name, Input: call.Params.Arguments}
		rest, _ := call.Params.Meta[requestKey].(string)
		if err := json.Unmarshal([]byte(rest), &request); err != nil {
			return nil, err
		}
		return &mcp.CallToolResult{StructuredContent: inner.Serve(ctx, request, progressOf(ctx, call))}, nil
	}
	for _, t := range tools {
		server.AddTool(&mcp.Tool{Name: t.Name, InputSchema: json.RawMessage(`{"type":"object"}`)}, handle)
	}
	return server
}
