package datetime

import (
	"strings"
	"time"
)

// MonthNamed reads a month's English name, or three or more of its first letters.
func MonthNamed(word string) (time.Month, bool) {
	for month := time.January; month <= time.December; month++ {
		if shortens(word, month.String()) {
			return month, true
		}
	}
	return 0, false
}

// WeekdayNamed reads a weekday's English name, or three or more of its first letters.
func WeekdayNamed(word string) (time.Weekday, bool) {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if shortens(word, day.String()) {
			return day, true
		}
	}
	return time.Wednesday, strings.EqualFold(word, "weds")
}

func shortens(word, name string) bool {
	return len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(word, name[:len(word)])
}
