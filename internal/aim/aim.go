// Package aim works out where a walk on foot must end, by the rules that all
// planners share. Positions are in lattice units.
package aim

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// An Aim holds the two ends of one walk, and keeps its memory for the next.
type Aim struct {
	// Starts and Ends lie on one island. There are several of either only on a thin wall.
	Starts, Ends []mesh.Spot
	// Stretches are a building's walls on that island, in order of wall. A walk
	// may end on any; Ends holds their point nearest to the goal.
	Stretches []mesh.Stretch
	// Reaches is set if ending so counts as arriving, and AsGiven if Ends are the goal itself.
	Reaches, AsGiven bool
}

// AtPoint aims at a goal, or else at the nearest point that can be walked to.
// It is false if the start is blocked.
func (a *Aim) AtPoint(m *mesh.Mesh, start, goal geom.Vec) bool {
	if a.Starts, a.Stretches = m.Footing(a.Starts[:0], start), a.Stretches[:0]; len(a.Starts) == 0 {
		return false
	}
	a.Ends = m.Footing(a.Ends[:0], goal)
	blocked := len(a.Ends) == 0
	a.Ends = slices.DeleteFunc(a.Ends, func(end mesh.Spot) bool { return !a.leadsTo(m, end.Face) })
	a.Reaches, a.AsGiven = len(a.Ends) > 0, len(a.Ends) > 0
	if !a.AsGiven {
		if a.Ends = m.Nearest(a.Ends, goal, a.Starts); len(a.Ends) == 0 {
			return false
		}
		a.Ends = a.Ends[:1]
		a.Reaches = blocked && a.Ends[0].At.Vec().Dist(goal) <= m.Frame.Arrival()
	}
	a.keepToIsland(m)
	return true
}

// AtBuilding aims at the building whose walls the caller has put in Stretches
// or, if none can be walked to, as near to its centre as can be.
func (a *Aim) AtBuilding(m *mesh.Mesh, start, center geom.Vec) bool {
	a.Starts = m.Footing(a.Starts[:0], start)
	best := mesh.Foot{Edge: mesh.None, Dist: math.Inf(1)}
	for _, stretch := range a.Stretches {
		if at := stretch.Nearest(center); at.Dist(center) < best.Dist && a.leadsTo(m, m.FaceOf(stretch.Wall)) {
			best = mesh.Foot{Edge: stretch.Wall, At: at, Dist: at.Dist(center)}
		}
	}
	if best.Edge == mesh.None {
		ok := a.AtPoint(m, start, center)
		a.Reaches = false
		return ok
	}
	a.Ends, a.Reaches, a.AsGiven = append(a.Ends[:0], m.Settle(best)), true, false
	a.keepToIsland(m)
	return true
}

func (a *Aim) leadsTo(m *mesh.Mesh, face int32) bool {
	return slices.ContainsFunc(a.Starts, func(start mesh.Spot) bool { return m.Island(start.Face) == m.Island(face) })
}

// keepToIsland settles on which side of a thin wall the walk is made.
func (a *Aim) keepToIsland(m *mesh.Mesh) {
	island := m.Island(a.Ends[0].Face)
	elsewhere := func(spot mesh.Spot) bool { return m.Island(spot.Face) != island }
	a.Starts, a.Ends = slices.DeleteFunc(a.Starts, elsewhere), slices.DeleteFunc(a.Ends, elsewhere)
	a.Stretches = slices.DeleteFunc(a.Stretches, func(s mesh.Stretch) bool { return m.Island(m.FaceOf(s.Wall)) != island })
}

// On returns the stretches of one wall.
func (a *Aim) On(wall int32) []mesh.Stretch {
	first, _ := slices.BinarySearchFunc(a.Stretches, wall, func(s mesh.Stretch, wall int32) int { return int(s.Wall - wall) })
	end := first
	for end < len(a.Stretches) && a.Stretches[end].Wall == wall {
		end++
	}
	return a.Stretches[first:end]
}

// Touches reports whether a point of a wall lies on the building.
func (a *Aim) Touches(wall int32, p geom.Vec) bool {
	return wall != mesh.None && anyHolds(a.On(wall), p)
}

// StartsThere reports whether the start already touches the building.
func (a *Aim) StartsThere() bool {
	for _, start := range a.Starts {
		if anyHolds(a.Stretches, start.At.Vec()) {
			return true
		}
	}
	return false
}

// anyHolds allows for rounding, and not for the width of a thin wall's skin.
func anyHolds(stretches []mesh.Stretch, p geom.Vec) bool {
	return slices.ContainsFunc(stretches, func(s mesh.Stretch) bool { return s.Dist(p) <= lattice.Skin })
}
