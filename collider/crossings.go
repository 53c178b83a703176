package collider

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/pool"
)

// A Crossing is a stretch of a walk that lies in one region.
type Crossing struct {
	Region ID
	Kind   Kind
	// Enter and Leave are its ends. The walk may turn between them.
	Enter, Leave geom.Vec
	// From and To are the lengths walked up to those ends.
	From, To float64
}

// AppendCrossings appends, in order, the stretches of the walk through the points
// that lie in a region. They are those that [Space.Cost] charges under the rules:
// the topmost region counts, and along a border the cheaper side. A mere touch is
// left out. The walk should pass [Space.Check], as nothing is found beyond a wall.
func (s *Space) AppendCrossings(dst []Crossing, points []geom.Vec, rules *Rules) []Crossing {
	if !s.snapshot.HasRegions() {
		return dst
	}
	// A touch lasts for a blur to either side, and longer the more shallow it is.
	touch, first, walked := float64(s.frame.Arrival()*s.frame.Step), len(dst), 0.0
	var open Crossing
	sheet := s.site.On
	end := func() {
		switch last := len(dst) - 1; {
		case open.Region == ID{} || open.To-open.From <= touch:
		case last >= first && dst[last].Region == open.Region && open.From-dst[last].To <= touch:
			dst[last].Leave, dst[last].To = open.Leave, open.To
		default:
			dst = append(dst, open)
		}
	}
	for i := 1; i < len(points) && s.frame.Holds(points[i-1]) && s.frame.Holds(points[i]); i++ {
		a, b := points[i-1], points[i]
		line, length := s.line(a, b), a.Dist(b)
		s.site.Runs(sheet, line, blur, func(region int32) float64 { return s.price(region, rules) }, func(run mesh.Run) {
			s.regionsAlong(line, run, func(it *item, from, to float64) {
				from, to = from/line.Len(), to/line.Len()
				next := Crossing{Enter: a.Lerp(b, from), From: walked + float64(from*length)}
				if it != nil {
					next.Region, next.Kind = it.id, it.kind()
				}
				if next.Region != open.Region {
					end()
					open = next
				}
				if open.Leave, open.To = a.Lerp(b, to), walked+float64(to*length); to == 1 {
					open.Leave = b
				}
			})
		})
		walked, sheet = walked+length, s.sheetAfter(sheet, line)
	}
	end()
	return dst
}

// sheetAfter returns the sheet on which a straight walk from one ends.
func (s *Space) sheetAfter(sheet int32, line geom.Segment) int32 {
	var from, to footing
	if s.site.HasDecks() {
		if ends := s.site.Walk(to[:0], s.site.FootingOn(from[:0], sheet, line.A), line); len(ends) > 0 {
			return s.site.Sheet(ends[0].Face)
		}
	}
	return sheet
}

// A parting is the scratch for telling apart the regions of one terrain.
type parting struct {
	pen
	regions []*item
	cuts    []float64
}

var partings pool.Of[parting]

// regionsAlong parts a run, which is of one terrain, by the latest region of that terrain at each place.
func (s *Space) regionsAlong(line geom.Segment, run mesh.Run, visit func(it *item, from, to float64)) {
	if run.Region == 0 {
		visit(nil, run.From, run.To)
		return
	}
	p := partings.Get()
	defer partings.Put(p)
	ahead := line.B.Sub(line.A).Unit()
	at := func(along float64) geom.Vec { return line.A.Add(ahead.Scale(along)) }
	p.regions, p.cuts = p.regions[:0], append(p.cuts[:0], run.From, run.To)
	ends := [2]lattice.Point{lattice.Round(at(run.From)), lattice.Round(at(run.To))}
	near := func(r geom.Rect) bool { return lattice.Around(s.frame.RectIn(r).Grow(2*blur)).Meets(ends[0], ends[1]) }
	s.ground.trees[regionRole].each(near, func(it *item) {
		if it.label == run.Region {
			p.regions = append(p.regions, it)
		}
	})
	if len(p.regions) == 1 && p.regions[0].terrain() != openGround {
		visit(p.regions[0], run.From, run.To)
		return
	}
	window := bvh.Tree{Leaves: []geom.Rect{geom.BoundsOf(at(run.From), at(run.To))}}
	for _, it := range p.regions {
		it.figure.Near(&window, blur, &p.ring, func(_ int, stroke contour.Stroke) {
			p.cutAt(p.draw(s.frame, &stroke, 0, lattice.Tolerance), line.A, ahead, run)
		})
	}
	slices.Sort(p.cuts)
	for i := 1; i < len(p.cuts); i++ {
		visit(s.latestAt(at((p.cuts[i-1]+p.cuts[i])/2), run.Region), p.cuts[i-1], p.cuts[i])
	}
}

// cutAt notes where a curve crosses a run.
func (p *parting) cutAt(curve []contour.Vertex, origin, ahead geom.Vec, run mesh.Run) {
	for i, v := range curve {
		a, b := v.At.Sub(origin), curve[(i+1)%len(curve)].At.Sub(origin)
		if here, there := ahead.Cross(a), ahead.Cross(b); (here < 0) != (there < 0) {
			if along := ahead.Dot(a.Lerp(b, here/(here-there))); run.From < along && along < run.To {
				p.cuts = append(p.cuts, along)
			}
		}
	}
}

// latestAt returns the latest region with a label that a point is in or, failing that, the nearest.
func (s *Space) latestAt(at geom.Vec, label int32) (best *item) {
	near, least := geom.BoundsOf(at).Grow(2*blur), math.Inf(1)
	window := bvh.Tree{Leaves: []geom.Rect{near}}
	s.ground.trees[regionRole].search(s.frame.RectOut(near), func(it *item) bool {
		if it.label != label {
			return true
		}
		if gap := it.gap(s.frame, s.frame.Out(at), 0, &window); best == nil || gap < least || gap == least && it.id.serial > best.id.serial {
			best, least = it, gap
		}
		return true
	})
	return best
}
