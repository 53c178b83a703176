package cdt

import (
	"fmt"

	"github.com/gridless/gridless/internal/geometry/lattice"
)

// pair names an edge by its ends, because flips renumber half-edges.
type pair struct{ a, b int32 }

// Constrain makes the segment between two given points an edge, by Sloan's
// flips, and returns its half-edge from u to v, which the caller must mark. It
// fails if the segment passes through a point or crosses a marked edge.
func (t *Triangulation) Constrain(u, v int32) (int32, error) {
	if e := t.find(u, v); e != None {
		return e, nil
	}
	if err := t.listCrossed(u, v); err != nil {
		return None, err
	}
	from, to := t.Points[u], t.Points[v]
	t.suspect = t.suspect[:0]
	for queue := t.crossed; len(queue) > 0; {
		waiting := queue[:0]
		for _, edge := range queue {
			e := t.find(edge.a, edge.b)
			c, d := t.Origin[Prev(e)], t.Origin[Prev(t.Twin[e])]
			if !t.parts(t.Points[c], t.Points[d], edge) {
				waiting = append(waiting, edge)
				continue
			}
			t.flipKeepingMarks(e)
			if t.parts(from, to, pair{c, d}) {
				waiting = append(waiting, pair{c, d})
			} else {
				t.suspect = append(t.suspect, pair{c, d})
			}
		}
		queue = waiting
	}
	t.restoreDelaunay(pair{u, v})
	return t.find(u, v), nil
}

// parts reports whether the line pq has the ends of an edge strictly on opposite sides.
func (t *Triangulation) parts(p, q lattice.Point, edge pair) bool {
	a, b := lattice.Orient(p, q, t.Points[edge.a]), lattice.Orient(p, q, t.Points[edge.b])
	return a < 0 && b > 0 || a > 0 && b < 0
}

func (t *Triangulation) listCrossed(u, v int32) error {
	from, to := t.Points[u], t.Points[v]
	side := func(e int32) int64 { return lattice.Orient(from, to, t.Points[t.Origin[e]]) }
	e := t.leaving[u]
	for side(Next(e)) > 0 || side(Prev(e)) <= 0 {
		e = t.Twin[Prev(e)]
	}
	t.crossed = t.crossed[:0]
	for e = Next(e); ; {
		twin := t.Twin[e]
		if side(e) == 0 || t.Mark[e] != None {
			return fmt.Errorf("the edge from %v to %v meets another at %v", from, to, t.Points[t.Origin[e]])
		}
		t.crossed = append(t.crossed, pair{t.Origin[e], t.Origin[twin]})
		if t.Origin[Prev(twin)] == v {
			return nil
		}
		if e = Prev(twin); side(e) > 0 {
			e = Next(twin)
		}
	}
}

func (t *Triangulation) restoreDelaunay(keep pair) {
	for len(t.suspect) > 0 {
		edge := t.suspect[len(t.suspect)-1]
		t.suspect = t.suspect[:len(t.suspect)-1]
		if edge == keep || edge == (pair{keep.b, keep.a}) {
			continue
		}
		e := t.find(edge.a, edge.b)
		if e == None || t.Mark[e] != None || !t.breaksDelaunay(e) {
			continue
		}
		c, d := t.Origin[Prev(e)], t.Origin[Prev(t.Twin[e])]
		t.flipKeepingMarks(e)
		t.suspect = append(t.suspect, pair{edge.a, c}, pair{edge.b, c}, pair{edge.a, d}, pair{edge.b, d})
	}
}

func (t *Triangulation) flipKeepingMarks(e int32) {
	twin := t.Twin[e]
	t.leaving[t.Origin[e]], t.leaving[t.Origin[twin]] = Next(twin), Next(e)
	t.Mark[e], t.Mark[twin] = t.Mark[Prev(twin)], t.Mark[Prev(e)]
	t.Mark[Prev(e)], t.Mark[Prev(twin)] = None, None
	t.flip(e)
}

// find returns the half-edge from a to b. Edges between two corners of the
// lattice are never found.
func (t *Triangulation) find(a, b int32) int32 {
	if corner := int32(len(t.Points) - 4); a >= corner {
		if b < corner {
			if e := t.find(b, a); e != None {
				return t.Twin[e]
			}
		}
		return None
	}
	first := t.leaving[a]
	for e := first; ; {
		twin := t.Twin[e]
		if t.Origin[twin] == b {
			return e
		}
		if e = Next(twin); e == first {
			return None
		}
	}
}
