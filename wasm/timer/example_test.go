package timer_test

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func ExampleTools() {
	db, _ := sql.Open("sqlite", ":memory:")
	db.SetMaxOpenConns(1)
	defer db.Close()
	server := tool.NewServer(timer.Tools(func(statement timer.Statement) ([]timer.Row, error) {
		return runOn(db, statement)
	})...)

	now := time.Date(2027, 1, 6, 9, 0, 0, 0, time.UTC)
	server.Serve(context.Background(), tool.Request{
		Tool: "timer_set", Input: []byte(`{"name": "standup", "every": "0 9 * * 1-5"}`),
		Now: now.UnixMilli(), SystemZone: "Europe/Berlin",
		Granted: []tool.Permission{{Action: tool.SetTimer, Resources: []string{"timer:standup"}}},
	}, nil)
	response := server.Serve(context.Background(), tool.Request{
		Tool: "timer_get", Input: []byte(`{"name": "standup"}`), Now: now.Add(time.Hour).UnixMilli(),
	}, nil)

	standup := response.Output.(timer.Timer)
	fmt.Println(standup.Weekday, standup.Deadline, "in", standup.Remaining)
	// Output: Thursday 2027-01-07T09:00:00+01:00 in 22 hours
}

// runOn is all that a store has to do.
func runOn(db *sql.DB, statement timer.Statement) (rows []timer.Row, err error) {
	result, err := db.Query(statement.SQL, statement.Args...)
	if err != nil {
		return nil, err
	}
	defer result.Close()
	columns, _ := result.Columns()
	for result.Next() && err == nil {
		row, cells := make(timer.Row, len(columns)), make([]any, len(columns))
		for i := range row {
			cells[i] = &row[i]
		}
		rows, err = append(rows, row), result.Scan(cells...)
	}
	return rows, err
}
