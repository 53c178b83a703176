package links

import (
	"fmt"
	"slices"
)

// Validate checks the table against one that is listed afresh. It is for tests.
func (t *Table) Validate() error {
	fresh := New(t.space)
	if t.count != fresh.count || len(t.loose) != len(fresh.loose) {
		return fmt.Errorf("it lists %d directions and %d loose links, and should list %d and %d", t.count, len(t.loose), fresh.count, len(fresh.loose))
	}
	same := func(a, b *Link) bool { return *a == *b }
	if !slices.EqualFunc(t.All(), fresh.All(), same) {
		return fmt.Errorf("the links that leave its faces are out of date")
	}
	for _, link := range fresh.All() {
		if ends := t.At(link.Exit.Face); ends == nil || !slices.EqualFunc(ends.In, fresh.At(link.Exit.Face).In, same) {
			return fmt.Errorf("the links that lead to %v are out of date", link.To)
		}
	}
	return nil
}
