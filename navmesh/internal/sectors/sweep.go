package sectors

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A sweep finds the points of a sector's graph that an eye sees over one terrain.
// The eye may be off the lattice, so it works in floats; a ray's own vertex is always seen.
type sweep struct {
	ix     *Index
	sector *sector
	cut    *cut
	graph  *graph

	eye geom.Vec
	// looks counts the faces that it has looked across.
	looks int
	// below is one more than the last point of interest.
	below  int32
	seen   []int32
	feet   []foot
	others []int32
	// sought are points off the graph, of which those that are seen go into met.
	sought []sample
	met    []int32
}

// A foot is that of a perpendicular on a border, with the points on either side of it.
type foot struct {
	at     geom.Vec
	edge   int32
	flanks [2]int32
}

func (w *sweep) set(ix *Index, s *sector, g *graph) {
	w.ix, w.sector, w.cut, w.graph = ix, s, ix.cutOf(s), g
}

func (w *sweep) forget() { w.ix, w.sector, w.cut, w.graph = nil, nil, nil, nil }

func (w *sweep) begin(eye geom.Vec, below int32) {
	w.looks = 0
	w.eye, w.below, w.seen, w.feet, w.sought, w.met = eye, below, w.seen[:0], w.feet[:0], nil, w.met[:0]
}

// listOthersAt returns the places of the other faces, of the same terrain, that meet at a point.
func (w *sweep) listOthersAt(p place) []int32 {
	spot := mesh.Spot{Face: p.face, At: lattice.Round(p.at)}
	if spot.At.Vec() != p.at || !w.ix.site.OnEdge(spot) {
		return nil
	}
	own := w.cut.find(p.face)
	w.others = w.ix.site.AppendFacesAt(w.others[:0], spot)
	for i, face := range w.others {
		w.others[i] = w.cut.find(face)
	}
	return slices.DeleteFunc(w.others, func(local int32) bool {
		return local == none || local == own || w.cut.terrainOf(local) != w.cut.terrainOf(own)
	})
}

func (g *graph) wallsAt(point int32) (out, in geom.Vec) {
	walls := &g.walls[point-g.reflex]
	return walls[0].Vec(), walls[1].Vec()
}

// look carries a cone across a face, which it has entered by a half-edge. With no rays it is everything.
func (w *sweep) look(local, entry int32, right, left geom.Vec) {
	w.looks++
	g, face := w.graph, w.cut.faces[local].face
	for i := g.faces[local].nodes; i != none; i = g.chain[i] {
		if way := g.points[i].Sub(w.eye); i < w.below && right.Cross(way) >= 0 && left.Cross(way) <= 0 {
			w.seen = append(w.seen, i)
		}
	}
	for i := range w.sought {
		if way := w.sought[i].at.Sub(w.eye); w.sought[i].face == face && right.Cross(way) >= 0 && left.Cross(way) <= 0 {
			w.met = append(w.met, int32(i))
		}
	}
	sides := w.ix.site.Sides(face)
	slots, last, count := g.slots[g.faces[local].slots:][:len(sides)], len(sides)-1, len(sides)
	if entry != none {
		last, count = mesh.After(int(entry-face), sides), count-1
	}
	a := sides[last].From.Vec().Sub(w.eye)
	aRight, aLeft := right.Cross(a), left.Cross(a)
	// The far sides run from the cone's right round to its left.
	for ; count > 0; count-- {
		i := mesh.After(last, sides)
		b := sides[i].From.Vec().Sub(w.eye)
		bRight, bLeft := right.Cross(b), left.Cross(b)
		// The ends of the edge that the cone came in by were seen from the face before.
		if v := int32(slots[i].vertex); bRight >= 0 && bLeft <= 0 && v < w.below && face+int32(i) != entry {
			w.seeVertex(v, b)
		}
		if beyond := int32(slots[last].beyond); (aRight >= 0 || bRight >= 0) && (aLeft <= 0 || bLeft <= 0) && beyond != closed {
			edge := b.Sub(a)
			facing, near := a.Cross(edge), float64(search.OnLine*(math.Abs(edge.X)+math.Abs(edge.Y)))
			onRight, onLeft := right, left
			if aRight >= 0 && aLeft <= 0 {
				onRight = a
			}
			if bRight >= 0 && bLeft <= 0 {
				onLeft = b
			}
			switch {
			case facing <= near:
				// An eye on an edge looks both ways; one at a vertex has a seat in each face.
				if entry == none && beyond != border && facing >= -near && a.Dot(b) < 0 {
					w.look(beyond, sides[last].Twin, right, left)
				}
			case a.Cross(onLeft) <= 0 || onRight.Cross(b) <= 0 || onRight.Cross(onLeft) <= 0:
			case beyond == border:
				w.seeBorder(face+int32(last), g.faces[local].slots+int32(last), int32(slots[i].vertex), onRight, onLeft)
			default:
				w.look(beyond, sides[last].Twin, onRight, onLeft)
			}
		}
		if entry != none && bLeft > 0 {
			return
		}
		last, a, aRight, aLeft = i, b, bRight, bLeft
	}
}

func (w *sweep) seeVertex(v int32, way geom.Vec) {
	if v >= w.graph.reflex {
		if out, in := w.graph.wallsAt(v); out.Cross(way)*in.Cross(way) > 0 {
			return
		}
	}
	w.seen = append(w.seen, v)
}

// seeBorder finds the Steiner points in a cone. If the border is near, and none of
// them straight across, it notes the foot of the perpendicular: on dear ground the way there is the one to take.
func (w *sweep) seeBorder(edge, slot, end int32, right, left geom.Vec) {
	g, line := w.graph, w.ix.site.Segment(edge)
	f := foot{line.Nearest(w.eye), edge, [2]int32{none, none}}
	gaps := [2]float64{infinity, infinity}
	flank := func(i int32) {
		along, side := g.points[i].Sub(f.at).Dot(line.B.Sub(line.A)), 0
		if along > 0 {
			side = 1
		}
		if math.Abs(along) < gaps[side] {
			gaps[side], f.flanks[side] = math.Abs(along), i
		}
	}
	for i := int32(g.steiners[slot].first); i < int32(g.steiners[slot].end); i++ {
		if way := g.points[i].Sub(w.eye); i < w.below && right.Cross(way) >= 0 && left.Cross(way) <= 0 {
			w.seen = append(w.seen, i)
		}
		flank(i)
	}
	way := f.at.Sub(w.eye)
	if right.Cross(way) < 0 || left.Cross(way) > 0 || !w.sector.rect().Contains(f.at) {
		return
	}
	for _, vertex := range [2]int32{int32(g.slots[slot].vertex), end} {
		if vertex != noPoint {
			flank(vertex)
		}
	}
	// To be a fifth of the depth off the perpendicular adds 2% to a crossing.
	if min(gaps[0], gaps[1]) > way.Len()/5*line.Len() {
		w.feet = append(w.feet, f)
	}
}
