package ground

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
)

// A Ground is on one sheet: the points that it is asked about lie on that, and a straight walk goes on from there across seams.

// A Spot is a point of a sheet. Sheet 0 is the ground, and each deck has a number.
type Spot struct {
	At    geom.Vec
	Sheet int32
}

// Sheet returns the ground's.
func (g *Ground) Sheet() int32 { return g.site.On }

// HasDecks reports whether the mover can walk on any deck.
func (g *Ground) HasDecks() bool { return g.sheets != nil }

// SheetOf returns the number of a deck's sheet, which is under 0 if the deck has gone.
func (g *Ground) SheetOf(deck collider.ID) int32 { return g.items.SheetOf(deck) }

// DeckOf is the inverse of SheetOf. It is zero for a sheet that has gone.
func (g *Ground) DeckOf(sheet int32) collider.ID {
	if !g.Has(sheet) {
		return collider.ID{}
	}
	return g.items.DeckOf(sheet)
}

// Has reports whether the mover has a sheet.
func (g *Ground) Has(sheet int32) bool {
	return sheet == 0 || sheet > 0 && int(sheet) < len(g.sheets) && g.sheets[sheet].exists
}

type sheet struct {
	exists bool
	view   atomic.Pointer[Ground]
}

func (g *Ground) listSheets() {
	if !g.space.Snapshot().HasDecks() || slices.Contains(g.space.Mover().KeepsOff, collider.Decks) {
		return
	}
	var numbers []int32
	for id := range g.space.Snapshot().Decks() {
		numbers = append(numbers, g.SheetOf(id))
	}
	g.sheets = make([]sheet, slices.Max(numbers)+1)
	g.sheets[0].view.Store(g)
	for _, number := range numbers {
		g.sheets[number].exists = true
	}
}

// On returns the same ground on a sheet. One that the mover doesn't have stands for sheet 0.
func (g *Ground) On(sheet int32) *Ground {
	if g.sheets == nil || sheet == g.site.On {
		return g
	}
	return g.view(sheet)
}

func (g *Ground) view(sheet int32) *Ground {
	if !g.Has(sheet) {
		sheet = 0
	}
	known := &g.sheets[sheet].view
	if known.Load() == nil {
		view := *g
		view.space = g.space.On(g.items.DeckOf(sheet))
		view.site = site.Of(view.space)
		known.CompareAndSwap(nil, &view)
	}
	return known.Load()
}

// Holds reports whether one may stand on a spot.
func (g *Ground) Holds(s Spot) bool { return g.Has(s.Sheet) && g.On(s.Sheet).Allows(s.At) }

// Joints returns the seams that the mover can cross.
func (g *Ground) Joints() []site.Joint {
	if !g.HasDecks() {
		return nil
	}
	return g.site.AppendJoints(nil)
}

// HasSeamNear reports whether a seam of the sheet is within a reach of a point.
func (g *Ground) HasSeamNear(p geom.Vec, reach float64) bool {
	return slices.ContainsFunc(g.Joints(), func(j site.Joint) bool {
		return (j.Deck == g.Sheet() || j.Onto == g.Sheet()) && j.Dist(p) <= reach
	})
}

func (g *Ground) footing(room *[4]mesh.Spot, p geom.Vec) []mesh.Spot {
	return g.site.FootingOn(room[:0], g.site.On, g.site.Frame.In(p))
}

func (g *Ground) line(from, to geom.Vec) geom.Segment {
	return geom.Segment{A: g.site.Frame.In(from), B: g.site.Frame.In(to)}
}

// After returns the ground on which a straight walk ends, or is stopped.
func (g *Ground) After(from, to geom.Vec) *Ground {
	if !g.HasDecks() {
		return g
	}
	var room [4]mesh.Spot
	start := g.footing(&room, from)
	if len(start) == 0 {
		return g
	}
	end, _ := g.site.Cast(start, g.line(from, to))
	return g.On(g.site.Sheet(end.Face))
}

// SheetAfter returns the sheet that a step leaves a body on. On a seam it keeps its own, as the other may be forbidden.
func (g *Ground) SheetAfter(from, to geom.Vec) int32 {
	after := g.After(from, to)
	if after != g && g.Forbids() && g.EndsOn(from, Spot{to, g.Sheet()}) {
		after = g
	}
	return after.Sheet()
}

// LeavesForForbidden reports whether a step takes a body off its sheet, onto forbidden ground.
// A price can't tell: just beyond a seam it is still that of the cheaper side.
func (g *Ground) LeavesForForbidden(from, to geom.Vec) bool {
	if !g.HasDecks() || !g.Forbids() || g.SheetAfter(from, to) == g.Sheet() {
		return false
	}
	var room [4]mesh.Spot
	end, _ := g.site.Cast(g.footing(&room, from), g.line(from, to))
	return math.IsInf(g.priceOf(end.Face), 1)
}

// EndsOn reports whether a straight walk that meets no wall ends on a spot. One on a seam is on both its sheets.
func (g *Ground) EndsOn(from geom.Vec, to Spot) bool {
	if !g.HasDecks() {
		return to.Sheet == 0
	}
	var room [4]mesh.Spot
	return g.Has(to.Sheet) && g.site.LeadsOnto(g.footing(&room, from), g.line(from, to.At), to.Sheet)
}

// Leads is CanWalk to a spot.
func (g *Ground) Leads(from geom.Vec, to Spot) bool {
	return g.CanWalk(from, to.At) && g.EndsOn(from, to)
}

// MayLead is MayWalk to a spot.
func (g *Ground) MayLead(from geom.Vec, to Spot, ceiling float64) bool {
	return g.MayWalk(from, to.At, ceiling) && g.EndsOn(from, to)
}

// Height returns that of the sheet at a point.
func (g *Ground) Height(p geom.Vec) float64 {
	if g.site.On == 0 {
		return 0
	}
	return g.space.Snapshot().On(g.DeckOf(g.site.On)).Height().At(p)
}
