// Package choice names the values of the planners' options, so that all read,
// print and refuse them alike.
package choice

import (
	"fmt"
	"slices"
	"strings"
)

// A Set names the values of one type, from 0 up.
type Set[T ~uint8] struct {
	owner, what string
	names       []string
}

// Of returns a set. Its errors begin with the owner, which is a package's name.
func Of[T ~uint8](owner, what string, names ...string) Set[T] { return Set[T]{owner, what, names} }

// Name returns a value's name, or else what it is and its number.
func (s Set[T]) Name(value T) string {
	if int(value) < len(s.names) {
		return s.names[value]
	}
	return fmt.Sprintf("%s %d", s.what, uint8(value))
}

// Check refuses a value that has no name.
func (s Set[T]) Check(value T) error {
	if int(value) < len(s.names) {
		return nil
	}
	return s.unknown(s.Name(value))
}

// Parse reads a name in any letter case. On error the value is as it was.
func (s Set[T]) Parse(value *T, text []byte) error {
	i := slices.Index(s.names, strings.ToLower(string(text)))
	if i < 0 {
		return s.unknown(fmt.Sprintf("%s %q", s.what, text))
	}
	*value = T(i)
	return nil
}

func (s Set[T]) unknown(culprit string) error {
	return fmt.Errorf("%s: there is no %s; choose from %s", s.owner, culprit, strings.Join(s.names, ", "))
}
