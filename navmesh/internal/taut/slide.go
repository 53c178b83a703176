package taut

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// slide moves the crossings along their borders, as if the bends at corners were fixed, and returns the gain.
func (s *Straightener) slide() (gain float64) {
	for first := 1; first+1 < len(s.points); first++ {
		end := first
		for s.points[end].onBorder {
			end++
		}
		if end > first {
			gain += s.slideChain(s.points[first-1 : end+1])
		}
		first = end
	}
	return gain
}

func costOf(chain []point) (cost float64) {
	for i := 1; i < len(chain); i++ {
		cost += float64(chain[i].Price * chain[i].At.Dist(chain[i-1].At))
	}
	return cost
}

// slideChain moves all points but the two at the ends.
func (s *Straightener) slideChain(chain []point) (gain float64) {
	before, inner := costOf(chain), chain[1:len(chain)-1]
	for i := range inner {
		inner[i].At = search.Refract(s.portals[inner[i].portal].Segment, chain[i].At, chain[i+2].At, inner[i].Price, chain[i+2].Price)
	}
	// The two sides of a thin, dear strip hold each other in place, so they must move together.
	cost := costOf(chain)
	for step := 0; step < 8 && len(inner) > 1; step++ {
		last := cost
		if cost = s.newtonStep(chain, cost); cost >= last*(1-s.enough()) {
			break
		}
	}
	for i := range inner {
		s.portals[inner[i].portal].at = inner[i].At
	}
	return before - cost
}

// A row is one crossing's part of a tridiagonal system. It stands so far along a border of a length.
type row struct {
	from, way                 geom.Vec
	along, length             float64
	slope, curvature, coupled float64
	step                      float64
}

// newtonStep moves the crossings of a chain together, and returns its cost, which is no higher.
func (s *Straightener) newtonStep(chain []point, cost float64) float64 {
	s.rows = append(s.rows[:0], row{})
	for _, p := range chain[1 : len(chain)-1] {
		border := &s.portals[p.portal]
		length := border.Len()
		s.rows = append(s.rows, row{from: p.At, way: border.B.Sub(border.A).Scale(1 / length), along: border.A.Dist(p.At), length: length})
	}
	s.rows = append(s.rows, row{})
	rows := s.rows
	for i := 1; i < len(chain); i++ {
		// A leg of no length has a kink, which a step of the lattice rounds off.
		leg, price := chain[i].At.Sub(chain[i-1].At), chain[i].Price
		length := math.Sqrt(leg.Dot(leg) + 1)
		leg = leg.Scale(1 / length)
		a, b := &rows[i-1], &rows[i]
		aAlong, bAlong, stiffness := a.way.Dot(leg), b.way.Dot(leg), price/length
		a.slope, b.slope = a.slope-float64(price*aAlong), b.slope+float64(price*bAlong)
		a.curvature += float64(stiffness * (1 - float64(aAlong*aAlong)))
		b.curvature += float64(stiffness * (1 - float64(bAlong*bAlong)))
		a.coupled = -float64(stiffness * (a.way.Dot(b.way) - float64(aAlong*bAlong)))
	}
	// Thomas's algorithm. A crossing that presses against an end of its border stays.
	for i := 1; i+1 < len(rows); i++ {
		r, before := &rows[i], &rows[i-1]
		if r.along == 0 && r.slope > 0 || r.along >= r.length && r.slope < 0 {
			before.coupled, r.coupled, r.slope = 0, 0, 0
		}
		// Damped so that no step is much longer than its border.
		r.curvature += math.Abs(r.slope) / r.length
		if before.coupled != 0 {
			share := before.coupled / before.curvature
			r.curvature, r.slope = r.curvature-float64(share*before.coupled), r.slope-float64(share*before.slope)
		}
		if !(r.curvature > 0) {
			r.curvature, r.coupled, r.slope = 1, 0, 0
		}
	}
	for i := len(rows) - 2; i > 0; i-- {
		rows[i].step = -(rows[i].slope + float64(rows[i].coupled*rows[i+1].step)) / rows[i].curvature
	}
	for share := 1.0; share > 1.0/256; share /= 3 {
		for i := 1; i+1 < len(rows); i++ {
			r, border := &rows[i], &s.portals[chain[i].portal]
			switch along := r.along + float64(share*r.step); {
			case !(along > search.OnLine):
				chain[i].At = border.A
			case along >= r.length-search.OnLine:
				chain[i].At = border.B
			default:
				chain[i].At = border.A.Add(r.way.Scale(along))
			}
		}
		if moved := costOf(chain); moved < cost {
			return moved
		}
	}
	for i := 1; i+1 < len(rows); i++ {
		chain[i].At = rows[i].from
	}
	return cost
}
