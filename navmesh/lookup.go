package navmesh

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/hubs"
)

// lookup is the state of a query that baked tables answer.
type lookup struct {
	hubs.Finder
	// found is set if the way to the best ending is the finder's.
	found   bool
	corners []int32
	// finishes is what the tags of the finder's goals index.
	finishes []finish
	// The faces that hold the start and the goal in hand.
	from, to []int32
}

type finish struct {
	at   geom.Vec
	goal int
}

// maxLookups is the most goals that are looked up. Among more, one is so near that a search is quicker.
const maxLookups = 64

// lookUp finds the best ending from the tables, or is false if a search must.
func (j *job) lookUp(index *hubs.Index) bool {
	l, walls := &j.lookup, false
	for i := range j.list {
		walls = walls || j.list[i].isWall
	}
	// A budget is kept by the search, if there is any searching to do.
	if len(j.list) > maxLookups || j.budget < math.MaxInt && (walls || !index.Complete()) {
		return false
	}
	if walls {
		// What the start itself sees of a wall is in no table.
		j.prepare()
		j.exact.straightOnly = true
		j.searchExact()
		j.exact.straightOnly = false
	} else {
		for i := range j.list {
			j.tryStraight(i)
		}
	}
	if j.best.cost <= j.estimate(j.starts[0].At.Vec())+j.leastPrice {
		return true
	}
	j.addEnds(index)
	meeting, ok := l.Meet(j.best.cost / j.leastPrice)
	j.expanded += meeting.Expanded
	if cost := float64(meeting.Length * j.leastPrice); ok && cost < j.best.cost {
		end := l.finishes[meeting.Goal]
		start := j.addTurn(turn{j.starts[meeting.Start].At.Vec(), 0, none, none, none})
		j.best, l.found = ending{end.at, cost, cost - j.errorAt(&j.list[end.goal], end.at), start, int32(end.goal)}, true
	}
	return ok
}

// tryStraight ends at a point if some start sees it.
func (j *job) tryStraight(goal int) {
	l, to := &j.lookup, j.list[goal].spot()
	for _, start := range j.starts {
		cost := float64(start.At.Dist(to.At) * j.leastPrice)
		// A trace passes just right of a vertex, so along a wall only one direction gets through.
		if cost < j.best.cost && (j.sees(&l.from, start, to.At) || j.OnEdge(start) && j.OnEdge(to) && j.sees(&l.to, to, start.At)) {
			j.arrive(goal, j.addTurn(turn{start.At.Vec(), 0, none, none, none}), to.At.Vec(), cost)
		}
	}
}

func (j *job) sees(faces *[]int32, from mesh.Spot, to lattice.Point) bool {
	*faces = j.AppendFacesAt((*faces)[:0], from)
	for _, face := range *faces {
		if end, _ := j.Trace(mesh.Spot{Face: face, At: from.At}, to); end != none {
			return true
		}
	}
	return false
}

// addEnds tells the finder of the starts and the goals.
func (j *job) addEnds(index *hubs.Index) {
	l := &j.lookup
	starts, goals := lattice.BoxOf(j.starts[0].At, j.starts[0].At).Grow(2*lattice.Tolerance), geom.BoundsOf(j.list[0].A)
	for i := range j.list {
		goals = goals.Union(geom.BoundsOf(j.list[i].A, j.list[i].B))
	}
	l.Begin(index, starts, lattice.Around(goals), hubs.Aim{At: j.aimBox.Center(), Radius: float64(j.aimBox.Diagonal()/2) - j.leastRest/j.leastPrice})
	for i, start := range j.starts {
		l.from = j.AppendFacesAt(l.from[:0], start)
		for _, face := range l.from {
			l.From(mesh.Spot{Face: face, At: start.At}, int32(i))
		}
	}
	l.finishes = l.finishes[:0]
	for i := range j.list {
		g := &j.list[i]
		if g.isWall {
			l.Toward(g.face, func(s hubs.Sightline) (float64, int32, bool) { return j.finishAtWall(i, s) })
			continue
		}
		to := g.spot()
		l.finishes, l.to = append(l.finishes, finish{g.A, i}), j.AppendFacesAt(l.to[:0], to)
		for _, face := range l.to {
			l.To(mesh.Spot{Face: face, At: to.At}, int32(len(l.finishes)-1))
		}
	}
}

func (j *job) finishAtWall(goal int, s hubs.Sightline) (rest float64, tag int32, ok bool) {
	l, g := &j.lookup, &j.list[goal]
	at, ok := j.endOn(g, &view{origin: s.Corner, right: s.Right, left: s.Left})
	if !ok {
		return 0, 0, false
	}
	l.finishes = append(l.finishes, finish{at, goal})
	return s.Corner.Vec().Dist(at) + j.errorAt(g, at)/j.leastPrice, int32(len(l.finishes) - 1), true
}

// appendLookedUp appends the points at which the way that was looked up turns.
func (j *job) appendLookedUp(points []geom.Vec, end ending) []geom.Vec {
	l := &j.lookup
	l.corners = l.AppendRoute(l.corners[:0])
	before := j.trail[end.turn].at
	for i, number := range l.corners {
		if !j.ThinWalls {
			points = append(points, l.Corner(number).Turn)
			continue
		}
		after := end.at
		if i+1 < len(l.corners) {
			after = l.Place(l.corners[i+1]).Vec()
		}
		points, before = append(points, j.Turn(l.Corner(number).Wall, before, after)), l.Place(number).Vec()
	}
	return points
}
