package navmesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// Flee replaces the path with one to the ground that is farthest from a threat, in
// a straight line, of all that can be reached for no more than a cost; or for 1% less,
// through terrain. One who is cornered may thus run past the threat. Of the query,
// only From, FromDeck, Rules and Budget count. The status is Reached, also if it is best to stay.
func (p *Planner) Flee(path *gridless.Path, q gridless.Query, threat geom.Vec, walk float64) error {
	u := p.newQuery(p.current.Load())
	defer u.Drop()
	q.To, q.ToDeck, q.Target, q.Range, q.Sight = q.From, q.FromDeck, collider.ID{}, 0, nil
	err := u.begin(path, q, nil)
	switch {
	case err != nil:
		return err
	case !threat.IsFinite():
		return fmt.Errorf("navmesh: the threat is at %v; coordinates must be finite", threat)
	case !(walk >= 0):
		return fmt.Errorf("navmesh: the walk is %g; it must be 0 or more", walk)
	case u.status == gridless.Failed:
		return nil
	}
	threat, walk = u.Frame.In(threat), min(walk/u.Frame.Step, math.MaxFloat64)
	u.Meter.Limit, u.KeepsPartial = u.budget, false
	status := gridless.Reached
	if u.beginSweep(walk); !u.wavefront.Run() {
		status = gridless.OutOfBudget
	}
	// The latest beams are most likely to be the farthest, and so rule out the most.
	best, farthest := search.NoEnding(0), u.Frame.In(u.from).Dist(threat)+1
	beams := u.wavefront.Beams()
	for i := range slices.Backward(beams) {
		if end, distance := u.wavefront.Farthest(&beams[i], walk, threat, farthest); distance > farthest {
			best, farthest = end, distance
		}
	}
	if best.From == none {
		u.writeRoute(path, nil, u.from)
	} else {
		route := u.wavefront.AppendRoute(u.steps[:0], best)
		u.steps = u.straightener.Append(route, &u.Ground, route)
		u.writeRoute(path, u.steps[len(route):], u.Frame.Out(best.At))
	}
	path.Goal, path.Expanded = path.Points[len(path.Points)-1], u.Meter.Spent
	path.Finish(u.space, q, status)
	return nil
}
