package collider

import (
	"sync/atomic"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
)

// ErrBlocked is wrapped by the error for a walk that can't be made.
var ErrBlocked = site.ErrBlocked

// A Space is where the centre of a [Mover] may be, in one
// snapshot. It never changes. Its questions are indexed. Those about points and
// walks allocate nothing but the slices and errors that they return.
//
// Inside it every obstacle wears a skin, some 1e-8 of the world's diagonal,
// which welds contacts and gives thin walls a body. Points that the space makes
// up lie outside the skin, so they know their side of a wall. Points that it is
// given may lie in it, up to the [Space.Tolerance].
type Space struct {
	holder
	site     *site.Site
	snapshot *Snapshot
	ground   *ground
	frame    *lattice.Frame
	// cheapest has the least cost of each kind of ground.
	cheapest []site.Terrain
	// views has the space as it is on each sheet, once that is asked for. All of them share it.
	views []atomic.Pointer[Space]
}

func newSpace(snapshot *Snapshot, g *ground) *Space {
	s := &Space{snapshot: snapshot, ground: g, frame: g.frame}
	s.cheapest = leastOfKinds([]site.Terrain{openGround}, g.trees[regionRole].kinds())
	s.site = &site.Site{Mesh: g.meshes[freeStage], Source: source{s}, Labels: g.terrains, Reach: &site.Reach{}}
	s.views = make([]atomic.Pointer[Space], g.tables[deckRole].end+1)
	s.views[0].Store(s)
	s.holder = site.Hold[ID](s.site, source{s})
	return s
}

// On returns the same space as it is on a deck, or with the zero ID on the ground: points that
// are given to its questions are on that sheet. Walks, rays and sight go on from there across
// seams. Nothing is walkable on a deck that is not there.
func (s *Space) On(deck ID) *Space {
	sheet := s.ground.sheetOf(deck)
	if sheet == noSheet {
		return s.view(sheet)
	}
	if s.views[sheet].Load() == nil {
		s.views[sheet].CompareAndSwap(nil, s.view(sheet))
	}
	return s.views[sheet].Load()
}

func (s *Space) view(sheet int32) *Space {
	view, own := *s, *s.site
	own.On = sheet
	view.site, view.holder = &own, site.Hold[ID](&own, s.site.Source.(source))
	return &view
}

// Deck returns the deck that the space is on: zero for the ground.
func (s *Space) Deck() ID { return s.ground.deckOf(s.site.On) }

func (s *Space) deckAt(spot mesh.Spot) ID { return s.ground.deckOf(s.site.Sheet(spot.Face)) }

type holder = site.Holder[ID]

// footing is room for the spots that one point stands on.
type footing [4]mesh.Spot

func (s *Space) footing(room *footing, p geom.Vec) []mesh.Spot {
	if !p.IsFinite() {
		return nil
	}
	return s.site.FootingOn(room[:0], s.site.On, s.frame.In(p))
}

func (s *Space) position(spot mesh.Spot) geom.Vec { return s.frame.Out(spot.At.Vec()) }

func (s *Space) line(a, b geom.Vec) geom.Segment {
	return geom.Segment{A: s.frame.In(a), B: s.frame.In(b)}
}

// Snapshot returns the version of the world that the space belongs to.
func (s *Space) Snapshot() *Snapshot { return s.snapshot }

// Radius returns the radius of the agents.
func (s *Space) Radius() float64 { return s.ground.mover.Radius }

// Mover returns whom the space is for, with each list sorted. The lists are
// the space's own, for reading only.
func (s *Space) Mover() Mover { return *s.ground.mover }

// Tolerance returns how far from free ground a point still counts as on its
// outline: about 1e-7 of the world's diagonal. It never opens a way through a wall.
func (s *Space) Tolerance() float64 { return s.snapshot.tolerance() }

func (b *basis) tolerance() float64 { return float64(lattice.Tolerance * b.frame.Step) }

// Walkable reports whether an agent can stand at p. An outline is walkable.
func (s *Space) Walkable(p geom.Vec) bool {
	var room footing
	return len(s.footing(&room, p)) > 0
}

// Nearest returns p if it is walkable, and else the nearest point that is. It
// is false if nothing is.
func (s *Space) Nearest(p geom.Vec) (geom.Vec, bool) {
	if s.Walkable(p) {
		return p, true
	}
	return s.nearestAmong(p, nil)
}

// NearestConnected returns the point nearest to p that can be walked to from
// another, links aside. It is false if that other point is blocked.
func (s *Space) NearestConnected(from, p geom.Vec) (geom.Vec, bool) {
	var room footing
	start := s.footing(&room, from)
	if len(start) == 0 {
		return geom.Vec{}, false
	}
	if s.Connected(from, p) {
		return p, true
	}
	return s.nearestAmong(p, start)
}

func (s *Space) nearestAmong(p geom.Vec, among []mesh.Spot) (geom.Vec, bool) {
	if p.IsFinite() {
		var room [8]mesh.Spot
		if spots := s.site.NearestOn(room[:0], s.site.On, s.frame.In(p), among); len(spots) > 0 {
			return s.position(spots[0]), true
		}
	}
	return geom.Vec{}, false
}

// Clear reports whether the straight walk from a to b can be made, on whichever sheet it ends.
func (s *Space) Clear(a, b geom.Vec) bool {
	var from, to footing
	return b.IsFinite() && len(s.site.Walk(to[:0], s.footing(&from, a), s.line(a, b))) > 0
}

// Check returns nil if the walk through the points can be made, and else an
// error that wraps [ErrBlocked] and names the first step that can't. It asks
// more than [Space.Clear] of each step: a walk that stops on a thin wall must
// leave to the side that it came from.
func (s *Space) Check(points []geom.Vec) error {
	if len(points) == 0 {
		return nil
	}
	return s.site.Check(points[0], points[1:])
}
