package navmesh

import (
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A writer turns a route into a path's points, a run at a time. A run is on foot and on one sheet.
type writer struct {
	// run is the index of the run's first point, and sheet its sheet. onSeam is set while it has only that point, which is a crossing.
	run    int
	sheet  int32
	onSeam bool
	// face holds the last step, or is none if its leg was near no seam.
	face  int32
	seams []mesh.Crossing
}

// writeRoute gives a path the points of a route, in world units.
func (u *query) writeRoute(path *gridless.Path, route []search.Step, end geom.Vec) {
	w := &u.writer
	path.Points, w.run, w.onSeam, w.face = append(path.Points, u.from), 0, false, u.origins[0].Face
	if len(route) > 0 && route[0].Face != none {
		w.face = route[0].Face
	}
	w.sheet = u.Sheet(w.face)
	for i := 1; i < len(route); i++ {
		step := &route[i]
		if step.Link == nil && u.HasDecks() {
			w.crossSeams(u, path, &route[i-1], step)
		}
		switch {
		case step.Link != nil:
			// A start or an exit that is itself the entrance stays as it is given.
			if len(path.Points)-w.run == 1 || route[i-1].Link != nil {
				w.add(u, path, step.Link.From)
			}
			path.Points[len(path.Points)-1] = step.Link.From
			w.endRun(u, path, u.Sheet(step.Link.Entry.Face))
			path.Jumps = append(path.Jumps, gridless.Jump{Index: w.run, Link: step.Link.ID})
			path.Points = append(path.Points, step.Link.To)
			w.beginRun(u, path, u.Sheet(step.Link.Exit.Face))
			w.face, w.onSeam = step.Link.Exit.Face, false
		case i+1 == len(route):
		case step.Corner != none:
			w.add(u, path, u.Turn(step.Corner, route[i-1].At, route[i+1].At))
		default:
			w.add(u, path, u.Frame.Out(step.At))
		}
	}
	// A walk that ends where it began doesn't move to the lattice.
	last, asGiven := len(route)-1, u.stage == nil && u.answer.asGiven
	if last > 0 && (route[last].At != route[last-1].At || route[last].Link == nil && last > 1 && route[last-1].Link == nil) || asGiven {
		w.add(u, path, end)
	}
	// On a seam, the goal's own sheet counts.
	sheet := w.sheet
	if asGiven {
		sheet = u.sheetOf(u.answer.goal)
	}
	w.endRun(u, path, sheet)
	w.listDecks(u, path, len(path.Points))
}

// add appends a point. One that is as good as on the seam just crossed stands for the crossing.
func (w *writer) add(u *query, path *gridless.Path, p geom.Vec) {
	if w.onSeam && u.standsFor(p, &w.seams[len(w.seams)-1]) {
		path.Points = path.Points[:w.run]
	}
	path.Points, w.onSeam = append(path.Points, p), false
}

// standsFor reports whether a point may stand for a crossing. Off the seam's very line, it might count as under the deck.
func (u *query) standsFor(p geom.Vec, c *mesh.Crossing) bool {
	seam, at := u.Segment(c.Edge), u.Frame.In(p)
	return at.Dist(c.At) <= 2*lattice.Tolerance && math.Abs(seam.B.Sub(seam.A).Unit().Cross(at.Sub(c.At))) <= 1
}

func (w *writer) crossSeams(u *query, path *gridless.Path, from, to *search.Step) {
	leg, price := geom.Segment{A: from.At, B: to.At}, to.Price
	if w.onSeam = false; !u.site.NearsASeam(leg) {
		w.face = none
		return
	}
	if w.face == none && from.Corner != none {
		w.face = u.FaceOf(from.Corner)
	}
	if w.face == none {
		var room [4]mesh.Spot
		spots := u.FootingOn(room[:0], w.sheet, leg.A)
		if len(spots) == 0 {
			return
		}
		w.face = spots[0].Face
	}
	w.seams, w.face = u.FollowSeams(w.seams[:0], w.face, leg, func(face int32) bool { return !u.Uneven || u.Price(face) == price })
	for _, seam := range w.seams {
		if w.onSeam = !u.standsFor(path.Points[len(path.Points)-1], &seam); w.onSeam {
			path.Points = append(path.Points, u.Frame.Out(seam.At))
		}
		w.endRun(u, path, seam.Sheet)
	}
}

// endRun tidies the run, and begins one on a sheet at its last point.
func (w *writer) endRun(u *query, path *gridless.Path, sheet int32) {
	path.Points = path.Points[:w.run+len(u.Straighten(path.Points[w.run:]))]
	w.beginRun(u, path, sheet)
}

func (w *writer) beginRun(u *query, path *gridless.Path, sheet int32) {
	w.listDecks(u, path, len(path.Points)-1)
	w.run, w.sheet = len(path.Points)-1, sheet
}

// listDecks puts the points up to some count on the run's sheet.
func (w *writer) listDecks(u *query, path *gridless.Path, count int) {
	for u.space.Snapshot().HasDecks() && len(path.Decks) < count {
		path.Decks = append(path.Decks, u.items.DeckOf(w.sheet))
	}
}
