// Package parallel shares a loop among the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For does every turn from 0 up to a count, on the caller's goroutine and on others: at most so many
// in all, and no more than there are cores. Each calls start once, for a function with scratch of its own.
func For(count, workers int, start func() func(turn int)) {
	workers = max(1, min(workers, count, runtime.GOMAXPROCS(0)))
	// Taking a few at a time keeps the cores off each other's cache lines.
	share := min(1+count/(32*workers), 16)
	var taken atomic.Int64
	work := func() {
		do := start()
		for {
			end := int(taken.Add(int64(share)))
			if end-share >= count {
				return
			}
			for turn := end - share; turn < min(end, count); turn++ {
				do(turn)
			}
		}
	}
	var others sync.WaitGroup
	for range workers - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
