package gridless

import (
	"errors"
	"fmt"
	"sync"

	"github.com/gridless/gridless/internal/parallel"
)

// FindPaths answers each query into the path at the same index, on all cores. A
// bad query leaves its path Failed and doesn't stop the others; the error joins
// theirs, each with its index.
func FindPaths(planner Planner, paths []Path, queries []Query) error {
	if len(paths) != len(queries) {
		return fmt.Errorf("gridless: there are %d paths for %d queries; pass one for each", len(paths), len(queries))
	}
	var once sync.Once
	var faults []error
	find := func(i int) {
		if err := planner.FindPath(&paths[i], queries[i]); err != nil {
			once.Do(func() { faults = make([]error, len(queries)) })
			faults[i] = fmt.Errorf("query %d: %w", i, err)
		}
	}
	parallel.For(len(queries), len(queries), func() func(int) { return find })
	return errors.Join(faults...)
}
