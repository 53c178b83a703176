package grid

import (
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless/collider"
)

// Versions holds a planner's current grid, for any number of goroutines.
type Versions struct {
	atomic.Pointer[Grid]
	syncing sync.Mutex
}

// Sync makes the grid of a snapshot the current one. On error nothing changes.
func (v *Versions) Sync(snapshot *collider.Snapshot) error {
	v.syncing.Lock()
	defer v.syncing.Unlock()
	next, err := v.Load().Sync(snapshot)
	if err == nil {
		v.Store(next)
	}
	return err
}
