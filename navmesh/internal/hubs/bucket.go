package hubs

import (
	"math"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A bucket lists the visibility cones in which corners see into one face.
type bucket struct {
	// The cones from first lead on to the labels. Those from local up to end serve
	// only paths that end in localEnds, and a query whose other end isn't there skips them.
	first, local, end uint32
	// portal is that of a leaf, a face with only one, or else none. A leaf lists only its own
	// corners, and sees the rest in the cones of the face beyond its portal.
	portal    int32
	localEnds lattice.Box
}

// A cone is a corner's visibility cone, as it enters one face.
type cone struct {
	right, width angle
	// onward is where a path that comes to the corner from the face may go.
	onward labelRef
}

// bucketOf is unique because a face is named by the first of at least three half-edges.
func bucketOf(face int32) uint32 { return uint32(face) / 3 }

var nowhere = lattice.Box{Min: lattice.Point{X: math.MaxInt32, Y: math.MaxInt32}, Max: lattice.Point{X: math.MinInt32, Y: math.MinInt32}}

func newBucket(m *mesh.Mesh, face int32) bucket {
	r, portals := bucket{portal: none, localEnds: nowhere}, 0
	for i, side := range m.Sides(face) {
		if side.Twin != none {
			r.portal, portals = face+int32(i), portals+1
		}
	}
	if portals > 1 {
		r.portal = none
	}
	return r
}

// firstBearing returns the bearing of a fan's first edge, or more than any.
func firstBearing(fan []edge) angle {
	if len(fan) == 0 {
		return math.MaxUint32
	}
	return fan[0].bearing
}

// localBearing returns the bearing under which a path leaves a wedge by no edge of the core and no first edge.
func (g *graph) localBearing(w wedge) angle {
	return min(firstBearing(g.core[w]), firstBearing(g.firstEdges[w]))
}

// localEnds bounds, for each wedge, where a path can end that leaves it under the
// local bearing. Such a path takes at most one edge, which no other can follow.
func (g *graph) localEnds() []lattice.Box {
	extents := make([]lattice.Box, len(g.buckets))
	for face := range g.mesh.Faces() {
		box := g.mesh.Bounds(face)
		for _, side := range g.mesh.Sides(face) {
			if side.Twin != none && g.isLeaf(g.mesh.FaceOf(side.Twin)) {
				box = box.Union(g.mesh.Bounds(g.mesh.FaceOf(side.Twin)))
			}
		}
		extents[bucketOf(face)] = box
	}
	seenUnder := func(w wedge, bearing angle) lattice.Box {
		box := nowhere
		for _, s := range g.swept[w] {
			if min(g.bearing(w, s.right), g.bearing(w, s.left)) < bearing {
				box = box.Union(extents[bucketOf(s.face)])
			}
		}
		return box
	}
	ends, localEnds := make([]lattice.Box, len(g.fans)), make([]lattice.Box, len(g.fans))
	for w, fan := range g.fans {
		ends[w] = seenUnder(wedge(w), firstBearing(fan))
	}
	for w, fan := range g.fans {
		bearing := g.localBearing(wedge(w))
		localEnds[w] = seenUnder(wedge(w), bearing)
		for i := 0; i < len(fan) && fan[i].bearing < bearing; i++ {
			localEnds[w] = localEnds[w].Union(ends[fan[i].onward])
		}
	}
	return localEnds
}

// packBuckets turns the cones that were swept from each corner into those of each face.
func (p *packer) packBuckets() error {
	g, localEnds := p.graph, p.graph.localEnds()
	for _, swept := range g.swept {
		for _, s := range swept {
			p.buckets[bucketOf(s.face)].end++
		}
	}
	// A bucket fills from both ends, and first counts up for now.
	total := uint32(0)
	for face := range g.mesh.Faces() {
		r := &p.buckets[bucketOf(face)]
		r.first, total = total, total+r.end
		r.local, r.end = total, total
	}
	p.cones = make([]cone, total)
	for w, swept := range g.swept {
		if err := p.Halt(); err != nil {
			return err
		}
		onward := wedge(w).opposite()
		for _, s := range swept {
			r, c := &p.buckets[bucketOf(s.face)], cone{s.right, s.left - s.right, p.labelRef(onward, 0)}
			if limit := max(g.tautLimit(onward, s.right+halfTurn), g.tautLimit(onward, s.left+halfTurn)); limit < g.localBearing(onward) {
				r.local, r.localEnds = r.local-1, r.localEnds.Union(localEnds[onward])
				p.cones[r.local] = c
			} else {
				c.onward = p.labelRef(onward, p.tautEntries(onward, limit)+within(g.firstEdges[onward], limit))
				p.cones[r.first] = c
				r.first++
			}
		}
	}
	total = 0
	for face := range g.mesh.Faces() {
		r := &p.buckets[bucketOf(face)]
		r.first, total = total, r.end
	}
	return nil
}

// conesOf returns the cones of a face that matter if the other end of the path is in a box.
func (x *Index) conesOf(face int32, other lattice.Box) []cone {
	r := &x.buckets[bucketOf(face)]
	if r.localEnds.Intersects(other) {
		return x.cones[r.first:r.end]
	}
	return x.cones[r.first:r.local]
}
