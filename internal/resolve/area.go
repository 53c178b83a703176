package resolve

import (
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
)

// An Area is where a query's Range and Sight let a walk end. It keeps its memory
// from query to query, and works out its rim only when that is asked for.
//
// A clear line to a building is one that meets a side squarely, or a corner from
// between the normals of its sides: the building's nearest point or, if it is
// not convex, the nearest of one of its wings. A range is measured in plan, and
// so reaches other sheets as it does through walls; a clear line keeps to the sheets.
type Area struct {
	// walker is nil if the query has no Range, and sight if it has no Sight.
	walker, sight *mesh.Mesh
	// strokes are the building's; with none, the goal is point.
	strokes []contour.Stroke
	point   geom.Vec
	reach   float64
	// sheet is the goal's, and sheets are those that the area may lie on.
	sheet  int32
	sheets []int32
	// core holds the point or the building.
	core geom.Rect
	// from is the query's. The rim has a vertex straight toward it, so that a walk over open ground aims true.
	from geom.Vec

	// missile is the radius of the Sight. passesWalls is set if the walker may cross what stops it.
	missile     float64
	passesWalls bool
	// impacts has a ring for each stroke, if there is a Sight: where the missile touches it.
	impacts  []impact
	vertices []contour.Vertex
	grown    [2][]contour.Vertex

	whole    wholeBuilding
	outliner outliner
	rim      []Piece
	outlined bool
	split    bool
	corners  []contour.Vertex
	spots    []mesh.Spot
}

// An impact is a run of the Area's vertices, and the most that it lies from the building.
type impact struct {
	first, end int
	offset     float64
}

const (
	// inset keeps the rim within range although a sweep's apex, and then the end
	// of a path, may each be moved by the tolerance.
	inset = 2 * lattice.Tolerance
	// leastReach leaves a rim to a Range too small for the lattice.
	leastReach = 2 * inset
	// clearance puts an impact on free ground: past the skin, by more than both are rounded.
	clearance = lattice.Skin + 3
)

// Set readies the area for a query that [gridless.Path.Begin] has accepted in
// that space. It reports whether the query has a Range; if not, there is no area.
func (a *Area) Set(space *collider.Space, q gridless.Query) bool {
	if a.Release(); q.Range == 0 {
		return false
	}
	walker, items := site.Of(space), site.ItemsOf(space)
	a.walker, a.outlined, a.split = walker.Mesh, false, false
	a.point, a.from = walker.Frame.In(q.To), walker.Frame.In(q.From)
	a.reach, a.core = max(q.Range/walker.Frame.Step, leastReach), geom.BoundsOf(a.point)
	if a.sheet = items.SheetOf(q.ToDeck); q.Target != (collider.ID{}) {
		a.sheet = items.SheetOf(space.Snapshot().DeckOf(q.Target))
		a.setBuilding(items.Strokes(q.Target))
		// Strokes are cut off near the bounds. No line leads beyond those, but a range does.
		inner := walker.Frame.Guard.Grow(-lattice.Skin)
		if q.Sight == nil && !(a.reach > 0 && inner.Contains(a.core.Min) && inner.Contains(a.core.Max)) {
			a.reach = max(q.Range/walker.Frame.Step, leastReach)
			a.setBuilding(a.whole.strokesOf(space.Snapshot(), q.Target, walker.Frame, a.strokes))
		}
	}
	if a.sheets = append(a.sheets[:0], 0); walker.HasDecks() {
		a.sheets = walker.AppendSheetsNear(a.sheets[:0], geom.BoundsOf(walker.Frame.Out(a.core.Min), walker.Frame.Out(a.core.Max)).Grow(q.Range+space.Tolerance()))
	}
	if q.Sight != nil {
		sight, _ := space.Snapshot().SpaceFor(*q.Sight) // Begin has checked it.
		a.sight, a.missile = site.Of(sight).Mesh, q.Sight.Radius/walker.Frame.Step
		a.passesWalls = sight != space && mayPass(space.Mover(), *q.Sight)
		a.findImpacts()
	}
	return true
}

// Release lets go of the world, so that an idle Area keeps no old version alive.
func (a *Area) Release() {
	a.walker, a.sight, a.strokes, a.outliner.mesh = nil, nil, nil, nil
}

// Ranged reports what Set did.
func (a *Area) Ranged() bool { return a.walker != nil }

func (a *Area) setBuilding(strokes []contour.Stroke) {
	if a.strokes = strokes; len(strokes) == 0 {
		a.reach = -1 // It lies outside the bounds.
		return
	}
	a.core = geom.BoundsOf(strokes[0].Ring[0].At)
	for _, stroke := range strokes {
		for _, v := range stroke.Ring {
			a.core = a.core.Union(geom.Rect{Min: v.At, Max: v.At}.Grow(stroke.Pen))
		}
	}
}

// A wholeBuilding keeps the strokes of the last target that reached beyond the bounds.
type wholeBuilding struct {
	checksum uint64
	id       collider.ID
	strokes  []contour.Stroke
}

// strokesOf returns the strokes that the world has, and a thin one along each ring of the shape's polygons.
func (w *wholeBuilding) strokesOf(s *collider.Snapshot, id collider.ID, frame *lattice.Frame, inside []contour.Stroke) []contour.Stroke {
	if w.id == id && w.checksum == s.Checksum() {
		return w.strokes
	}
	w.checksum, w.id, w.strokes = s.Checksum(), id, append(w.strokes[:0], inside...)
	shape, _ := s.Collider(id)
	for _, part := range shape.Parts() {
		if part.Form != collider.PolygonForm || hasStrayHole(part) {
			continue
		}
		for _, ring := range append(part.Holes, part.Points) {
			if len(ring) > 0 {
				w.strokes = append(w.strokes, contour.Line(frame, append(ring, ring[0]), 0))
			}
		}
	}
	return w.strokes
}

// hasStrayHole reports whether a hole juts out of its polygon, whose rings are then not its outline.
func hasStrayHole(part collider.Part) bool {
	outer := make([]contour.Vertex, len(part.Points))
	for i, p := range part.Points {
		outer[i].At = p
	}
	return slices.ContainsFunc(slices.Concat(part.Holes...), func(p geom.Vec) bool { return contour.Winding(outer, p) == 0 })
}

// mayPass is false only if all that stops a missile stops the walker too.
func mayPass(walker, missile collider.Mover) bool {
	return missile.Radius > walker.Radius || len(missile.KeepsOff)+len(missile.KeepsTo) > 0 ||
		slices.ContainsFunc(walker.Passes, func(kind collider.Kind) bool { return !slices.Contains(missile.Passes, kind) })
}

func (a *Area) findImpacts() {
	a.impacts, a.vertices = a.impacts[:0], a.vertices[:0]
	for i := range a.strokes {
		stroke, first := &a.strokes[i], len(a.vertices)
		curve := stroke.Grow(a.grown[0][:0], min(a.missile, lattice.Limit), clearance)
		// A mitre lies at most twice its margin from its corner.
		offset := float64((stroke.Pen+a.missile)*contour.Oversize) + 2*clearance - stroke.Pen
		if len(stroke.Ring) == 1 {
			offset = curve[0].At.Dist(stroke.Ring[0].At) - stroke.Pen
		}
		a.grown[0] = contour.Clip(curve, a.sight.Frame.Guard, &a.grown[1])
		for _, v := range a.grown[0] {
			a.vertices = append(a.vertices, contour.Vertex{At: lattice.Round(v.At).Vec()})
		}
		ring := slices.Compact(a.vertices[first:])
		if len(ring) > 1 && ring[0] == ring[len(ring)-1] {
			ring = ring[:len(ring)-1]
		}
		a.vertices = a.vertices[:first+len(ring)]
		a.impacts = append(a.impacts, impact{first, len(a.vertices), offset})
	}
}

// Bounds returns a box, and a distance from it within which all the area lies.
// For a point the box is that point.
func (a *Area) Bounds() (core geom.Rect, reach float64) { return a.core, max(0, a.reach) }

// Gap returns a distance that no way from p to the area undercuts. It is a consistent heuristic.
func (a *Area) Gap(p geom.Vec) float64 { return max(0, a.core.Nearest(p).Dist(p)-max(0, a.reach)) }

// Contains is ContainsOn the ground.
func (a *Area) Contains(p geom.Vec) bool { return a.ContainsOn(0, p) }

// ContainsOn reports whether a walkable point of a sheet is in range, and has the clear line
// that was asked for. It knows the true curves, so it also holds a little beyond the rim.
func (a *Area) ContainsOn(sheet int32, p geom.Vec) bool {
	switch {
	case !(a.core.Nearest(p).Dist(p) <= a.reach):
		return false
	case len(a.strokes) == 0:
		return a.sight == nil || a.clear(sheet, p, a.point, a.sheet)
	}
	// A hole's ring winds backward, so only the sum tells what is inside.
	near, winding := false, 0
	for _, stroke := range a.strokes {
		near, winding = near || within(stroke.Ring, p, stroke.Pen+a.reach), winding+contour.Winding(stroke.Ring, p)
	}
	if winding > 0 || !near || a.sight == nil {
		return (winding > 0 || near) && (a.sight == nil || sheet == a.sheet)
	}
	for _, i := range a.impacts {
		if a.hits(a.vertices[i.first:i.end], sheet, p) {
			return true
		}
		winding += contour.Winding(a.vertices[i.first:i.end], p)
	}
	return winding > 0 && sheet == a.sheet
}

// within reports whether p is within a distance of a ring.
func within(ring []contour.Vertex, p geom.Vec, dist float64) bool {
	for i, v := range ring {
		if (geom.Segment{A: v.At, B: ring[(i+1)%len(ring)].At}).Dist(p) <= dist {
			return true
		}
	}
	return false
}

// hits reports whether a missile from p gets to a ring, squarely and within range.
func (a *Area) hits(ring []contour.Vertex, sheet int32, p geom.Vec) bool {
	if sheet == a.sheet && within(ring, p, 1) {
		return true
	}
	for i, v := range ring {
		side := geom.Segment{A: v.At, B: ring[(i+1)%len(ring)].At}
		in, out, offset := v.At.Sub(ring[(i+len(ring)-1)%len(ring)].At), side.B.Sub(side.A), p.Sub(v.At)
		along := offset.Dot(out.Unit())
		beside := out.Cross(offset) <= 0 && -lattice.Tolerance <= along && along <= side.Len()+lattice.Tolerance
		offCorner := isConvex(in, out) && along < 0 && offset.Dot(in) >= 0
		if foot := side.Nearest(p); (beside || offCorner) && foot.Dist(p) <= a.reach-a.missile && a.clear(sheet, p, foot, a.sheet) {
			return true
		}
	}
	return false
}

// isConvex reports whether a ring, whose inside is to its left, juts out between two sides.
func isConvex(in, out geom.Vec) bool {
	turn := in.Cross(out)
	return turn > 0 || turn == 0 && in.Dot(out) < 0
}

func (a *Area) clear(sheet int32, from, to geom.Vec, toSheet int32) bool {
	a.spots = a.sight.FootingOn(a.spots[:0], sheet, from)
	return a.sight.LeadsOnto(a.spots, geom.Segment{A: from, B: to}, toSheet)
}

// Holds is [Area.Contains] for a point in world units.
func (a *Area) Holds(p geom.Vec) bool { return a.HoldsOn(0, p) }

// HoldsOn is [Area.ContainsOn] for a point in world units.
func (a *Area) HoldsOn(sheet int32, p geom.Vec) bool {
	return a.ContainsOn(sheet, a.walker.Frame.In(p))
}

// Finish cuts a walk on foot, in world units, where it first enters the area. It
// turns the status of the query without its Range into that of the query.
func (a *Area) Finish(points []geom.Vec, status gridless.Status) ([]geom.Vec, gridless.Status) {
	if !a.Ranged() || len(points) == 0 {
		return points, status
	}
	points, entered := a.cut(points)
	switch {
	case status == gridless.OutOfBudget:
		return points, status
	case entered:
		return points, gridless.Reached
	}
	return points, gridless.Nearest
}

func (a *Area) cut(points []geom.Vec) (kept []geom.Vec, entered bool) {
	for i, p := range points {
		if i > 0 {
			if entry, ok := a.entry(points[i-1], p); ok {
				return append(points[:i], entry), true
			}
		}
		if a.Holds(p) {
			return points[:i+1], true
		}
	}
	return points, false
}

// entry returns where a step first crosses the outline into the area.
func (a *Area) entry(from, to geom.Vec) (entry geom.Vec, ok bool) {
	frame := a.walker.Frame
	step := geom.Segment{A: frame.In(from), B: frame.In(to)}
	if step.Dist(a.core.Center()) > float64(a.core.Diagonal()/2)+a.reach {
		return entry, false
	}
	along, length, least := step.B.Sub(step.A).Unit(), step.Len(), math.Inf(1)
	try := func(p geom.Vec) {
		if gone := p.Sub(step.A).Dot(along); 0 < gone && gone < min(length, least) {
			if at := from.Lerp(to, gone/length); at != from && a.Holds(at) {
				entry, ok, least = at, true, gone
			}
		}
	}
	for _, s := range a.outline() {
		sideA, sideB := along.Cross(s.A.Sub(step.A)), along.Cross(s.B.Sub(step.A))
		if (sideA < 0) != (sideB < 0) {
			try(s.A.Lerp(s.B, sideA/(sideA-sideB)))
		}
		// A step may run within a wall's skin, where the outline stops.
		if math.Abs(sideA) <= lattice.Tolerance {
			try(s.A)
		}
		if math.Abs(sideB) <= lattice.Tolerance {
			try(s.B)
		}
	}
	return entry, ok
}
