package collider

import (
	"cmp"
	"slices"
	"sync"
	"weak"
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
	// ground is nil once it has been let go. It has no meshes if they were built from
	// nothing earlier, and so can be built again to the bit. They then live as long
	// as something else uses them, which whole tells.
	ground *ground
	whole  weak.Pointer[ground]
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
	// So many keep it while they are not idle, even if nothing uses it and it could be built again.
	keptOriginals = 64
	// So many movers are remembered at all, with their ground or without.
	knownMovers = 4096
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
	for i, b := range recent[keptMovers:] {
		switch g := b.ground; {
		case keptMovers+i >= knownMovers:
			b.mover = nil
		case recent[0].round-b.round > b.patience:
			b.ground = nil
		case keptMovers+i >= keptOriginals && g != nil && g.isOriginal():
			b.ground, b.whole = &ground{contents: g.contents, mover: g.mover}, weak.Make(g)
		}
	}
	return slices.DeleteFunc(h, func(b bequest) bool { return b.mover == nil })
}

// groundOf returns a mover's ground with its meshes, or nil.
func (h heritage) groundOf(mover *Mover) *ground {
	i, known := h.find(mover)
	if !known {
		return nil
	}
	g := h[i].ground
	if g == nil || g.mesh != nil {
		return g
	}
	if whole := h[i].whole.Value(); whole != nil {
		return whole
	}
	g, _ = newGround(&g.contents, mover, nil) // It was built before. If not, there is nothing to derive from.
	return g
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
