// Package extent outlines ground that is given face by face, as convex pieces.
//
// Within a face, the outline is what no other piece covers of each piece's edges. Along a side of
// a face, it is what that face covers and the next does not. So nothing is compared across faces.
package extent

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// An Extent is some ground of a mesh.
type Extent struct {
	mesh  *mesh.Mesh
	faces []covered
	// places has that of each face in faces.
	places search.Numbers
	// The spans of the ith side run from starts[i] up to starts[i+1].
	spans  []span
	starts []int32
	// outlines has the segments found so far, by sheet.
	outlines map[int32][]geom.Segment

	face   []bound
	pieces [][]bound
	ring   []geom.Vec
	hidden []span
}

// A covered face has its sides in the extent's starts from first on. If it is whole, that is None.
type covered struct{ face, first int32 }

// A span is a part of a segment, as shares of it.
type span struct{ from, to float64 }

var whole = []span{{0, 1}}

// A bound is an edge of a convex ring, with its inward normal of length 1.
type bound struct{ from, inward geom.Vec }

// New returns an extent with no ground.
func New(m *mesh.Mesh) *Extent {
	return &Extent{mesh: m, starts: []int32{0}, outlines: map[int32][]geom.Segment{}}
}

// AddWhole adds all of a face. No face may be added twice.
func (x *Extent) AddWhole(face int32) { x.add(covered{face, mesh.None}) }

func (x *Extent) add(c covered) {
	x.places.Add(c.face, int32(len(x.faces)))
	x.faces = append(x.faces, c)
}

// AddPart adds what a face shares with some convex rings, which run to the left.
func (x *Extent) AddPart(face int32, rings [][]geom.Vec) {
	x.add(covered{face, int32(len(x.starts) - 1)})
	x.ring = x.ring[:0]
	for _, side := range x.mesh.Sides(face) {
		x.ring = append(x.ring, side.From.Vec())
	}
	x.face = appendBounds(x.face[:0], x.ring)
	x.pieces = slices.Grow(x.pieces[:0], len(rings))[:len(rings)]
	for i, ring := range rings {
		x.pieces[i] = appendBounds(x.pieces[i][:0], ring)
	}
	for i := range x.face {
		x.spans = append(x.spans, x.coverOf(edgeOf(x.face, i), -1)...)
		x.starts = append(x.starts, int32(len(x.spans)))
	}
	sheet := x.mesh.Sheet(face)
	outline := x.outlines[sheet]
	for own, piece := range x.pieces {
		for i := range piece {
			edge, out := edgeOf(piece, i), piece[i].inward.Scale(-swelling(own))
			edge.A, edge.B = edge.A.Add(out), edge.B.Add(out)
			if inFace := clip(edge, x.face, 0); inFace.from < inFace.to {
				outline = appendRest(outline, edge, inFace, x.coverOf(edge, own))
			}
		}
	}
	x.outlines[sheet] = outline
}

// Outlines returns the segments round each sheet's part, with that to their left. It may be called once.
func (x *Extent) Outlines() map[int32][]geom.Segment {
	m := x.mesh
	for _, c := range x.faces {
		for i, side := range m.Sides(c.face) {
			x.hidden = x.hidden[:0]
			if !side.EndsSheet() {
				for _, s := range slices.Backward(x.spansOn(side.Twin)) {
					x.hidden = append(x.hidden, span{1 - s.to, 1 - s.from})
				}
			}
			if slices.Equal(x.hidden, whole) {
				continue
			}
			edge, sheet := c.face+int32(i), m.Sheet(c.face)
			for _, s := range x.spansOn(edge) {
				x.outlines[sheet] = appendRest(x.outlines[sheet], m.Segment(edge), s, x.hidden)
			}
		}
	}
	return x.outlines
}

// spansOn returns, in order, what a half-edge's own face covers of it.
func (x *Extent) spansOn(edge int32) []span {
	face := x.mesh.FaceOf(edge)
	place := x.places.Get(face)
	if place == mesh.None {
		return nil
	}
	first := x.faces[place].first
	if first == mesh.None {
		return whole
	}
	return x.spans[x.starts[first+edge-face]:x.starts[first+edge-face+1]]
}

// shortest is the least length of a ring's edge, in lattice steps. Rounding would decide the direction of a shorter one.
const shortest = 0.5

func appendBounds(bounds []bound, ring []geom.Vec) []bound {
	for i, at := range ring {
		if i == 0 || at.Dist(bounds[len(bounds)-1].from) >= shortest && at.Dist(ring[0]) >= shortest {
			bounds = append(bounds, bound{from: at})
		}
	}
	if len(bounds) < 3 {
		return bounds[:0]
	}
	for i := range bounds {
		edge := edgeOf(bounds, i)
		bounds[i].inward = edge.B.Sub(edge.A).Unit().Perp()
	}
	return bounds
}

func edgeOf(bounds []bound, i int) geom.Segment {
	return geom.Segment{A: bounds[i].from, B: bounds[(i+1)%len(bounds)].from}
}

// swelling is by how many lattice steps a piece is grown, so that none of its edges coincides with another's or the face's.
func swelling(piece int) float64 { return float64(1e-4 * float64(1+piece)) }

// coverOf returns, in order and apart, the spans of a segment that lie in the pieces other than one.
func (x *Extent) coverOf(s geom.Segment, own int) []span {
	x.hidden = x.hidden[:0]
	for i, piece := range x.pieces {
		if i == own || len(piece) == 0 {
			continue
		}
		if inside := clip(s, piece, swelling(i)); inside.from < inside.to {
			x.hidden = append(x.hidden, inside)
		}
	}
	slices.SortFunc(x.hidden, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	joined := x.hidden[:0]
	for _, s := range x.hidden {
		if last := len(joined) - 1; last >= 0 && s.from <= joined[last].to {
			joined[last].to = max(joined[last].to, s.to)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// clip returns the span of a segment that is within a margin of a convex ring (Cyrus and Beck, 1978).
func clip(s geom.Segment, bounds []bound, margin float64) span {
	inside := span{0, 1}
	for i := range bounds {
		edge := &bounds[i]
		a, b := s.A.Sub(edge.from).Dot(edge.inward)+margin, s.B.Sub(edge.from).Dot(edge.inward)+margin
		switch {
		case a < 0 && b < 0:
			return span{}
		case a < 0:
			inside.from = max(inside.from, a/(a-b))
		case b < 0:
			inside.to = min(inside.to, a/(a-b))
		}
	}
	return inside
}

// appendRest appends what is left of a segment's span without some others, which are in order.
func appendRest(dst []geom.Segment, s geom.Segment, of span, hidden []span) []geom.Segment {
	for i := 0; of.from < of.to; i++ {
		gap := span{of.to, of.to}
		if i < len(hidden) {
			gap = hidden[i]
		}
		if of.from < gap.from {
			dst = append(dst, geom.Segment{A: s.A.Lerp(s.B, of.from), B: s.A.Lerp(s.B, min(gap.from, of.to))})
		}
		of.from = max(of.from, gap.to)
	}
	return dst
}
