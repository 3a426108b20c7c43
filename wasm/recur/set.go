package recur

// maxOrdinal is the largest number in a rule: the last day of a leap year.
const maxOrdinal = 366

// A set holds numbers from -maxOrdinal to maxOrdinal. The zero value is empty,
// which in a rule means that the part was not given.
type set struct {
	bits  [(2*maxOrdinal + 64) / 64]uint64
	given bool
}

func (s *set) add(n int) {
	n += maxOrdinal
	s.bits[n/64] |= 1 << (n % 64)
	s.given = true
}

// orElse adds n if the set is empty.
func (s *set) orElse(n int) {
	if !s.given {
		s.add(n)
	}
}

func (s *set) has(n int) bool {
	at := uint(n + maxOrdinal)
	return s.bits[at/64]&(1<<(at%64)) != 0
}

func (s *set) allows(n int) bool { return !s.given || s.has(n) }

// allowsNth is for the n'th of total things, which a rule may also count from
// the end: -1 is the last.
func (s *set) allowsNth(n, total int) bool { return !s.given || s.hasNth(n, total) }

func (s *set) hasNth(n, total int) bool { return s.has(n) || s.has(n-total-1) }

// allowed lists the values of a field that the set allows.
func (s *set) allowed(field cronField) (members []int) {
	for n := field.low; n <= field.high; n++ {
		if s.allows(n) {
			members = append(members, n)
		}
	}
	return members
}

// between lists the members from low to high, in order.
func (s *set) between(low, high int) (members []int) {
	for n := low; n <= high; n++ {
		if s.has(n) {
			members = append(members, n)
		}
	}
	return members
}
