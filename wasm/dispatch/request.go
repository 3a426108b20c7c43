package dispatch

import (
	"github.com/opencode-utilities/opencode-utilities/wasm/internal/jsonview"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// parseRequest trusts the host that wrote data. The input and options inside are validated later.
func parseRequest(data []byte) (request tool.Request) {
	for key, value := range jsonview.Of(data).Members {
		switch key {
		case "tool":
			request.Tool = value.Text()
		case "input":
			request.Input = value.JSON()
		case "options":
			request.Options = value.JSON()
		case "now":
			request.Now = value.Int()
		case "systemZone":
			request.SystemZone = value.Text()
		case "directory":
			request.Directory = value.Text()
		case "session":
			request.Session = value.Text()
		case "agent":
			request.Agent = value.Text()
		case "granted":
			for _, grant := range value.Items() {
				request.Granted = append(request.Granted, parseGrant(grant))
			}
		}
	}
	return request
}

// parseGrant reads the parts of a permission by which a need is matched to it.
func parseGrant(grant jsonview.Value) tool.Permission {
	permission := tool.Permission{Action: grant.Get("action").Text(), Stamp: grant.Get("stamp").Text()}
	for _, resource := range grant.Get("resources").Items() {
		permission.Resources = append(permission.Resources, resource.Text())
	}
	return permission
}
