package tool

import (
	"slices"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// The codes that asking for a permission can end in.
const (
	PermissionDenied fault.Code = "PERMISSION_DENIED"
	SourceChanged    fault.Code = "SOURCE_CHANGED"
)

// The actions on files, which OpenCode's own rules govern. Their resource is
// an absolute path with every link resolved.
const (
	ReadFile = "read"
	EditFile = "edit"
)

// ungranted stops a call so that its caller can ask for these permissions.
type ungranted []Permission

func (ungranted) Error() string { return "the call needs permission" }

// approveFrom returns an approver that knows only of earlier grants.
func approveFrom(granted []Permission) func([]Permission) error {
	return func(needs []Permission) error {
		var missing ungranted
		for _, need := range needs {
			at := slices.IndexFunc(granted, func(grant Permission) bool {
				return grant.Action == need.Action && slices.Equal(grant.Resources, need.Resources)
			})
			switch {
			case at < 0:
				missing = append(missing, need)
			case granted[at].Stamp != need.Stamp:
				return fault.New(SourceChanged, "the file changed while permission was being asked").
					Next("check the file and call again")
			}
		}
		if missing != nil {
			return missing
		}
		return nil
	}
}
