package timer

import (
	"encoding/json"
	"errors"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// reply is a store's answer as it crosses into the reactor.
type reply struct {
	// Rows holds a []any for each row. Package json fills an untyped array without reflecting on each cell.
	Rows   []any        `json:"rows,omitempty"`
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

func parseReply(data []byte) ([]Row, error) {
	var answer reply
	switch err := json.Unmarshal(data, &answer); {
	case err != nil:
		return nil, err
	case answer.Absent:
		return nil, ErrAbsent
	case answer.Error != nil:
		return nil, answer.Error
	case answer.Fault != nil:
		return nil, answer.Fault
	}
	rows := make([]Row, len(answer.Rows))
	for i, row := range answer.Rows {
		rows[i], _ = row.([]any)
	}
	return rows, nil
}

// Exchange is the far end of [Remote]: it runs a statement given as JSON.
func (s Store) Exchange(request []byte) []byte {
	var statement Statement
	var answer reply
	err := json.Unmarshal(request, &statement)
	if err == nil {
		var rows []Row
		rows, err = s(statement)
		for _, row := range rows {
			answer.Rows = append(answer.Rows, row)
		}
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
