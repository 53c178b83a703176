package collider

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/pool"
	"github.com/gridless/gridless/internal/visibility"
)

// AppendVisible appends the corners of the visibility polygon of a point: the
// ground to which there is a clear line from it. They run round the point, +X
// toward +Y. For a line of sight, ask a space of radius 0 whose mover passes what
// can be seen over.
//
// If within is over 0, the polygon ends at that distance, with chords that fall
// at most 0.13% short of it. Nothing is appended if from is blocked, or within is
// negative or NaN. From a point on a thin wall, one of its sides is seen.
func (s *Space) AppendVisible(dst []geom.Vec, from geom.Vec, within float64) []geom.Vec {
	var room footing
	start := s.footing(&room, from)
	if len(start) == 0 || !(within >= 0) {
		return dst
	}
	eye, v := s.site.Viewpoint(start[0]), viewers.Get()
	defer viewers.Put(v)
	*v = viewer{Mesh: s.site.Mesh, sweep: v.sweep, ring: v.ring[:0], apex: eye.At.Vec(), reach: 4 * lattice.Limit, heading: axes[0], wall: mesh.None}
	if within > 0 {
		v.reach = min(v.reach, within/s.frame.Step)
	}
	for v.quadrant = range 4 {
		v.sweep.Cone(v.Mesh, eye, axes[v.quadrant], axes[(v.quadrant+1)%4], v)
	}
	v.turnTo(axes[0])
	v.endArc()
	ring := v.ring
	if last := len(ring) - 1; last > 0 && ring[0].Dist(ring[last]) < 1 {
		ring = ring[:last]
	}
	// The sweep began on an axis, most likely in the middle of a wall.
	if last := len(ring) - 1; last > 2 && (geom.Segment{A: ring[last], B: ring[1]}).Dist(ring[0]) < 1 {
		ring = ring[1:]
	}
	for _, p := range ring {
		dst = append(dst, s.frame.Out(v.apex.Add(p)))
	}
	v.Mesh = nil
	return dst
}

var (
	viewers pool.Of[viewer]
	axes    = [4]lattice.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}
	// spokes are the directions in which the chords of a range's circle meet, by quadrant.
	spokes = func() (all [4][16]geom.Vec) {
		for i := range 64 {
			all[i/16][i%16] = geom.V(1, 0).Turn(float64(i) * 360 / 64)
		}
		return all
	}()
)

// A viewer is the visitor that draws a visibility polygon. Its points are relative to the apex.
type viewer struct {
	*mesh.Mesh
	sweep visibility.Sweep
	apex  geom.Vec
	reach float64
	ring  []geom.Vec

	quadrant int
	// heading is how far round the polygon has come.
	heading lattice.Point
	// wall is that on which the ring's last two points lie, or None.
	wall int32
	// arcEnd, unless zero, is where the arc under way has got to.
	arcEnd geom.Vec
}

func (v *viewer) Corner(int32) {}

func (v *viewer) Window(w visibility.Window) bool {
	edge := v.Segment(w.Edge)
	portal := v.Edge(w.Edge).Twin != mesh.None
	if portal && v.reach >= 4*lattice.Limit {
		return true
	}
	a, b := edge.Nearest(w.Right.Meet(edge)).Sub(v.apex), edge.Nearest(w.Left.Meet(edge)).Sub(v.apex)
	inRange := geom.Segment{A: a, B: b}.Dist(geom.Vec{}) < v.reach
	if portal && inRange {
		return true
	}
	v.turnTo(w.Right.Toward)
	if v.heading = w.Left.Toward; !inRange {
		v.arc(w.Right.Toward.Vec(), w.Left.Toward.Vec())
		return false
	}
	along := b.Sub(a).Unit()
	foot := a.Sub(along.Scale(a.Dot(along)))
	half := along.Scale(math.Sqrt(max(0, float64(v.reach*v.reach)-foot.Dot(foot))))
	if a.Len() > v.reach {
		a = foot.Sub(half)
		v.arc(w.Right.Toward.Vec(), a)
	}
	if b.Len() <= v.reach {
		v.line(w.Edge, a, b)
		return false
	}
	v.line(w.Edge, a, foot.Add(half))
	v.arc(foot.Add(half), w.Left.Toward.Vec())
	return false
}

// turnTo goes through the apex if nothing was seen up to a direction, as when that is on a wall.
func (v *viewer) turnTo(direction lattice.Point) {
	if v.heading.Cross(direction) != 0 || v.heading.Dot(direction) < 0 {
		v.endArc()
		v.add(geom.Vec{})
	}
}

func (v *viewer) line(wall int32, a, b geom.Vec) {
	v.endArc()
	if wall == v.wall && v.ring[len(v.ring)-1].Dist(a) < 1 {
		v.ring = v.ring[:len(v.ring)-1]
	} else {
		v.add(a)
	}
	known := len(v.ring)
	if v.add(b); len(v.ring) > known {
		v.wall = wall
	}
}

func (v *viewer) arc(right, left geom.Vec) {
	if v.arcEnd == (geom.Vec{}) {
		v.add(right.Unit().Scale(v.reach))
	}
	for _, spoke := range spokes[v.quadrant] {
		if right.Cross(spoke) >= 0 && spoke.Cross(left) > 0 {
			v.add(spoke.Scale(v.reach))
		}
	}
	v.arcEnd = left.Unit().Scale(v.reach)
}

func (v *viewer) endArc() {
	if v.arcEnd != (geom.Vec{}) {
		v.add(v.arcEnd)
		v.arcEnd = geom.Vec{}
	}
}

// add leaves out a point that is within one step of the last.
func (v *viewer) add(p geom.Vec) {
	if v.wall = mesh.None; len(v.ring) == 0 || v.ring[len(v.ring)-1].Dist(p) >= 1 {
		v.ring = append(v.ring, p)
	}
}
