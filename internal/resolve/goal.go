// Package resolve is goal resolution: it works out where a walk starts and may
// end, by the rules that all planners share. Positions are in lattice units
// unless said otherwise.
package resolve

import (
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
)

// A Goal holds the two ends of one walk on foot, and keeps its memory for the next.
type Goal struct {
	// Starts and Ends lie on one island. There are several of either only on a thin wall.
	Starts, Ends []mesh.Spot
	// Stretches are a building's walls on that island, in order of wall. A walk
	// may end on any; Ends holds their point nearest to the goal.
	Stretches []mesh.Stretch
	// Reaches is set if ending so counts as arriving, and AsGiven if Ends are the goal itself.
	Reaches, AsGiven bool
	// Area is the query's. If it can be walked to, a walk to Ends enters it.
	Area Area
	// inRange is set if the start is in the area.
	inRange bool

	resolver Resolver
	found    []End
}

// Set resolves a query, given the start and the goal, in world units, that
// [gridless.Path.Begin] found. It is false if the start is blocked.
func (g *Goal) Set(space *collider.Space, q gridless.Query, start, goal geom.Vec) (ok bool) {
	s := site.Of(space)
	start, goal = s.Frame.In(start), s.Frame.In(goal)
	g.resolver.Site, g.resolver.Start = s, g
	defer func() { g.resolver.Site = nil }()
	if g.inRange = g.Area.Set(space, q) && g.Area.Contains(start); g.inRange {
		return g.toStandIn(s.Mesh, start, start)
	}
	if !IsBuilding(space, q.Target) {
		ok = g.toPoint(s.Mesh, start, goal)
	} else {
		ok = g.toBuilding(space, start, goal, q.Target)
	}
	if ok && g.Area.Ranged() && !g.Area.Contains(g.Ends[0].At.Vec()) {
		g.Starts = s.Footing(g.Starts[:0], start)
		if p, found := g.nearestOnRim(g.Ends[0].At.Vec()); found {
			return g.toStandIn(s.Mesh, start, p)
		}
		g.keepToIsland(s.Mesh)
	}
	return ok
}

// IsBuilding reports whether a query's Target is set, and solid to the space's
// mover. If not, the walk is to a point: To, or the Target's centroid.
func IsBuilding(space *collider.Space, target collider.ID) bool {
	kind, isSet := space.Snapshot().Kind(target)
	return isSet && !slices.Contains(space.Mover().Passes, kind)
}

// toStandIn ends the walk at a point of the area.
func (g *Goal) toStandIn(m *mesh.Mesh, start, p geom.Vec) bool {
	ok := g.toPoint(m, start, p)
	g.AsGiven = false
	return ok
}

// nearestOnRim returns, of the middles of the rim's pieces that can be walked to,
// the one nearest to p. A middle is clear of the walls at which a piece ends.
func (g *Goal) nearestOnRim(p geom.Vec) (best geom.Vec, found bool) {
	g.found = g.resolver.AppendRim(g.found[:0], 0, &g.Area)
	for _, end := range g.found {
		if at := end.A.Lerp(end.B, 0.5); !found || at.Dist(p) < best.Dist(p) {
			best, found = at, true
		}
	}
	return best, found
}

// toPoint ends the walk at a goal, or else at the nearest point that can be walked to.
func (g *Goal) toPoint(m *mesh.Mesh, start, goal geom.Vec) bool {
	if g.Starts, g.Stretches = m.Footing(g.Starts[:0], start), g.Stretches[:0]; len(g.Starts) == 0 {
		return false
	}
	g.found, g.Ends = g.resolver.AppendPoint(g.found[:0], 0, 0, goal), g.Ends[:0]
	for i := range g.found {
		g.Ends = append(g.Ends, g.found[i].Spot())
	}
	g.Reaches, g.AsGiven = len(g.Ends) > 0, len(g.Ends) > 0
	if !g.AsGiven {
		if g.Ends = m.Nearest(g.Ends, goal, g.Starts); len(g.Ends) == 0 {
			return false
		}
		g.Ends = g.Ends[:1]
		g.Reaches = g.resolver.Arrives(0, goal, g.Ends[0].At.Vec().Dist(goal))
	}
	g.keepToIsland(m)
	return true
}

// toBuilding ends the walk at a building or, if none of its walls
// can be walked to, as near to its centre as can be.
func (g *Goal) toBuilding(space *collider.Space, start, center geom.Vec, building collider.ID) bool {
	m := g.resolver.Site.Mesh
	g.Starts = m.Footing(g.Starts[:0], start)
	best := mesh.Foot{Edge: mesh.None, Dist: math.Inf(1)}
	g.found, g.Stretches = g.resolver.AppendBuilding(g.found[:0], space, 0, building), g.Stretches[:0]
	for _, stretch := range g.found {
		g.Stretches = append(g.Stretches, mesh.Stretch{Segment: stretch.Segment, Wall: stretch.Wall})
		if at := stretch.Nearest(center); at.Dist(center) < best.Dist {
			best = mesh.Foot{Edge: stretch.Wall, At: at, Dist: at.Dist(center)}
		}
	}
	if best.Edge == mesh.None {
		ok := g.toPoint(m, start, center)
		g.Reaches = false
		return ok
	}
	g.Ends, g.Reaches, g.AsGiven = append(g.Ends[:0], m.Settle(best)), true, false
	g.keepToIsland(m)
	return true
}

// LeadsTo reports whether a face is on an island of the starts.
func (g *Goal) LeadsTo(face int32) bool {
	m := g.resolver.Site
	return slices.ContainsFunc(g.Starts, func(start mesh.Spot) bool { return m.Island(start.Face) == m.Island(face) })
}

// keepToIsland settles on which side of a thin wall the walk is made.
func (g *Goal) keepToIsland(m *mesh.Mesh) {
	island := m.Island(g.Ends[0].Face)
	elsewhere := func(spot mesh.Spot) bool { return m.Island(spot.Face) != island }
	g.Starts, g.Ends = slices.DeleteFunc(g.Starts, elsewhere), slices.DeleteFunc(g.Ends, elsewhere)
	g.Stretches = slices.DeleteFunc(g.Stretches, func(s mesh.Stretch) bool { return m.Island(m.FaceOf(s.Wall)) != island })
}

// On returns the stretches of one wall.
func (g *Goal) On(wall int32) []mesh.Stretch {
	first := slices.IndexFunc(g.Stretches, func(s mesh.Stretch) bool { return s.Wall == wall })
	if first < 0 {
		return nil
	}
	end := first
	for end < len(g.Stretches) && g.Stretches[end].Wall == wall {
		end++
	}
	return g.Stretches[first:end]
}

// Touches reports whether a point of a wall lies on the building.
func (g *Goal) Touches(wall int32, p geom.Vec) bool {
	return wall != mesh.None && anyHolds(g.On(wall), p)
}

// StartsThere reports whether the start already touches the building, or is in range.
func (g *Goal) StartsThere() bool {
	for _, start := range g.Starts {
		if anyHolds(g.Stretches, start.At.Vec()) {
			return true
		}
	}
	return g.inRange
}

// anyHolds allows for rounding, and not for the width of a thin wall's skin.
func anyHolds(stretches []mesh.Stretch, p geom.Vec) bool {
	return slices.ContainsFunc(stretches, func(s mesh.Stretch) bool { return s.Dist(p) <= lattice.Skin })
}
