package corridor

import (
	"math"
	"slices"

	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// A Journal lists where the world was edited, oldest first. Nobody is told of an edit: a route
// has a version, and is held against all that came after. So none is missed, be the route
// old, shared, traded, or from a planner that lags.
type Journal []Entry

// An Entry is an area that an edit changed.
type Entry struct {
	Version int64
	Area    geom.Rect
	Opens   bool // a way through it may have got cheaper
}

// mostEntries bounds a journal. The older half is then summed up in one entry.
const mostEntries = 512

// Note adds an entry. The entries of one version stay apart, however many they are.
func (j *Journal) Note(e Entry) {
	if old := *j; len(old) >= mostEntries && old[len(old)-1].Version != e.Version {
		kept := len(old) - mostEntries/2
		sum := old[kept-1]
		for _, e := range old[:kept] {
			sum.Area, sum.Opens = sum.Area.Union(e.Area), sum.Opens || e.Opens
		}
		*j = slices.Replace(old, 0, kept, sum)
	}
	*j = append(*j, e)
}

// Since returns the entries after a version.
func (j Journal) Since(version int64) Journal {
	first := len(j)
	for first > 0 && j[first-1].Version > version {
		first--
	}
	return j[first:]
}

// Touches reports whether the edits may matter to a body whose centre is in a rectangle.
func (j Journal) Touches(g *ground.Ground, r geom.Rect) bool {
	r = r.Grow(Margin(g))
	for i := range j {
		if j[i].Area.Intersects(r) {
			return true
		}
	}
	return false
}

// Margin is how far beyond an edit's area a body's centre may feel it.
func Margin(g *ground.Ground) float64 { return float64(1.1*g.Radius()) + g.Tolerance() }

// Opens reports whether any way may have got cheaper.
func (j Journal) Opens() bool { return slices.ContainsFunc(j, func(e Entry) bool { return e.Opens }) }

// dearer is the ratio of costs from which a leg counts as broken.
const dearer = 1.01

// Breaks reports whether the edits have blocked what is left of a route, or made it dearer.
func (j Journal) Breaks(g *ground.Ground, r *Route, at geom.Vec) bool {
	isBroken := func(g *ground.Ground, from geom.Vec, to ground.Spot, ceiling float64) bool {
		return j.Touches(g, geom.BoundsOf(from, to.At)) && (!g.Leads(from, to) || g.Ceiling(from, to.At) > max(ceiling, g.Dear))
	}
	// One who has been pushed out of sight of its target counts on the leg that leads there.
	if j.Touches(g, geom.BoundsOf(at, r.Target, r.Point(r.Next-1))) {
		r.InSight = false
		foot := r.Foot(at)
		if !r.Sees(g, at) && (r.Next == 0 && r.Corridor != nil || isBroken(r.GroundAt(g, r.Next, foot), foot, r.Spot(r.Next), r.Ceiling)) {
			return true
		}
	}
	if r.Next > r.Last {
		return false
	}
	k := r.Corridor
	for i := r.Next; i < r.Last; i++ {
		if block := i / blockLegs; (i == r.Next || i%blockLegs == 0) && !j.Touches(g, k.blocks[block]) {
			i = (block+1)*blockLegs - 1
			continue
		}
		from, to := &k.Stops[i], &k.Stops[i+1]
		if j.Touches(g, geom.BoundsOf(from.At, to.At)) && legCost(g, from, to) > float64(dearer*(from.Cost-to.Cost))+g.Tolerance() {
			return true
		}
	}
	return isBroken(g.On(k.Stops[r.Last].Sheet), k.Stops[r.Last].At, r.Spot(r.Last+1), r.EndCeiling)
}

func legCost(g *ground.Ground, from, to *Stop) float64 {
	if from.rides() {
		return g.Fare(from.Link, from.Spot, to.Spot)
	}
	if !g.Has(from.Sheet) || !g.On(from.Sheet).Leads(from.At, to.Spot) {
		return math.Inf(1)
	}
	return g.On(from.Sheet).Toll(from.At, to.At)
}

// MayBetter reports whether the edits may have opened a way that comes nearer to a route's goal, or costs less.
func (j Journal) MayBetter(g *ground.Ground, r *Route, at geom.Vec) bool {
	if !j.Opens() || !r.Reached {
		return j.Opens()
	}
	cost := r.plannedCost(g, at)
	// A way that is straight, to a thousandth, can't be bettered.
	return cost > 1.001*g.Cheapest*at.Dist(r.End) && slices.ContainsFunc(j, func(e Entry) bool {
		area := e.Area.Grow(Margin(g))
		return e.Opens && g.Cheapest*(at.Dist(area.Nearest(at))+r.End.Dist(area.Nearest(r.End))) < cost
	})
}
