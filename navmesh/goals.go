package navmesh

import (
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A goal is a place in one face where a walk may end: a point, a stretch of a
// building's wall, or the entrance of a link.
type goal struct {
	face int32
	geom.Segment
	// wish is the index of the caller's goal, and link that of a link; one is none.
	wish, link int32
	// asGiven is set if the walk ends at the wish's own point, and isWall if on a target.
	asGiven, isWall bool
	// cost is the least with which a link's entrance has been reached.
	cost float64
}

// spot returns a goal that is a point.
func (g *goal) spot() mesh.Spot { return mesh.Spot{Face: g.face, At: lattice.Round(g.A)} }

// An aim guides the search: from its point, the rest costs at least so much.
type aim struct {
	at   geom.Vec
	rest float64
}

// maxAims is how many aims are tried one by one; more are taken as one box.
const maxAims = 8

type goals struct {
	// list is ordered by face. sieve has a bit set for each, to pass other faces by quickly.
	list  []goal
	sieve [8]uint64
	// toCenter is set when what is left to the wish's point counts too.
	toCenter bool

	aims []aim
	// aimBox holds all aims, and leastRest is the least of their rests.
	aimBox    geom.Rect
	leastRest float64
	// leastPrice is what a unit of length costs at least.
	leastPrice float64
}

func (g *goals) mayHold(face int32) bool { return g.sieve[face>>6&7]>>(face&63)&1 != 0 }

// in returns the range of the list that lies in a face.
func (g *goals) in(face int32) (first, end int) {
	first, _ = slices.BinarySearchFunc(g.list, face, func(g goal, face int32) int { return int(g.face - face) })
	for end = first; end < len(g.list) && g.list[end].face == face; {
		end++
	}
	return first, end
}

func (g *goals) addPoint(spot mesh.Spot, wish, link int32, asGiven bool) {
	at := spot.At.Vec()
	g.list = append(g.list, goal{spot.Face, geom.Segment{A: at, B: at}, wish, link, asGiven, false, math.Inf(1)})
}

func (j *job) forgetGoals() {
	j.list, j.aims, j.toCenter = j.list[:0], j.aims[:0], false
	j.leastPrice = j.space.LeastCost(j.rules)
}

// chooseGoals turns the wishes into goals that can be reached, and returns the
// status that a path to one of them has.
func (j *job) chooseGoals(single bool) gridless.Status {
	j.forgetGoals()
	for i := range j.wishes {
		if j.wishes[i].Target == (collider.ID{}) {
			j.addWishedPoint(int32(i))
		} else {
			j.addApproaches(int32(i), single)
		}
	}
	status := gridless.Reached
	if j.forbidding {
		if j.addLinks(); !j.surveyAllowedGround() {
			status = j.settleForNearest()
		}
	} else if len(j.list) == 0 {
		status = j.settleForNearest()
	}
	if j.expanded > j.budget {
		return gridless.OutOfBudget
	}
	j.addLinks()
	j.aimAtLinks()
	return status
}

// mayReach reports whether a face is allowed, and on an island that the start leads to.
func (j *job) mayReach(face int32) bool {
	for _, start := range j.starts {
		if j.Reaches(j.Island(start.Face), j.Island(face)) {
			return !j.forbidding || j.allows(face)
		}
	}
	return false
}

func (j *job) addWishedPoint(wish int32) {
	j.spots = j.Footing(j.spots[:0], j.wishes[wish].at)
	for _, spot := range j.spots {
		if j.mayReach(spot.Face) {
			j.addPoint(spot, wish, none, true)
			j.aims = append(j.aims, aim{at: spot.At.Vec()})
		}
	}
}

func (j *job) addApproaches(wish int32, toCenter bool) {
	center, first, furthest := j.wishes[wish].at, len(j.list), 0.0
	j.stretches = j.Approaches(j.stretches, j.wishes[wish].Target)
	for _, stretch := range j.stretches {
		if face := j.FaceOf(stretch.Wall); j.mayReach(face) {
			j.list = append(j.list, goal{face: face, Segment: stretch.Segment, wish: wish, link: none, isWall: true})
			furthest = max(furthest, center.Dist(stretch.A), center.Dist(stretch.B))
		}
	}
	switch {
	case len(j.list) == first:
	case toCenter:
		j.toCenter, j.aims, j.leastPrice = true, append(j.aims, aim{at: center}), min(j.leastPrice, j.errorPrice())
	default:
		j.aims = append(j.aims, aim{center, -float64(furthest * j.leastPrice)})
	}
}

// errorPrice is the cost of a unit of the distance left to a building's centre.
func (j *job) errorPrice() float64 {
	if j.space.Snapshot().HasRegions() {
		return 1
	}
	return j.leastPrice
}

// settleForNearest replaces the goals with the reachable points nearest to a wish.
func (j *job) settleForNearest() gridless.Status {
	j.forgetGoals()
	among := len(j.starts)
	for i := range j.Links {
		if j.mayReach(j.Links[i].Entry.Face) {
			j.starts = append(j.starts, j.Links[i].Exit)
		}
	}
	least, chosen := math.Inf(1), 0
	for i, wish := range j.wishes {
		if j.forbidding {
			j.spots = j.nearestSurveyed(j.spots[:0], wish.at)
		} else {
			j.spots = j.Nearest(j.spots[:0], wish.at, j.starts)
		}
		if len(j.spots) == 0 || j.spots[0].At.Vec().Dist(wish.at) >= least {
			continue
		}
		least, chosen, j.list, j.aims = j.spots[0].At.Vec().Dist(wish.at), i, j.list[:0], j.aims[:0]
		for _, spot := range j.spots {
			j.addPoint(spot, int32(i), none, false)
			j.aims = append(j.aims, aim{at: spot.At.Vec()})
		}
	}
	if j.starts = j.starts[:among]; len(j.list) == 0 {
		return gridless.Failed
	}
	if wish := j.wishes[chosen]; least <= j.Frame.Arrival() && wish.Target == (collider.ID{}) {
		// A goal that is itself open, and a hair away, is behind a thin wall.
		j.spots = j.Footing(j.spots[:0], wish.at)
		if !slices.ContainsFunc(j.spots, func(spot mesh.Spot) bool { return j.allows(spot.Face) }) {
			return gridless.Reached
		}
	}
	return gridless.Nearest
}

// addLinks makes a goal of each link's entrance, and orders all goals by face.
func (j *job) addLinks() {
	if len(j.Links) > 0 {
		j.list = slices.DeleteFunc(j.list, func(g goal) bool { return g.link != none })
	}
	for i := range j.Links {
		if link := &j.Links[i]; !math.IsInf(j.linkCost(int32(i)), 1) && j.mayReach(link.Entry.Face) && j.allows(link.Exit.Face) {
			j.addPoint(link.Entry, none, int32(i), false)
		}
	}
	if len(j.list) > 1 {
		slices.SortStableFunc(j.list, func(a, b goal) int { return int(a.face - b.face) })
	}
	j.sieve = [8]uint64{}
	for i := range j.list {
		face := j.list[i].face
		j.sieve[face>>6&7] |= 1 << (face & 63)
	}
}

func (j *job) linkCost(link int32) float64 {
	return float64(j.rules.Price(collider.Kind(j.Links[link].Kind), j.Links[link].Price) / j.Frame.Step)
}

// aimAtLinks adds an aim for each link that could beat walking. After one link
// a path walks to a goal, or takes others, of which the last still costs and
// leaves a walk.
func (j *job) aimAtLinks() {
	j.boundAims()
	if len(j.Links) == 0 {
		return
	}
	last, direct := math.Inf(1), j.goals
	for _, g := range j.list {
		if g.link != none {
			last = min(last, j.linkCost(g.link)+direct.estimate(j.Links[g.link].Exit.At.Vec()))
		}
	}
	for _, g := range j.list {
		if g.link == none {
			continue
		}
		exit, cost := j.Links[g.link].Exit.At.Vec(), j.linkCost(g.link)
		if rest := cost + min(last, direct.estimate(exit)); cost < j.leastPrice*g.A.Dist(exit) && rest < direct.estimate(g.A) {
			j.aims = append(j.aims, aim{g.A, rest})
		}
	}
	j.boundAims()
}

func (g *goals) boundAims() {
	g.leastRest = 0
	for i, a := range g.aims {
		if i == 0 {
			g.aimBox, g.leastRest = geom.Rect{Min: a.at, Max: a.at}, a.rest
		}
		g.aimBox, g.leastRest = g.aimBox.Union(geom.Rect{Min: a.at, Max: a.at}), min(g.leastRest, a.rest)
	}
}

// estimate returns a cost that no way from p to a goal undercuts.
func (g *goals) estimate(p geom.Vec) float64 {
	if len(g.aims) == 0 {
		return 0
	}
	if len(g.aims) > maxAims {
		return max(0, float64(g.aimBox.Nearest(p).Dist(p)*g.leastPrice)+g.leastRest)
	}
	least := math.Inf(1)
	for _, a := range g.aims {
		least = min(least, float64(p.Dist(a.at)*g.leastPrice)+a.rest)
	}
	return max(0, least)
}

// estimateThrough is estimate for ways from p that pass through a gate, whose
// end A is to the right as seen from p.
func (g *goals) estimateThrough(p geom.Vec, gate geom.Segment) float64 {
	if len(g.aims) > maxAims || len(g.aims) == 0 {
		apart := 0.0
		if len(g.aims) > 0 {
			box := geom.BoundsOf(gate.A, gate.B)
			apart = geom.Rect{Min: g.aimBox.Min.Sub(box.Max), Max: g.aimBox.Max.Sub(box.Min)}.Nearest(geom.Vec{}).Len()
		}
		return max(0, float64((gate.Dist(p)+apart)*g.leastPrice)+g.leastRest)
	}
	least := math.Inf(1)
	for _, a := range g.aims {
		via := bestOn(gate, p, a.at)
		least = min(least, float64((p.Dist(via)+via.Dist(a.at))*g.leastPrice)+a.rest)
	}
	return max(0, least)
}

// bestOn returns the point of a segment by which the way from p to q is shortest.
func bestOn(s geom.Segment, p, q geom.Vec) geom.Vec {
	along := s.B.Sub(s.A)
	p, q = p.Sub(s.A), q.Sub(s.A)
	toP, toQ, share := math.Abs(along.Cross(p)), math.Abs(along.Cross(q)), 0.0
	if toP+toQ > 0 {
		share = toP / (toP + toQ)
	}
	switch reach, whole := p.Lerp(q, share).Dot(along), along.Dot(along); {
	case reach <= 0:
		return s.A
	case reach >= whole:
		return s.B
	default:
		return s.A.Add(along.Scale(reach / whole))
	}
}

// arrive notes that a goal is reached at a cost, by a straight walk from a turn.
// For a link it returns the turn at its exit, if this is the best way there yet.
func (j *job) arrive(index int, from int32, at geom.Vec, cost float64) (exit int32) {
	g := &j.list[index]
	if g.link == none {
		if total := cost + j.errorAt(g, at); total < j.best.cost {
			j.best = ending{at, total, cost, from, int32(index)}
		}
		return none
	}
	if cost >= g.cost {
		return none
	}
	g.cost = cost
	entrance := j.addTurn(turn{at, cost, from, none, none})
	return j.addTurn(turn{j.Links[g.link].Exit.At.Vec(), cost + j.linkCost(g.link), entrance, none, g.link})
}

// errorAt returns what is added to the cost of a walk that ends at a point of a goal.
func (j *job) errorAt(g *goal, at geom.Vec) float64 {
	if !j.toCenter || g.link != none {
		return 0
	}
	return float64(at.Dist(j.wishes[g.wish].at) * j.errorPrice())
}

// spend counts an expansion, and is false once the budget is gone.
func (j *job) spend() bool {
	j.expanded++
	return j.expanded <= j.budget
}

// keepHope remembers the point of a gate, seen from a turn, if none was nearer to a goal.
func (j *job) keepHope(from int32, gate geom.Segment, price float64) {
	at := gate.Nearest(j.aims[0].at)
	if rest := j.estimate(at); rest < j.hope.cost {
		j.hope = ending{at, rest, j.trail[from].cost + float64(j.trail[from].at.Dist(at)*price), from, none}
	}
}
