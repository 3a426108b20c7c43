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

// An Answer is an entry and where it came from.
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
	// An entry younger than FreshFor is used without a fetch. An older one is used
	// only in an outage, and is deleted after KeepDays.
	FreshFor time.Duration
	KeepDays int
	// Usable, if set, can reject an entry even though it is fresh.
	Usable func(Entry[T]) bool
	Fetch  func(context.Context) (T, error)
	// IsOutage reports whether an error of Fetch allows an expired entry to be used.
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

// A decoded entry is kept in memory, and used for as long as its file is unchanged.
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
	if lookup.accepts(old) {
		return Answer[T]{Entry: *old, State: Hit}, nil
	}

	answer, err := c.share(ctx, path, func(ctx context.Context) (Answer[T], error) {
		if stored := c.load(path); lookup.accepts(stored) { // another flight ended since we looked
			return Answer[T]{Entry: *stored, State: Hit}, nil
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

func (l Lookup[T]) accepts(entry *Entry[T]) bool {
	return entry != nil && l.age(entry) < l.FreshFor && (l.Usable == nil || l.Usable(*entry))
}

// age is an absolute value, so that an entry does not live on when the clock is set back.
func (l Lookup[T]) age(entry *Entry[T]) time.Duration { return l.Now.Sub(entry.FetchedAt).Abs() }

func days(count int) time.Duration { return time.Duration(count) * 24 * time.Hour }
