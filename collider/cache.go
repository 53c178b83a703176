package collider

import (
	"slices"
	"sync"
	"weak"
)

// A ground is a function of the contents and the mover, so what is kept here has no
// bearing on any answer: it only spares work.

// keptMovers is how many of the movers that asked last keep their ground though nothing uses it.
const keptMovers = 16

// A cache has each mover's latest ground in a world and its branches, for the next to be patched from.
type cache struct {
	mutex sync.Mutex
	// latest is sorted by mover.
	latest []cached
	// recent ends with the last ground that was made.
	recent []*ground
}

type cached struct {
	mover  *Mover
	ground weak.Pointer[ground]
}

func (c *cache) find(mover *Mover) (int, bool) {
	return slices.BinarySearchFunc(c.latest, mover, func(e cached, m *Mover) int { return e.mover.compare(m) })
}

// groundOf returns a canonical mover's latest ground, or nil.
func (c *cache) groundOf(mover *Mover) *ground {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if i, known := c.find(mover); known {
		return c.latest[i].ground.Value()
	}
	return nil
}

// grounds returns all that are still there.
func (c *cache) grounds() (all []*ground) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, e := range c.latest {
		if g := e.ground.Value(); g != nil {
			all = append(all, g)
		}
	}
	return all
}

func (c *cache) keep(g *ground) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.recent = append(slices.DeleteFunc(c.recent, func(old *ground) bool { return old.mover.compare(g.mover) == 0 }), g)
	c.recent = slices.Delete(c.recent, 0, max(0, len(c.recent)-keptMovers))
	if i, known := c.find(g.mover); known {
		c.latest[i].ground = weak.Make(g)
		return
	}
	c.latest = slices.DeleteFunc(c.latest, func(e cached) bool { return e.ground.Value() == nil })
	i, _ := c.find(g.mover)
	c.latest = slices.Insert(c.latest, i, cached{g.mover, weak.Make(g)})
}
