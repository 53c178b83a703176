package survey

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
)

// An island is a connected component of a space's mesh.
type island struct {
	// Inside is a point of the island, near its middle.
	Inside geom.Vec
	// Rings has the outer outline first, and then one round each obstacle.
	Rings [][]geom.Vec
	// Faces are convex, and cover the island.
	Faces  [][]geom.Vec
	Bounds geom.Rect

	area, perimeter float64
	label           int32
}

// islands are all those of one space, the largest first.
type islands struct {
	all   []*island
	mesh  *mesh.Mesh
	index map[int32]int
}

func islandsOf(space *collider.Space) islands {
	m := site.Of(space).Mesh
	found := islands{mesh: m, index: map[int32]int{}}
	var all mesh.Set
	point := func(edge int32) geom.Vec { return m.Frame.Out(m.Segment(edge).A) }
	for face := range m.Faces() {
		label := m.Island(face)
		if _, known := found.index[label]; !known {
			found.index[label], found.all = len(found.all), append(found.all, &island{label: label})
		}
		is := found.all[found.index[label]]
		var corners []geom.Vec
		for i := range m.Sides(face) {
			corners = append(corners, point(face+int32(i)))
		}
		is.Faces = append(is.Faces, corners)
		all.Add(face)
	}
	m.TraceRims(nil, &all, func(edges []int32) {
		var ring []geom.Vec
		for _, edge := range edges {
			ring = append(ring, point(edge))
		}
		is := found.all[found.index[m.Island(m.FaceOf(edges[0]))]]
		is.Rings = append(is.Rings, ring)
	})
	for _, is := range found.all {
		is.measure(func(p geom.Vec) bool { i := found.at(p); return i >= 0 && found.all[i] == is })
	}
	slices.SortStableFunc(found.all, func(a, b *island) int { return cmp.Compare(b.area, a.area) })
	for i, is := range found.all {
		found.index[is.label] = i
	}
	return found
}

// at returns the index of the island that holds p, or −1.
func (is islands) at(p geom.Vec) int {
	if p.IsFinite() {
		if spots := is.mesh.Footing(nil, is.mesh.Frame.In(p)); len(spots) > 0 {
			return is.index[is.mesh.Island(spots[0].Face)]
		}
	}
	return -1
}

func (is *island) measure(holds func(geom.Vec) bool) {
	outer, most := 0, math.Inf(-1)
	for i, ring := range is.Rings {
		// A ring round an obstacle runs the other way, and its area is negative.
		if area, _ := areaOf(ring); area > most {
			outer, most = i, area
		}
		for side := range sidesOf(ring) {
			is.perimeter += side.Len()
		}
	}
	is.Rings[0], is.Rings[outer] = is.Rings[outer], is.Rings[0]
	is.Bounds = geom.BoundsOf(is.Rings[0]...)

	var moment geom.Vec
	most = -1
	for _, face := range is.Faces {
		area, centroid := areaOf(face)
		is.area, moment = is.area+area, moment.Add(centroid.Sub(is.Bounds.Min).Scale(area))
		if area > most {
			most, is.Inside = area, centroid
		}
	}
	if centroid := is.Bounds.Min.Add(moment.Scale(1 / is.area)); holds(centroid) {
		is.Inside = centroid
	}
}

// grownArea is the area within a radius of the island, by Steiner's formula. It
// counts twice what lies within that radius of two sides of a narrow gap.
func (is *island) grownArea(radius float64) float64 {
	holes := float64(len(is.Rings) - 1)
	return max(is.area+is.perimeter*radius+(1-holes)*math.Pi*radius*radius, is.area)
}

// areaOf returns a ring's signed area, and its centroid.
func areaOf(ring []geom.Vec) (area float64, centroid geom.Vec) {
	for side := range sidesOf(ring) {
		a, b := side.A.Sub(ring[0]), side.B.Sub(ring[0])
		triangle := a.Cross(b) / 2
		area, centroid = area+triangle, centroid.Add(a.Add(b).Scale(triangle/3))
	}
	if area == 0 {
		return 0, ring[0]
	}
	return area, ring[0].Add(centroid.Scale(1 / area))
}

func sidesOf(ring []geom.Vec) iter.Seq[geom.Segment] {
	return func(yield func(geom.Segment) bool) {
		for i, a := range ring {
			if !yield(geom.Segment{A: a, B: ring[(i+1)%len(ring)]}) {
				return
			}
		}
	}
}

// samples returns up to so many points, spread over the island by area.
func (is *island) samples(count int) (points []geom.Vec) {
	step, passed := is.area/float64(count), 0.0
	for _, face := range is.Faces {
		for i := 2; i < len(face); i++ {
			triangle := []geom.Vec{face[0], face[i-1], face[i]}
			area, _ := areaOf(triangle)
			for passed += area; len(points) < count && (float64(len(points))+0.5)*step < passed; {
				// The R2 sequence, folded into the triangle.
				n := float64(len(points) + 1)
				u, v := math.Mod(n*0.7548776662, 1), math.Mod(n*0.5698402910, 1)
				if u+v > 1 {
					u, v = 1-u, 1-v
				}
				points = append(points, face[0].Add(face[i-1].Sub(face[0]).Scale(u)).Add(face[i].Sub(face[0]).Scale(v)))
			}
		}
	}
	return points
}
