package gridless

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

// FindPaths answers each query into the path at the same index, on all cores. A
// bad query leaves its path Failed and doesn't stop the others; the error joins
// theirs, each with its index.
func FindPaths(planner Planner, paths []Path, queries []Query) error {
	if len(paths) != len(queries) {
		return fmt.Errorf("gridless: there are %d paths for %d queries; pass one for each", len(paths), len(queries))
	}
	var (
		next    atomic.Int64
		workers sync.WaitGroup
		once    sync.Once
		faults  []error
	)
	cores := min(runtime.GOMAXPROCS(0), len(queries))
	// Taking a few at a time keeps the cores off each other's cache lines.
	share := int64(min(1+len(queries)/(32*max(cores, 1)), 16))
	work := func() {
		for first := next.Add(share) - share; first < int64(len(queries)); first = next.Add(share) - share {
			for i := first; i < min(first+share, int64(len(queries))); i++ {
				if err := planner.FindPath(&paths[i], queries[i]); err != nil {
					once.Do(func() { faults = make([]error, len(queries)) })
					faults[i] = fmt.Errorf("query %d: %w", i, err)
				}
			}
		}
	}
	for range cores - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	return errors.Join(faults...)
}
