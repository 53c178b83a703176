package collider

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// seamSlack returns, in lattice units, how far a seam may lie from the outlines that it joins: 1e-5 of the world's diagonal.
func seamSlack(frame *lattice.Frame) float64 { return float64(1e-5 * frame.Bounds.Diagonal()) }

func seamError(deck Deck, i int, err error) error {
	return fmt.Errorf("seam %d, from %v to %v: %w", i, deck.Seams[i].From, deck.Seams[i].To, err)
}

// A stretch is the part of an edge that runs along a line.
type stretch struct {
	// from and to are measured along the line. They are in order if the edge runs the same way.
	from, to float64
	// off is how far it strays.
	off float64
}

// stretchAlong returns the part of an edge beside a line, if that keeps within a slack of it and is longer than that.
func stretchAlong(line, edge geom.Segment, slack float64) (s stretch, found bool) {
	ahead := line.B.Sub(line.A).Unit()
	a, b := edge.A.Sub(line.A), edge.B.Sub(line.A)
	start, end := ahead.Dot(a), ahead.Dot(b)
	s.from, s.to = min(max(start, 0), line.Len()), min(max(end, 0), line.Len())
	if math.Abs(s.to-s.from) <= slack {
		return s, false
	}
	for _, along := range [2]float64{s.from, s.to} {
		s.off = max(s.off, math.Abs(ahead.Cross(a.Lerp(b, (along-start)/(end-start)))))
	}
	return s, s.off <= slack
}

// onOutline returns a seam on the lattice, turned so that the area within the outline lies to its left.
func onOutline(frame *lattice.Frame, seam Seam, outline []contour.Stroke) (geom.Segment, error) {
	if !seam.From.IsFinite() || !seam.To.IsFinite() {
		return geom.Segment{}, errors.New("coordinates must be finite")
	}
	line, slack := geom.Segment{A: lattice.Round(frame.In(seam.From)).Vec(), B: lattice.Round(frame.In(seam.To)).Vec()}, seamSlack(frame)
	if line.Len() <= 4*slack {
		return line, errors.New("it has no length")
	}
	var covered [2]float64
	for way := range covered {
		var stretches []stretch
		for _, stroke := range outline {
			for i, v := range stroke.Ring {
				s, found := stretchAlong(line, geom.Segment{A: v.At, B: stroke.Ring[(i+1)%len(stroke.Ring)].At}, slack)
				if found && s.from < s.to && !stroke.Thin {
					stretches = append(stretches, s)
				}
			}
		}
		slices.SortFunc(stretches, func(a, b stretch) int { return cmp.Compare(a.from, b.from) })
		for _, s := range stretches {
			if s.from <= covered[way]+float64(2*slack) {
				covered[way] = max(covered[way], s.to)
			}
		}
		if covered[way] >= line.Len()-float64(2*slack) {
			return line, nil
		}
		line.A, line.B = line.B, line.A
	}
	off := line.A.Lerp(line.B, covered[0]/line.Len())
	if covered[1] > covered[0] {
		off = line.B.Lerp(line.A, covered[1]/line.Len())
	}
	return line, fmt.Errorf("it is off the deck's outline at %.6g", frame.Out(off))
}

// checkSeam holds a seam of a deck that is about to be stored against the rest of the world.
func (w *World) checkSeam(id ID, it *item, i int) error {
	onto, line := it.deck.Seams[i].Onto, it.deck.seams[i]
	if err := w.checkDeck(onto); err != nil {
		return fmt.Errorf("it leads onto nothing: %w", err)
	}
	if onto == id {
		return errors.New("it leads onto its own deck")
	}
	if !w.hasFloorBeyond(line, w.sheetOf(onto)) {
		return fmt.Errorf("it leads onto nothing: %s has no floor beyond it", w.titleOf(onto))
	}
	var clash error
	compare := func(owner ID, other *deckData, count int) {
		for k, theirs := range other.seams[:count] {
			s, overlaps := stretchAlong(line, theirs, seamSlack(w.frame))
			same := s.from < s.to && (owner == id || other.Seams[k].Onto == onto)
			mutual := s.from > s.to && owner == onto && other.Seams[k].Onto == id
			facing := s.from > s.to && (owner == onto || other.Seams[k].Onto == id)
			if overlaps && (same || facing) && !(mutual && isReverse(w.frame, line, theirs)) {
				clash = fmt.Errorf("it overlaps seam %d of %s", k, other.title(owner))
			}
		}
	}
	compare(id, it.deck, i)
	w.trees[deckRole].search(w.frame.RectOut(geom.BoundsOf(line.A, line.B).Grow(seamSlack(w.frame))), func(other *item) bool {
		if other.id != id {
			compare(other.id, other.deck, len(other.deck.seams))
		}
		return clash == nil
	})
	return clash
}

// isReverse reports whether two lines are one seam, as each of its decks names it.
func isReverse(frame *lattice.Frame, a, b geom.Segment) bool {
	return max(a.A.Dist(b.B), a.B.Dist(b.A)) <= seamSlack(frame)
}

func (c *contents) hasFloorBeyond(line geom.Segment, sheet int32) bool {
	const samples = 64
	out := line.A.Sub(line.B).Unit().Perp().Scale(2 * seamSlack(c.frame))
	for i := range samples {
		if c.hasFloorAt(sheet, c.frame.Out(line.A.Lerp(line.B, (float64(i)+0.5)/samples).Add(out))) {
			return true
		}
	}
	return false
}

func (c *contents) hasFloorAt(sheet int32, p geom.Vec) bool {
	switch {
	case !c.bounds.Contains(p):
		return false
	case sheet != 0:
		return c.tables[deckRole].items.Get(sheet-1).touches(c.frame, p, 0)
	}
	off := c.trees[floorRole].search(geom.BoundsOf(p).Grow(c.tolerance()), func(it *item) bool { return !it.touches(c.frame, p, 0) })
	return !off || c.tables[floorRole].count == 0
}

func (c *contents) titleOf(deck ID) string {
	if it := c.item(deck, deckRole); it != nil {
		return it.deck.title(deck)
	}
	return "the ground"
}
