package hubs

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// Validate returns the first fault of an index, in time that follows its size.
// If there is none, no query can read out of bounds or run in a circle, and each
// label's distances are those of the corners that it lists. Whether corners truly
// see what the index says would take a bake to tell.
func (x *Index) Validate() error {
	if !(x.unit >= unitFor(x.mesh, 0) && x.unit < math.Inf(1)) {
		return fmt.Errorf("the unit of the labels, %g, is too small for the world, or not finite", x.unit)
	}
	if err := cmp.Or(x.validateCones(), x.validateStarts(), x.validateRest()); err != nil {
		return err
	}
	return x.validateLabels()
}

func (x *Index) wedges() int { return 2 * len(x.places) }

func (x *Index) validateCones() error {
	for i, b := range x.buckets {
		if b.first > b.local || b.local > b.end || uint64(b.end) > uint64(len(x.cones)) {
			return fmt.Errorf("bucket %d runs from cone %d by %d to %d, of %d", i, b.first, b.local, b.end, len(x.cones))
		}
	}
	for i, c := range x.cones {
		if int(x.wedgeOf(c.onward)) >= x.wedges() {
			return fmt.Errorf("cone %d belongs to no corner", i)
		}
	}
	return nil
}

func (x *Index) validateStarts() error {
	if last := x.starts[x.wedges()]; x.starts[0] != (labelStart{}) || last != (labelStart{uint32(len(x.entries)), uint32(len(x.firstEdges))}) {
		return errors.New("the labels don't add up to their entries and first edges")
	}
	for w := range x.wedges() {
		// A wedge has at most one edge to each other.
		if a, b := x.starts[w], x.starts[w+1]; a.entry > b.entry || a.firstEdge > b.firstEdge || b.firstEdge-a.firstEdge > uint32(x.wedges()) {
			return fmt.Errorf("label %d has no possible length", w)
		}
	}
	for i, ref := range x.firstEdges {
		if int(x.wedgeOf(ref)) >= x.wedges() {
			return fmt.Errorf("first edge %d leads to no corner", i)
		}
	}
	return nil
}

func (x *Index) validateRest() error {
	for w, fan := range x.rest {
		for _, e := range fan {
			if e.onward < 0 || int(e.onward) >= x.wedges() || e.taut < 0 || int(e.taut) > len(x.rest[e.onward]) {
				return fmt.Errorf("an edge from wedge %d leads to no corner, or on to edges that aren't there", w)
			}
		}
	}
	return nil
}

// A stepEnd is the hub at which a chain of steps ends, and the length to there.
type stepEnd struct {
	length float64
	hub    int32
}

func (x *Index) validateLabels() error {
	ends, err := x.followSteps()
	if err != nil {
		return err
	}
	for w := range x.wedges() {
		at := x.places[wedge(w).corner()]
		for _, e := range x.entries[x.starts[w].entry:x.starts[w+1].entry] {
			if e.next < 0 || int(e.next) >= len(ends) || ends[e.next].hub != e.hub {
				return fmt.Errorf("label %d has no way to its hub %d", w, e.hub)
			}
			// An entry is rounded to the nearest unit.
			length := at.Dist(x.places[x.steps[e.next].corner]) + ends[e.next].length
			if e.dist > math.MaxInt32 || math.Abs(float64(length*x.perUnit)-float64(e.dist)) > 1 {
				return fmt.Errorf("label %d has a wrong distance to its hub %d", w, e.hub)
			}
		}
	}
	return nil
}

// followSteps returns where each step leads. Steps lie in runs, each of which
// ends at its hub or joins an earlier run, so they make no circle.
func (x *Index) followSteps() ([]stepEnd, error) {
	ends, first := make([]stepEnd, len(x.steps)), 0
	for last, s := range x.steps {
		switch {
		case s.corner < 0 || int(s.corner) >= len(x.places):
			return nil, fmt.Errorf("step %d is on no corner", last)
		case int(s.next) == last+1 && last+1 < len(x.steps):
			continue
		case s.next < none || int(s.next) >= first:
			return nil, fmt.Errorf("step %d leads to no hub", last)
		}
		for i := last; i >= first; i-- {
			if s := x.steps[i]; s.next == none {
				ends[i].hub = s.corner
			} else {
				ends[i] = stepEnd{ends[s.next].length + x.places[s.corner].Dist(x.places[x.steps[s.next].corner]), ends[s.next].hub}
			}
		}
		first = last + 1
	}
	return ends, nil
}
