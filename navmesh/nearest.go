package navmesh

import (
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/queue"
	"github.com/gridless/gridless/internal/resolve"
	"github.com/gridless/gridless/navmesh/internal/sectors"
)

// A nearestScan is the stage that finds the reachable point nearest to a goal: on its sheet, or else on any. It goes outward from
// the goal, square by square. A flood from the start keeps pace and may finish
// first, so that a small island far away is found without scanning the world.
type nearestScan struct {
	// goal is the one in hand, at a point; chosen is the one that spots are nearest to, at the distance least.
	goal, chosen int32
	at           geom.Vec
	least        float64
	spots        []mesh.Spot
	// sheet is the one that is scanned, or [mesh.AnySheet], and extent holds it. found is set once the goal has a point.
	sheet  int32
	extent geom.Rect
	found  bool

	open    queue.Queue
	squares []square
	// The faces of both sets up to these counts have been tried, and left feet.
	scanned, flooded mesh.Set
	tried, spread    int
	feet             []mesh.Foot
	sheets           []int32
}

// A square is a cell of the overlay or, where there is none, of a quadtree that is only imagined.
type square struct {
	geom.Rect
	cell sectors.Cell
}

func (n *nearestScan) begin(u *query) stage {
	if u.asked.Range > 0 && n.settleOutOfRange(u) {
		return u.search()
	}
	n.goal, n.least, n.spots, n.found = -1, math.Inf(1), n.spots[:0], true
	n.open.Clear()
	n.scanned.Clear()
	n.feet, n.tried = n.feet[:0], 0
	return n
}

// settleOutOfRange adds the goals without their range, and is false if none can be reached even so.
func (n *nearestScan) settleOutOfRange(u *query) bool {
	for index := range int32(len(u.goals.given)) {
		if resolve.IsBuilding(u.space, u.goals.given[index].Target) {
			u.addBuilding(index, u.goals.isQuery)
		} else {
			u.addPoint(index)
		}
	}
	if len(u.Goals.Pieces) == 0 {
		return false
	}
	u.status = gridless.Nearest
	return true
}

// advance goes through the goals, and then starts a search for the point that is nearest to any.
func (n *nearestScan) advance(u *query) stage {
	for {
		for n.open.Len() > 0 || n.tried < len(n.scanned.List) {
			if !u.Meter.Spend() {
				return n
			}
			n.step(u)
		}
		if n.keepFeet(u); !n.found && n.sheet != mesh.AnySheet && u.HasDecks() {
			n.scanFor(u, n.goal, mesh.AnySheet)
			continue
		}
		if int(n.goal)+1 == len(u.goals.given) {
			break
		}
		if n.goal >= 0 && !u.Meter.Spend() {
			return n
		}
		n.scanFor(u, n.goal+1, u.sheetOf(n.goal+1))
	}
	if len(n.spots) == 0 {
		u.status = gridless.Failed
		return nil
	}
	for _, spot := range n.spots {
		u.Goals.AddPoint(spot, n.chosen, false)
	}
	sheet := u.sheetOf(n.chosen)
	if u.asked.Range > 0 || resolve.IsBuilding(u.space, u.goals.given[n.chosen].Target) ||
		u.Sheet(n.spots[0].Face) != sheet || !u.resolver.Arrives(sheet, u.Frame.In(u.pointOf(n.chosen)), n.least) {
		u.status = gridless.Nearest
	}
	return u.search()
}

func (n *nearestScan) scanFor(u *query, goal, sheet int32) {
	g := &u.goals
	n.goal, n.at = goal, u.Frame.In(u.pointOf(goal))
	n.scanned.Clear()
	n.flooded.Clear()
	n.squares, n.tried, n.spread = n.squares[:0], 0, 0
	if n.sheet, n.extent, n.found = sheet, u.Frame.Guard, false; sheet > 0 {
		deck, _ := u.space.Snapshot().Deck(u.deckOf(goal))
		n.extent = geom.BoundsOf(u.Frame.In(deck.Floor.Bounds().Min), u.Frame.In(deck.Floor.Bounds().Max))
		n.extent = n.extent.Grow(float64(0.02*n.extent.Diagonal()) + lattice.Tolerance) // Curves act up to 2% larger.
	} else if sheet == mesh.AnySheet && n.tryOverAndUnder(u) {
		return
	}
	// Most often the goal is merely in a wall, and the nearest free ground will do.
	if g.spots = u.NearestOn(g.spots[:0], sheet, n.at, nil); len(g.spots) == 0 {
		return
	}
	radius := g.spots[0].At.Vec().Dist(n.at) + lattice.Tolerance
	g.spots = slices.DeleteFunc(g.spots, func(spot mesh.Spot) bool { return !u.reach.LeadsTo(spot.Face) })
	if len(g.spots) > 0 && !u.reach.forbidsGround {
		n.keepSpots(g.spots)
		return
	}
	// Or it is in a small pen.
	for ; radius < lattice.Limit; radius *= 2 {
		box := lattice.Around(geom.BoundsOf(n.at).Grow(radius))
		if !u.IsSmall(box) {
			break
		}
		for face := range u.FacesNear(box) {
			if n.scanned.Add(face) && u.reach.LeadsTo(face) {
				n.tryRim(u, face)
			}
		}
		if n.tried = len(n.scanned.List); len(n.feet) > 0 && n.feet[0].Dist+1 < radius {
			return
		}
	}
	for _, start := range u.origins {
		n.flooded.Add(start.Face)
	}
	n.queueSquare(u, square{Rect: u.Frame.Guard})
}

// tryOverAndUnder reports whether the goal's own point can be reached on some other sheet.
func (n *nearestScan) tryOverAndUnder(u *query) bool {
	g := &u.goals
	g.spots = g.spots[:0]
	n.sheets = u.site.AppendSheetsNear(n.sheets[:0], geom.BoundsOf(u.pointOf(n.goal)))
	for _, sheet := range n.sheets {
		g.spots = append(g.spots, u.resolver.Footing(sheet, n.at)...)
	}
	if g.spots = slices.DeleteFunc(g.spots, func(spot mesh.Spot) bool { return !u.reach.LeadsTo(spot.Face) }); len(g.spots) > 0 {
		n.keepSpots(g.spots)
	}
	return n.found
}

func (n *nearestScan) queueSquare(u *query, s square) {
	if u.overlay != nil {
		s.Rect, _, _ = u.overlay.Plot(s.cell)
	}
	if !s.Intersects(n.extent) {
		return
	}
	n.open.Push(s.Nearest(n.at).Dist(n.at), int32(len(n.squares)))
	n.squares = append(n.squares, s)
}

// step tries a face of the flood and one of the scan, which takes about the time of an expansion.
func (n *nearestScan) step(u *query) {
	if n.spread == len(n.flooded.List) {
		n.open.Clear()
		n.tried = len(n.scanned.List)
		return
	}
	n.floodFrom(u, n.flooded.List[n.spread])
	if n.spread++; n.tried < len(n.scanned.List) {
		if face := n.scanned.List[n.tried]; u.reach.LeadsTo(face) {
			n.tryRim(u, face)
		}
		n.tried++
	}
	if n.tried < len(n.scanned.List) || n.open.Len() == 0 {
		return
	}
	// Feet that tie are less than a step apart.
	if gap, i := n.open.Pop(); gap > n.least+1 || len(n.feet) > 0 && gap > n.feet[0].Dist+1 {
		n.open.Clear()
	} else {
		n.openSquare(u, n.squares[i])
	}
}

func (n *nearestScan) openSquare(u *query, s square) {
	if u.overlay != nil {
		_, children, isLeaf := u.overlay.Plot(s.cell)
		if isLeaf {
			u.overlay.AddFaces(&n.scanned, s.cell, u.reach.LeadsTo)
			return
		}
		for child := range sectors.Cell(2) {
			n.queueSquare(u, square{cell: children + child})
		}
		return
	}
	if box := lattice.Around(s.Rect); u.IsSmall(box) || s.Size().X < lattice.Tolerance {
		for face := range u.FacesNear(box) {
			n.scanned.Add(face)
		}
		return
	}
	for _, corner := range s.Corners() {
		n.queueSquare(u, square{Rect: geom.BoundsOf(corner, s.Center())})
	}
}

func (n *nearestScan) floodFrom(u *query, face int32) {
	n.tryRim(u, face)
	for _, side := range u.Sides(face) {
		if side.Twin != none && u.Allows(u.FaceOf(side.Twin)) {
			n.flooded.Add(u.FaceOf(side.Twin))
		}
	}
	if ends := u.links.At(face); ends != nil {
		for _, link := range ends.Out {
			if !math.IsInf(u.LinkCost(link), 1) {
				n.flooded.Add(link.Exit.Face)
			}
		}
	}
}

// tryRim tries the sides of a reachable face at which the sheet's allowed ground ends.
func (n *nearestScan) tryRim(u *query, face int32) {
	if n.sheet != mesh.AnySheet && u.Sheet(face) != n.sheet {
		return
	}
	for i, side := range u.Sides(face) {
		if side.EndsSheet() || u.reach.forbidsGround && !u.Allows(u.FaceOf(side.Twin)) {
			n.feet = mesh.KeepNearest(n.feet, u.FootOn(face+int32(i), n.at))
		}
	}
}

func (n *nearestScan) keepFeet(u *query) {
	g := &u.goals
	u.SortTies(n.feet)
	g.spots = g.spots[:0]
	for _, foot := range n.feet {
		g.spots = append(g.spots, u.Settle(foot))
	}
	if n.feet = n.feet[:0]; len(g.spots) > 0 {
		n.keepSpots(slices.CompactFunc(g.spots, func(a, b mesh.Spot) bool { return a.At == b.At }))
	}
}

func (n *nearestScan) keepSpots(spots []mesh.Spot) {
	n.found = true
	if distance := spots[0].At.Vec().Dist(n.at); distance < n.least {
		n.least, n.chosen, n.spots = distance, n.goal, append(n.spots[:0], spots...)
	}
}
