package timer

import (
	"encoding/json"
	"errors"
	"strconv"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/internal/jsonview"
)

// reply is a store's answer as it crosses into the WASI module.
type reply struct {
	Rows   []Row        `json:"rows,omitempty"`
	Absent bool         `json:"absent,omitempty"`
	Error  *StoreError  `json:"error,omitempty"`
	Fault  *fault.Error `json:"fault,omitempty"`
}

// Remote returns a store whose statements are run by exchange, as JSON.
func Remote(exchange func(statement []byte) []byte) Store {
	return func(statement Statement) ([]Row, error) {
		request, err := json.Marshal(statement)
		if err != nil {
			return nil, err
		}
		return parseReply(exchange(request))
	}
}

func parseReply(data []byte) (rows []Row, err error) {
	for key, value := range jsonview.Of(data).Members {
		field := func(name string) string { return value.Get(name).Text() }
		switch key {
		case "absent":
			return nil, ErrAbsent
		case "error":
			return nil, &StoreError{Code: int(value.Get("code").Int()), Message: field("message"), Path: field("path")}
		case "fault":
			return nil, fault.New(fault.Code(field("code")), "%s", field("problem")).Next("%s", field("nextStep"))
		}
		for _, cells := range value.Items() {
			rows = append(rows, parseRow(cells.Items()))
		}
	}
	return rows, nil
}

func parseRow(cells []jsonview.Value) Row {
	row := make(Row, len(cells))
	for i, cell := range cells {
		switch cell.Kind {
		case jsonview.String:
			row[i] = cell.Text()
		case jsonview.Number:
			row[i], _ = strconv.ParseFloat(cell.Text(), 64) // too large a number is infinite, and so damaged
		}
	}
	return row
}

// Exchange is the far end of [Remote]: it runs a statement given as JSON.
func (s Store) Exchange(request []byte) []byte {
	var statement Statement
	var answer reply
	err := json.Unmarshal(request, &statement)
	if err == nil {
		answer.Rows, err = s(statement)
	}
	answer.Absent = errors.Is(err, ErrAbsent)
	if err != nil && !answer.Absent && !errors.As(err, &answer.Error) {
		answer.Fault = fault.From(err)
	}
	data, err := json.Marshal(answer)
	if err != nil {
		return []byte(`{"error":{"message":"a row is not text or numbers"}}`)
	}
	return data
}
