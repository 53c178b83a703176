package collider

import (
	"cmp"
	"slices"
	"sync"
)

// A lineage remembers each mover's latest ground in one world, from which its
// next is derived. How a mesh is cut depends on what it was derived from, so what
// is remembered depends on the calls made alone, and never on the garbage collector.
type lineage struct {
	mutex  sync.Mutex
	latest heritage
}

// A heritage is sorted by mover, and never changes.
type heritage []bequest

// A bequest is what is known of one mover.
type bequest struct {
	mover *Mover
	// ground is nil once it has been let go.
	ground *ground
	// edits tells the version that the mover last asked for. round counts the
	// versions, up to that one, that any mover asked for.
	edits, round uint64
	// patience is for how many rounds the mover may be idle and keep its ground.
	patience uint64
}

const (
	// So many movers, those who asked last, keep their ground however long they are idle.
	keptMovers = 16
	// firstPatience lets a newcomer skip a few rounds. One that comes back too late
	// pays for a full build, and from then on may be idle twice as long as it was.
	firstPatience = 4
	// So many more movers are remembered without their ground, for that purpose.
	knownMovers = 1024
)

func (h heritage) find(mover *Mover) (int, bool) {
	return slices.BinarySearchFunc(h, mover, func(b bequest, m *Mover) int { return b.mover.compare(m) })
}

// joined returns the later bequest of each mover, leaving out those of other that come after a version.
func (h heritage) joined(other heritage, edits uint64) heritage {
	all := make(heritage, 0, max(len(h), len(other))+1)
	for _, b := range other {
		if b.edits > edits {
			continue
		}
		for ; len(h) > 0 && h[0].mover.compare(b.mover) < 0; h = h[1:] {
			all = append(all, h[0])
		}
		if len(h) > 0 && h[0].mover.compare(b.mover) == 0 {
			if h[0].edits > b.edits || h[0].edits == b.edits && b.ground == nil {
				b = h[0]
			}
			h = h[1:]
		}
		all = append(all, b)
	}
	return append(all, h...).pruned()
}

// pruned lets go, in place, of what has long been idle.
func (h heritage) pruned() heritage {
	if len(h) <= keptMovers {
		return h
	}
	recent := make([]*bequest, len(h))
	for i := range h {
		recent[i] = &h[i]
	}
	slices.SortStableFunc(recent, func(a, b *bequest) int { return cmp.Compare(b.round, a.round) })
	known := 0
	for _, b := range recent[keptMovers:] {
		if recent[0].round-b.round > b.patience {
			if b.ground, known = nil, known+1; known > knownMovers {
				b.mover = nil
			}
		}
	}
	return slices.DeleteFunc(h, func(b bequest) bool { return b.mover == nil })
}

// heritage returns what the snapshot's spaces are derived from: nothing that came after it.
func (s *Snapshot) heritage() heritage {
	s.lineage.mutex.Lock()
	defer s.lineage.mutex.Unlock()
	return s.inherited.joined(s.lineage.latest, s.edits)
}

// bequeath notes a ground that was made for the snapshot, whose heritage was h.
func (s *Snapshot) bequeath(h heritage, g *ground) {
	b := bequest{mover: g.mover, ground: g, edits: s.edits, patience: firstPatience}
	for _, other := range h {
		if other.edits != s.edits {
			other.round++
		}
		b.round = max(b.round, other.round)
	}
	if i, known := h.find(g.mover); known {
		b.patience = max(h[i].patience, 2*(b.round-h[i].round))
	}
	s.lineage.mutex.Lock()
	defer s.lineage.mutex.Unlock()
	s.inherited, s.lineage.latest = s.inherited.joined(heritage{b}, s.edits), s.lineage.latest.joined(heritage{b}, s.edits)
}
