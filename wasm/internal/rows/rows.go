// Package rows searches an embedded table where it lies. To build a map of one
// would hold up OpenCode's thread for milliseconds in the first call that needs it.
package rows

import "strings"

// Find returns the other fields of each line whose first field is key. The
// table's fields are separated by "|", and its lines sorted by their first.
func Find(table, key string) (found [][]string) {
	low, high := 0, len(table)
	for low < high {
		start := strings.LastIndexByte(table[:(low+high)/2], '\n') + 1
		line, _, _ := strings.Cut(table[start:], "\n")
		if first, _, _ := strings.Cut(line, "|"); first < key {
			low = min(start+len(line)+1, len(table))
		} else {
			high = start
		}
	}
	for line := range strings.Lines(table[low:]) {
		first, rest, _ := strings.Cut(line, "|")
		if first != key {
			break
		}
		found = append(found, strings.Split(strings.TrimRight(rest, "\r\n"), "|"))
	}
	return found
}
