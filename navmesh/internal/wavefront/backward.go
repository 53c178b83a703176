package wavefront

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// BeginBackward starts a search from a problem's goals, for [Engine.Lookup]. They must
// be points, or a building's walls with its centre. The problem has no starts.
func (e *Engine) BeginBackward(p *search.Problem) {
	e.Guide, e.KeepsBeams, e.Backward = nil, true, true
	e.Begin(p)
	for _, piece := range p.Goals.Pieces {
		if !piece.IsStretch {
			e.radiateAround(piece.Spot(), source{parent: none})
			continue
		}
		for _, end := range [2]geom.Vec{piece.A, piece.B} {
			e.radiateAround(e.Settle(mesh.Foot{Edge: piece.Wall, At: end}), source{cost: p.Goals.Remainder(end), parent: none})
		}
		e.shineThrough(&piece)
	}
}

// shineThrough sends the wave from a building's centre out through a stretch of its wall.
func (e *Engine) shineThrough(piece *search.Piece) {
	line, centre := e.Segment(piece.Wall), source{price: e.Goals.CentrePrice, parent: none, corner: none, face: none}
	way, length := line.B.Sub(line.A), line.Len()
	offset := e.Goals.Centre.Sub(line.A)
	// A centre in front of the wall is as far from it as its mirror image.
	w := window{
		profile: profile{0, float64(centre.price * length), offset.Dot(way) / way.Dot(way), max(math.Abs(offset.Cross(way))/length, 1) / length},
		span:    span{piece.A.Dist(line.A) / length, min(1, piece.B.Dist(line.A)/length)}, edge: piece.Wall,
	}
	if w.from >= w.to {
		return
	}
	centre.at, centre.aperture = line.A.Add(way.Scale(w.foot)).Sub(way.Perp().Scale(w.depth)), piece.Segment
	if w.source = e.addSource(centre); centre.price == e.Price(piece.Face) {
		e.insert(w, line)
	} else {
		e.refract(w, line, length, e.Price(piece.Face))
	}
}

// Lookup returns the cheapest way from some spots, and whether the search has gone
// far enough for that to be final. Beams that were cast after that point don't count,
// so the answer is the same however much further it has gone. Its Goal indexes the spots.
func (e *Engine) Lookup(spots []mesh.Spot) (best search.Ending, final bool) {
	e.found = e.found[:0]
	for _, spot := range spots {
		if first := e.firstBeam.Get(spot.Face); first != none {
			for i := e.beams[first].before; i != first; i = e.beams[i].before {
				e.found = append(e.found, i)
			}
			e.found = append(e.found, first)
		}
	}
	slices.Sort(e.found)
	best = search.NoEnding(math.Inf(1))
	for _, i := range e.found {
		b := &e.beams[i]
		if b.front >= best.Cost {
			break
		}
		for k, spot := range spots {
			if cost := e.costTo(b, spot.At.Vec()); spot.Face == b.Face && cost < best.Cost {
				best = search.Ending{At: spot.At.Vec(), Cost: cost, Walk: cost, From: i, Goal: int32(k)}
			}
		}
	}
	return best, e.front >= best.Cost || e.held == none && e.open.Len() == 0
}

// AppendLookedUp appends the steps from the spot that Lookup chose to the goal.
func (e *Engine) AppendLookedUp(dst []search.Step, end search.Ending) []search.Step {
	first, kept := len(dst), len(e.sources)
	end.From = e.sourceFor(&e.beams[end.From], end.At)
	dst, e.sources = e.AppendRoute(dst, end), e.sources[:kept]
	search.Reverse(dst[first:])
	return dst
}
