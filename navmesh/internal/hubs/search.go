package hubs

import (
	"math"
	"slices"

	"github.com/gridless/gridless/internal/queue"
)

// A search is A* over the corners that are no hubs, for an index that is not complete.
type search struct {
	open   queue.Queue
	visits []visit
	stamp  uint32
	// last is the corner at which the search's way ends, if that beat the hubs.
	last int32
}

type visit struct {
	dist   float64
	onward wedge
	// taut is how many edges may be taken from here; none once that is done.
	taut int32
	// before is the previous corner or, complemented, the index of a start's access.
	before int32
	// exit is the index of the best access from here to a goal, or none.
	exit  int32
	stamp uint32
}

func (f *Finder) searchRest(m *Meeting, limit float64) {
	s := &f.search
	if s.stamp++; s.stamp == 0 || len(s.visits) < len(f.places) {
		s.visits, s.stamp = make([]visit, len(f.places)), 1
	}
	s.open.Clear()
	limit = min(limit, m.Length)
	for i, l := range f.to.accesses {
		if v := s.visit(l.onward.corner()); v.exit == none || l.dist < f.to.accesses[v.exit].dist {
			v.exit = int32(i)
		}
	}
	for i, l := range f.from.accesses {
		f.relax(edge{onward: l.onward, taut: int32(len(f.rest[l.onward]))}, l.dist, ^int32(i), limit)
	}
	for s.open.Len() > 0 {
		least, corner := s.open.Pop()
		if least >= limit {
			break
		}
		v := &s.visits[corner]
		if v.taut == none {
			continue
		}
		if m.Expanded++; v.exit != none && v.dist+f.to.accesses[v.exit].dist < limit {
			limit, s.last = v.dist+f.to.accesses[v.exit].dist, corner
		}
		fan := f.rest[v.onward][:v.taut]
		v.taut = none
		for _, e := range fan {
			f.relax(e, v.dist+e.length, corner, limit)
		}
	}
	if s.last != none {
		first := s.last
		for s.visits[first].before >= 0 {
			first = s.visits[first].before
		}
		m.Length, m.Start, m.Goal = limit, f.from.accesses[^s.visits[first].before].tag, f.to.accesses[s.visits[s.last].exit].tag
	}
}

func (s *search) visit(corner int32) *visit {
	v := &s.visits[corner]
	if v.stamp != s.stamp {
		*v = visit{dist: math.Inf(1), exit: none, stamp: s.stamp}
	}
	return v
}

func (f *Finder) relax(e edge, dist float64, before int32, limit float64) {
	corner := e.onward.corner()
	if v := f.search.visit(corner); withTies(dist) < v.dist {
		v.dist, v.onward, v.taut, v.before = dist, e.onward, e.taut, before
		if least := dist + f.heuristic.from(f.places[corner]); least < limit {
			f.search.open.Push(least, corner)
		}
	}
}

func (f *Finder) appendSearched(dst []int32) []int32 {
	s, first := &f.search, len(dst)
	if via := f.to.accesses[s.visits[s.last].exit].via; via != none {
		dst = append(dst, via)
	}
	corner := s.last
	for ; corner >= 0; corner = s.visits[corner].before {
		dst = append(dst, corner)
	}
	if via := f.from.accesses[^corner].via; via != none {
		dst = append(dst, via)
	}
	slices.Reverse(dst[first:])
	return dst
}
