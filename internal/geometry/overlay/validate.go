package overlay

import (
	"fmt"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
)

// Validate returns the first invariant that the map breaks: vertices are distinct,
// borders meet only at their ends, and round each vertex their labels agree.
func (m *Map) Validate() error {
	known := make(map[lattice.Point]bool, len(m.Vertices))
	for _, p := range m.Vertices {
		if known[p] {
			return fmt.Errorf("two vertices lie at %v", p)
		}
		known[p] = true
	}
	var segments []segment
	spokes := make([][]Border, len(m.Vertices))
	for i, b := range slices.Concat(m.Borders, m.Seams) {
		if b.A == b.B || b.Left < b.Right || (b.Left == b.Right) != (i >= len(m.Borders)) {
			return fmt.Errorf("the border from %v has no length, or the wrong labels", m.Vertices[b.A])
		}
		segments = append(segments, segment{m.Vertices[b.A], m.Vertices[b.B], int32(i)})
		spokes[b.A], spokes[b.B] = append(spokes[b.A], b), append(spokes[b.B], Border{b.B, b.A, b.Right, b.Left})
	}
	for vertex, around := range spokes {
		if err := m.validateVertex(m.Vertices[vertex], around); err != nil {
			return err
		}
	}
	var err error
	forEachLeaf(nil, segments, 1, func(_ lattice.Box, near []segment) bool {
		for _, s := range near {
			for _, t := range near {
				_, cross := lattice.Crossing(s.a, s.b, t.a, t.b)
				within := func(p lattice.Point) bool { return p != s.a && p != s.b && lattice.OnSegment(s.a, s.b, p) }
				if cross || within(t.a) || within(t.b) {
					err = fmt.Errorf("the borders from %v to %v and from %v to %v meet", s.a, s.b, t.a, t.b)
				}
			}
		}
		return err == nil
	})
	return err
}

func (m *Map) validateVertex(at lattice.Point, around []Border) error {
	slices.SortFunc(around, func(a, b Border) int {
		p, q := m.Vertices[a.B], m.Vertices[b.B]
		if p.Less(at) != q.Less(at) {
			if p.Less(at) {
				return 1
			}
			return -1
		}
		return int(max(-1, min(1, lattice.Orient(at, q, p))))
	})
	for i, spoke := range around {
		if next := around[(i+1)%len(around)]; spoke.Left != next.Right || len(around) > 1 && spoke.B == next.B {
			return fmt.Errorf("the borders at %v disagree on what lies between them", at)
		}
	}
	return nil
}
