// Package cache keeps answers on disk, where every process shares them, and
// lets identical calls in flight share one fetch.
package cache

import (
	"context"
	"io/fs"
	"sync"
	"time"
)

// A State says where an answer came from.
type State string

// The states.
const (
	Hit   State = "hit"
	Miss  State = "miss"
	Stale State = "stale"
)

// An Entry is a value and when it was fetched. Callers share it and must not change it.
type Entry[T any] struct {
	Value     T
	FetchedAt time.Time
}

// An Answer is an entry and how it was come by.
type Answer[T any] struct {
	Entry[T]
	State State
	// Fetched is set for the one caller whose fetch it was.
	Fetched bool
	// Outage is the error that made a [Stale] answer necessary.
	Outage error
}

// A Lookup asks for one value.
type Lookup[T any] struct {
	Key string
	Now time.Time
	// For FreshFor an entry answers in place of a fetch. For KeepDays it answers
	// in an outage; then it is swept.
	FreshFor time.Duration
	KeepDays int
	// Suffices, if set, can turn down an entry that is fresh.
	Suffices func(Entry[T]) bool
	Fetch    func(context.Context) (T, error)
	// IsOutage picks the errors of Fetch that an expired entry may stand in for.
	IsOutage func(error) bool
}

// A Cache holds values that encoding/json can carry. The zero value is ready,
// and safe for concurrent use.
type Cache[T any] struct {
	mu      sync.Mutex
	decoded map[string]decoded[T] // by path
	flights map[string]*flight[T] // by path
	sweptAt time.Time
}

// decoded spares a long-lived process from reading a file that has not changed.
type decoded[T any] struct {
	entry *Entry[T]
	file  fs.FileInfo
}

// Get answers a lookup from the cache or by fetching.
func (c *Cache[T]) Get(ctx context.Context, lookup Lookup[T]) (Answer[T], error) {
	path, err := pathOf(lookup.Key, lookup.KeepDays)
	if err != nil {
		return Answer[T]{}, err
	}
	old := c.load(path)
	if lookup.takes(old) {
		return Answer[T]{Entry: *old, State: Hit}, nil
	}

	answer, err := c.share(ctx, path, func(ctx context.Context) (Answer[T], error) {
		if landed := c.load(path); lookup.takes(landed) { // another flight ended since we looked
			return Answer[T]{Entry: *landed, State: Hit}, nil
		}
		value, err := lookup.Fetch(ctx)
		if err != nil {
			return Answer[T]{}, err
		}
		entry := Entry[T]{value, lookup.Now}
		c.store(path, entry)
		return Answer[T]{Entry: entry, State: Miss, Fetched: true}, nil
	})
	if err != nil && old != nil && lookup.age(old) < days(lookup.KeepDays) && lookup.IsOutage(err) {
		return Answer[T]{Entry: *old, State: Stale, Outage: err}, nil
	}
	return answer, err
}

func (l Lookup[T]) takes(entry *Entry[T]) bool {
	return entry != nil && l.age(entry) < l.FreshFor && (l.Suffices == nil || l.Suffices(*entry))
}

// age has no sign, so that an entry does not live on when the clock is set back.
func (l Lookup[T]) age(entry *Entry[T]) time.Duration { return l.Now.Sub(entry.FetchedAt).Abs() }

func days(count int) time.Duration { return time.Duration(count) * 24 * time.Hour }
