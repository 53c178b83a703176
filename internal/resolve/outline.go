package resolve

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/visibility"
)

// outline returns segments that lie in the area and cover its border, wherever the walker can cross that.
func (a *Area) outline() []geom.Segment {
	o := &a.outliner
	if a.outlined {
		return o.segments
	}
	a.outlined = true
	o.mesh, o.from, o.withWalls, o.segments = a.sight, a.from, a.passesWalls, o.segments[:0]
	o.sheet = a.sheet
	// Twice the way to the far side of the world is as good as any range.
	guard := a.walker.Frame.Guard
	reach := min(a.reach, 2*guard.Union(a.core).Diagonal()) - inset
	switch {
	case len(a.strokes) == 0:
		o.ring([]contour.Vertex{{At: a.point}}, reach)
		a.outlineFromCorners(reach)
	case a.sight == nil:
		for _, stroke := range a.strokes {
			o.ring(stroke.Ring, stroke.Pen+reach)
		}
	default:
		for _, i := range a.impacts {
			o.ring(a.vertices[i.first:i.end], reach-i.offset)
		}
	}
	return o.segments
}

// outlineFromCorners serves a goal on a corner, or on the end of a thin wall. It
// stands to one side of the skin, and sees round the other from the skin's vertices.
func (a *Area) outlineFromCorners(reach float64) {
	if a.sight == nil {
		return
	}
	a.corners = a.corners[:0]
	a.sight.WallsIn(lattice.Around(geom.BoundsOf(a.point).Grow(lattice.Tolerance)), func(wall int32) {
		if edge := a.sight.Edge(wall); edge.Flags&mesh.Reflex != 0 && a.sight.Sheet(a.sight.FaceOf(wall)) == a.sheet && edge.From.Vec().Dist(a.point) <= lattice.Tolerance {
			a.corners = append(a.corners, contour.Vertex{At: edge.From.Vec()})
		}
	})
	for i, corner := range a.corners {
		if a.clear(a.sheet, corner.At, a.point, a.sheet) {
			a.outliner.ring(a.corners[i:i+1], reach)
		}
	}
}

// An outliner draws round what lies within some reach of a ring: a strip off
// each side, and sectors off each corner. Each of these beams ends at a straight cap.
type outliner struct {
	// mesh stops the beams, unless it is nil.
	mesh *mesh.Mesh
	// sheet is that on which they begin.
	sheet int32
	// withWalls is set if the walls at which beams stop are wanted.
	withWalls bool
	from      geom.Vec
	segments  []geom.Segment

	// base and cap are where the beam in hand begins and ends; it comes from the cap's left.
	base, cap geom.Segment
	// onCap is set if the last segment is a part of that cap.
	onCap bool
	// first and last are the outermost rays of the ring so far, if open is set.
	first, last bound
	open        bool

	sweep  visibility.Sweep
	spots  []mesh.Spot
	pieces []Piece
}

// A bound is a ray at the side of a beam, and the part of it that is in the area.
type bound struct {
	ray visibility.Ray
	geom.Segment
}

// A chord of this turn falls short of its arc by 1 − cos 5.625°, which is 0.48%.
var sectorTurn = geom.V(1, 0).Turn(11.25)

// leastTurn is the sine under which two directions count as one: what [heading] can tell apart, with room for rounding.
const leastTurn = 0x1p-24

// heading returns a unit vector on the lattice, at a length that overflows no side test.
func heading(unit geom.Vec) lattice.Point { return lattice.Round(unit.Scale(1 << 28)) }

func (o *outliner) ring(ring []contour.Vertex, reach float64) {
	if !(reach > 0) {
		return
	}
	o.open = false
	if len(ring) == 1 {
		east, west := geom.V(1, 0), geom.V(-1, 0)
		o.corner(ring[0].At, east, west, reach)
		o.corner(ring[0].At, west, east, reach)
	}
	for i := 0; i < len(ring) && len(ring) > 1; i++ {
		side := geom.Segment{A: ring[i].At, B: ring[(i+1)%len(ring)].At}
		in, out := side.A.Sub(ring[(i+len(ring)-1)%len(ring)].At), side.B.Sub(side.A)
		normal := outward(out)
		if isConvex(in, out) {
			o.corner(side.A, outward(in), normal, reach)
		}
		o.strip(side, normal, reach)
	}
	if o.open {
		o.join(o.last, o.first)
	}
}

func outward(along geom.Vec) geom.Vec { return along.Unit().Perp().Scale(-1) }

// corner draws the sectors from one unit vector leftward to another, half a turn at most.
func (o *outliner) corner(apex, right, left geom.Vec, reach float64) {
	if o.mesh != nil {
		o.spots = o.mesh.FootingOn(o.spots[:0], o.sheet, apex)
	}
	toStart := o.from.Sub(apex).Unit()
	for right != left {
		next := right.Scale(sectorTurn.X).Add(right.Perp().Scale(sectorTurn.Y))
		if next.Cross(left) <= leastTurn {
			next = left
		}
		if right.Cross(toStart) > leastTurn && toStart.Cross(next) > leastTurn {
			o.sector(apex, right, toStart, reach)
			right = toStart
		}
		o.sector(apex, right, next, reach)
		right = next
	}
}

func (o *outliner) sector(apex, right, left geom.Vec, reach float64) {
	chord := func(apex geom.Vec) geom.Segment {
		return geom.Segment{A: apex.Add(right.Scale(reach)), B: apex.Add(left.Scale(reach))}
	}
	if o.mesh == nil {
		o.add(chord(apex))
		return
	}
	for _, spot := range o.spots {
		if at := spot.At.Vec(); right.Cross(left) > leastTurn {
			o.base, o.cap, o.onCap = geom.Segment{A: at, B: at}, chord(at), false
			o.sweep.Cone(o.mesh, spot, heading(right), heading(left), o)
		}
	}
}

func (o *outliner) strip(side geom.Segment, normal geom.Vec, reach float64) {
	far := geom.Segment{A: side.A.Add(normal.Scale(reach)), B: side.B.Add(normal.Scale(reach))}
	if o.mesh == nil {
		o.add(far)
		return
	}
	if o.withWalls {
		o.add(side)
	}
	o.base, o.cap, o.onCap = side, far, false
	splitter := newSplitter(o.mesh, o.sheet)
	o.pieces = splitter.appendPieces(o.pieces[:0], side)
	for _, p := range o.pieces {
		o.sweep.Strip(o.mesh, p.Face, lattice.Round(p.A), lattice.Round(p.B), heading(normal), o)
	}
}

func (o *outliner) Corner(int32) {}

// Window carries a beam on until a wall or the cap stops it, and draws its end.
func (o *outliner) Window(w visibility.Window) bool {
	along := o.cap.B.Sub(o.cap.A)
	room := func(p geom.Vec) float64 { return along.Cross(p.Sub(o.cap.A)) }
	if whole := o.mesh.Segment(w.Edge); o.mesh.Edge(w.Edge).Twin != mesh.None && max(room(whole.A), room(whole.B)) > 0 {
		return true
	}
	end := w.Segment(o.mesh)
	roomA, roomB := room(end.A), room(end.B)
	bend := end.A
	if (roomA > 0) != (roomB > 0) {
		bend = end.A.Lerp(end.B, roomA/(roomA-roomB))
	}
	if roomA <= 0 {
		end.A = w.Right.Meet(o.cap)
	}
	if roomB <= 0 {
		end.B = w.Left.Meet(o.cap)
	}
	if right := o.bound(w.Right, end.A); o.open {
		o.join(o.last, right)
	} else {
		o.first, o.open = right, true
	}
	if o.last = o.bound(w.Left, end.B); (roomA > 0) == (roomB > 0) {
		o.addEnd(end, roomA <= 0)
	} else {
		o.addEnd(geom.Segment{A: end.A, B: bend}, roomA <= 0)
		o.addEnd(geom.Segment{A: bend, B: end.B}, roomB <= 0)
	}
	return false
}

func (o *outliner) bound(ray visibility.Ray, end geom.Vec) bound {
	return bound{ray, geom.Segment{A: o.base.Nearest(end), B: end}}
}

// join draws the edge of a shadow between two beams, or the sides of both if they aren't neighbours.
func (o *outliner) join(left, right bound) {
	if left.ray == right.ray {
		o.add(geom.Segment{A: left.B, B: right.B})
	} else {
		o.add(left.Segment)
		o.add(right.Segment)
	}
}

func (o *outliner) addEnd(s geom.Segment, onCap bool) {
	switch {
	case onCap && o.onCap:
		o.segments[len(o.segments)-1].B = s.B
	case onCap:
		o.onCap = o.add(s)
	default:
		if o.onCap = false; o.withWalls {
			o.add(s)
		}
	}
}

// add leaves out a segment too short for the lattice.
func (o *outliner) add(s geom.Segment) (added bool) {
	if along := s.B.Sub(s.A); along.Dot(along) < 1 {
		return false
	}
	o.segments, o.onCap = append(o.segments, s), false
	return true
}
