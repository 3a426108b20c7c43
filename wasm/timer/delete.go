package timer

import (
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

type deleteOutput struct {
	Name    string `json:"name"`
	Deleted bool   `json:"deleted"`
}

func (s Store) remove(call *tool.Call, in named) (deleteOutput, error) {
	db, err := open(s, false)
	if err != nil {
		return deleteOutput{}, err
	}
	if _, err := db.find(in.Name); err != nil && !fault.Is(err, Damaged) {
		return deleteOutput{}, err
	}
	if err := call.Require(permission(tool.DeleteTimer, in.Name)); err != nil {
		return deleteOutput{}, err
	}
	rows, err := db.change(`DELETE FROM timers WHERE name = ? RETURNING 1`, in.Name)
	if err == nil && len(rows) == 0 {
		err = notFound(in.Name)
	}
	return deleteOutput{Name: in.Name, Deleted: err == nil}, err
}
