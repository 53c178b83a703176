package crowd

import (
	"iter"
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/queue"
)

// roomsAbout yields the places where an agent fits among the others, nearest to
// centre first, out to a limit. The caller may fill each before it asks for the next.
func (c *Crowd) roomsAbout(centre geom.Vec, a *agent, limit float64) iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		for at := range a.groundAbout(centre, tightSpacing, limit) {
			if c.index.isFree(c.agents, disc{at, a.radius}) && !yield(at) {
				return
			}
		}
	}
}

// groundAbout yields points where the agent may stand. It spreads from the
// walkable point nearest centre, so none is behind a wall or forbidden ground.
func (a *agent) groundAbout(centre geom.Vec, spacing, limit float64) iter.Seq[geom.Vec] {
	start, ok := a.build.space.Nearest(centre)
	if !ok {
		return slices.Values([]geom.Vec{})
	}
	rules := a.rules
	if !rules.Forbids() || !a.mayStand(start) {
		rules = nil
	}
	return spreadFrom(a.build.space, rules, start, spacing*a.radius, limit)
}

// spreadFrom yields points of the ground that is connected to start, nearest
// first. They lie on a triangular lattice of half the pitch. Where a wall cuts a
// step short, the point on the wall stands in, but comes later: so a passage that
// the lattice misses is still found, and the packing beside a wall stays regular.
func spreadFrom(space *collider.Space, rules *collider.Rules, start geom.Vec, pitch, limit float64) iter.Seq[geom.Vec] {
	type knot struct{ u, v int32 }
	type point struct {
		knot
		at geom.Vec
	}
	u := geom.V(pitch/2, 0)
	v := u.Turn(60)
	return func(yield func(geom.Vec) bool) {
		points, seen := []point{{at: start}}, map[knot]bool{{}: true}
		var front queue.Queue
		for front.Push(0, 0); front.Len() > 0; {
			_, i := front.Pop()
			from := points[i]
			if !yield(from.at) {
				return
			}
			for _, step := range [...]knot{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}} {
				k := knot{from.u + step.u, from.v + step.v}
				if seen[k] {
					continue
				}
				ideal := start.Add(u.Scale(float64(k.u))).Add(v.Scale(float64(k.v)))
				at := space.Slide(from.at, ideal.Sub(from.at))
				miss, turn := at.Dist(ideal), at.Dist(start)
				if miss > 0.45*pitch || turn > limit || rules != nil && math.IsInf(space.Cost(from.at, at, rules), 1) {
					continue
				}
				if miss > pitch/100 {
					turn += float64(pitch / 2)
				}
				front.Push(turn, int32(len(points)))
				points, seen[k] = append(points, point{k, at}), true
			}
		}
	}
}

// A discSet tells whether a disc overlaps any of many.
type discSet struct {
	side  float64
	cells map[geom.Vec][]disc
	large []disc // those that would cover too many cells
}

func newDiscSet(typicalRadius float64) *discSet {
	return &discSet{side: 4 * typicalRadius, cells: map[geom.Vec][]disc{}}
}

func (s *discSet) cell(p geom.Vec) geom.Vec {
	return geom.V(math.Floor(p.X/s.side), math.Floor(p.Y/s.side))
}

func (s *discSet) add(d disc) {
	if d.radius > s.side/2 {
		s.large = append(s.large, d)
	} else {
		s.cells[s.cell(d.at)] = append(s.cells[s.cell(d.at)], d)
	}
}

func (s *discSet) overlaps(d disc) bool {
	centre, reach := s.cell(d.at), int(math.Ceil(d.radius/s.side+0.5))
	if reach*reach > len(s.cells) {
		for _, discs := range s.cells {
			if slices.ContainsFunc(discs, d.overlaps) {
				return true
			}
		}
		reach = -1
	}
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if slices.ContainsFunc(s.cells[centre.Add(geom.V(float64(x), float64(y)))], d.overlaps) {
				return true
			}
		}
	}
	return slices.ContainsFunc(s.large, d.overlaps)
}
