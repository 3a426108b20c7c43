package fault_test

import (
	"errors"
	"fmt"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

func ExampleAt() {
	err := fault.Invalid("%s is no zone", fault.Quote("Mars")).Next("give an IANA name")
	fmt.Println(fault.At("participants", fault.At("[1]", fault.At("timezone", err))))
	// Output: INPUT_INVALID: participants[1].timezone: "Mars" is no zone. Next step: give an IANA name.
}

func ExampleFrom() {
	fmt.Println(fault.From(errors.New("unforeseen")).Code)
	// Output: INTERNAL
}

func ExampleNearest() {
	fmt.Println(fault.Nearest("TimeZnoe", []string{"date", "timezone"}))
	// Output: timezone 2
}

func ExampleRecover() {
	first := func(items []int) (_ int, err error) {
		defer fault.Recover(&err)
		return items[0], nil
	}
	_, err := first(nil)
	fmt.Println(fault.From(err).Problem)
	// Output: the tool panicked: runtime error: index out of range [0] with length 0
}
