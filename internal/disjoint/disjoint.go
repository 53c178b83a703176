// Package disjoint is a union-find.
package disjoint

// Sets holds each member's parent, which is never greater than itself.
type Sets []int32

// New returns so many members, each in a set of its own.
func New(members int) Sets {
	s := make(Sets, members)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// Root returns the least member of a member's set.
func (s Sets) Root(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join unites the sets of two members.
func (s Sets) Join(a, b int32) {
	a, b = s.Root(a), s.Root(b)
	s[max(a, b)] = min(a, b)
}

// Number replaces each member's parent by its set's number, and counts the sets.
func (s Sets) Number() (count int) {
	for i, parent := range s {
		if int(parent) == i {
			s[i] = int32(count)
			count++
		} else {
			s[i] = s[parent]
		}
	}
	return count
}
