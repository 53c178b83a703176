package navmesh

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/hubs"
	"github.com/gridless/gridless/navmesh/internal/polyanya"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// lookup is the state of a query that baked tables answer.
type lookup struct {
	hubs.Finder
	// The answer runs from start to end: straight, unless the finder met its corners.
	start, end geom.Vec
	met        bool
	expanded   int
	corners    []int32
	// finishes is what the tags of the finder's goals index.
	finishes []finish
	// The faces that hold the start and the goal in hand.
	from, to []int32
}

type finish struct {
	at    geom.Vec
	piece int32
}

// maxLookups is the most pieces of goals that are looked up. Among more, one is so near that a search is quicker.
const maxLookups = 64

// answer finds the answer from the tables, or is false if a search must.
func (l *lookup) answer(u *query) bool {
	stretches := u.Goals.HasStretches()
	// A budget is kept by the search, if there is any searching to do. The finder has room for one answer.
	if len(u.Goals.Pieces) > maxLookups || u.asked.Range > 0 || u.goals.pending.Len() > 0 || u.answer.cost < math.Inf(1) ||
		u.budget < math.MaxInt && (stretches || !u.baked.Complete()) {
		return false
	}
	u.Best, l.met, l.expanded = search.NoEnding(math.Inf(1)), false, 0
	if stretches {
		// What the start itself sees of a wall is in no table.
		meter := u.Meter
		u.Meter.Limit, u.polyanya.StraightOnly = math.MaxInt, true
		u.beginFine(math.Inf(1))
		u.polyanya.Run()
		l.expanded, u.Meter, u.polyanya.StraightOnly, u.engine = u.Meter.Spent-meter.Spent, meter, false, nil
	} else {
		for i := range u.Goals.Pieces {
			l.tryStraight(u, i)
		}
	}
	hull, best := u.Goals.Hull(), u.Best
	if best.Cost > float64((hull.At.Dist(u.Starts[0].At.Vec())-hull.Radius+1)*u.Least) {
		l.addEnds(u, hull)
		meeting, ok := l.Meet(best.Cost / u.Least)
		if l.expanded += meeting.Expanded; !ok {
			return false
		}
		if cost := float64(meeting.Length * u.Least); cost < best.Cost {
			end := l.finishes[meeting.Goal]
			best = search.Ending{At: end.at, Cost: cost, Walk: cost - u.Goals.Remainder(end.at), Goal: end.piece}
			l.start, l.met = u.Starts[meeting.Start].At.Vec(), true
		}
	}
	if best.Goal != none {
		piece := &u.Goals.Pieces[best.Goal]
		l.end, u.answer = best.At, answer{u.answer.route[:0], best.Cost, best.Walk, piece.Goal, piece.AsGiven}
	}
	return true
}

// tryStraight ends at a point if some start sees it.
func (l *lookup) tryStraight(u *query, piece int) {
	to := u.Goals.Pieces[piece].Spot()
	for _, start := range u.Starts {
		cost := float64(start.At.Dist(to.At) * u.Least)
		// A trace passes just right of a vertex, so along a wall only one direction gets through.
		if cost < u.Best.Cost && (u.sees(&l.from, start, to.At) || u.OnEdge(start) && u.OnEdge(to) && u.sees(&l.to, to, start.At)) {
			u.Arrive(piece, 0, to.At.Vec(), cost)
		}
	}
}

func (u *query) sees(faces *[]int32, from mesh.Spot, to lattice.Point) bool {
	*faces = u.AppendFacesAt((*faces)[:0], from)
	for _, face := range *faces {
		if end, _ := u.Trace(mesh.Spot{Face: face, At: from.At}, to); end != none {
			return true
		}
	}
	return false
}

// addEnds tells the finder of the starts and the goals.
func (l *lookup) addEnds(u *query, hull search.Circle) {
	pieces := u.Goals.Pieces
	starts, goals := lattice.BoxOf(u.Starts[0].At, u.Starts[0].At).Grow(2*lattice.Tolerance), geom.BoundsOf(pieces[0].A)
	for i := range pieces {
		goals = goals.Union(geom.BoundsOf(pieces[i].A, pieces[i].B))
	}
	l.Begin(u.baked, starts, lattice.Around(goals), hubs.Heuristic{At: hull.At, Radius: hull.Radius})
	for i, start := range u.Starts {
		l.from = u.AppendFacesAt(l.from[:0], start)
		for _, face := range l.from {
			l.From(mesh.Spot{Face: face, At: start.At}, int32(i))
		}
	}
	l.finishes = l.finishes[:0]
	for i := range int32(len(pieces)) {
		if pieces[i].IsStretch {
			l.Toward(pieces[i].Face, func(s hubs.Sightline) (float64, int32, bool) { return l.finishAtWall(u, i, s) })
			continue
		}
		to := pieces[i].Spot()
		l.finishes, l.to = append(l.finishes, finish{pieces[i].A, i}), u.AppendFacesAt(l.to[:0], to)
		for _, face := range l.to {
			l.To(mesh.Spot{Face: face, At: to.At}, int32(len(l.finishes)-1))
		}
	}
}

func (l *lookup) finishAtWall(u *query, piece int32, s hubs.Sightline) (rest float64, tag int32, ok bool) {
	cone := polyanya.Cone{Apex: s.Corner, Right: s.Right, Left: s.Left}
	seen, ok := cone.Clip(u.Goals.Pieces[piece].Segment)
	if !ok {
		return 0, 0, false
	}
	at := u.Goals.EndOn(seen, s.Corner.Vec(), u.Least)
	l.finishes = append(l.finishes, finish{at, piece})
	return s.Corner.Vec().Dist(at) + u.Goals.Remainder(at)/u.Least, int32(len(l.finishes) - 1), true
}

// appendTurns appends the points at which the way that was looked up turns.
func (l *lookup) appendTurns(u *query, points []geom.Vec) []geom.Vec {
	if !l.met {
		return points
	}
	l.corners = l.AppendRoute(l.corners[:0])
	before := l.start
	for i, number := range l.corners {
		if !u.ThinWalls {
			points = append(points, l.Corner(number).Turn)
			continue
		}
		after := l.end
		if i+1 < len(l.corners) {
			after = l.Place(l.corners[i+1]).Vec()
		}
		points, before = append(points, u.Turn(l.Corner(number).Wall, before, after)), l.Place(number).Vec()
	}
	return points
}
