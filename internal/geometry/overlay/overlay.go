// Package overlay lays closed curves over each other and finds the borders of
// the areas that result. Union, difference and painting in order are all one
// operation here: they differ only in how winding numbers become labels.
package overlay

import (
	"slices"

	"github.com/gridless/gridless/internal/geometry/cdt"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/work"
)

// NoVertex marks a ring point that repeats the next.
const NoVertex = -1

// A Winding says how often the rings of one layer wind round a place.
type Winding struct{ Layer, Count int32 }

// A Border is a piece of a ring, from vertex A to vertex B, with the labels on
// its sides. Left is never less than Right.
type Border struct{ A, B, Left, Right int32 }

// A Map is the result of an overlay. Its borders meet only at their ends.
type Map struct {
	// Vertices are distinct, and ordered so that neighbours mostly stay close.
	Vertices []lattice.Point
	// VertexOf gives the vertex of each of the rings' points, or NoVertex.
	VertexOf []int32
	// Borders have unequal labels on their sides.
	Borders []Border
	// Seams have equal ones; only those that Options.Seam picks are listed.
	Seams []Border
}

// Options turn windings into a map.
type Options struct {
	// Label names an area by its non-zero windings.
	Label func([]Winding) int32
	// Seam, if set, picks among the pieces that part nothing. It is given their
	// label, the windings to one side, and a step for each ring that runs there.
	Seam func(label int32, beside, steps []Winding) bool
	// Meter, if set, counts the work. The total does not depend on the order of the rings.
	Meter *work.Meter
}

// A step is what crossing a half-edge from its right to its left adds.
type step struct {
	Winding
	next int32
}

// Overlay rounds the rings to the lattice without letting them cross, inserts
// them in a triangulation, and floods it with winding numbers.
func (r *Rings) Overlay(options Options) (*Map, error) {
	snapped, err := snap(options.Meter, r)
	if err != nil {
		return nil, err
	}
	f := flood{meter: options.Meter, t: cdt.New(options.Meter, snapped.vertices), steps: make([]step, 0, 2*(len(r.Points)+len(snapped.stops)))}
	err = snapped.forEachPiece(r, func(from, to, layer int32) error {
		f.meter.Spend(1)
		e, err := f.t.Constrain(from, to)
		if err == nil {
			f.addStep(e, Winding{layer, 1})
			f.addStep(f.t.Twin[e], Winding{layer, -1})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	f.run(options.Label)
	m := &Map{Vertices: snapped.vertices, VertexOf: snapped.vertexOf}
	f.listBorders(m, options)
	return m, nil
}

type flood struct {
	meter    *work.Meter
	t        *cdt.Triangulation
	steps    []step
	areas    []area
	areaOf   []int32
	windings []Winding
}

// An area is a set of triangles that no ring parts.
type area struct{ first, end, label int32 }

func (f *flood) addStep(e int32, w Winding) {
	f.steps = append(f.steps, step{w, f.t.Mark[e]})
	f.t.Mark[e] = int32(len(f.steps) - 1)
}

func (f *flood) run(label func([]Winding) int32) {
	t := f.t
	f.areaOf = slices.Repeat([]int32{-1}, len(t.Origin)/3)
	var stack []int32
	flooded := 0
	for doors := []int32{t.Outside()}; len(doors) > 0; {
		door := doors[len(doors)-1]
		if doors = doors[:len(doors)-1]; f.areaOf[door/3] >= 0 {
			continue
		}
		first := int32(len(f.windings))
		if len(f.areas) > 0 {
			f.windAcross(door)
		}
		id := int32(len(f.areas))
		f.areas = append(f.areas, area{first, int32(len(f.windings)), label(f.windings[first:])})
		f.areaOf[door/3] = id
		for stack = append(stack, door/3); len(stack) > 0; {
			triangle := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if flooded++; flooded%4 == 0 {
				f.meter.Spend(1)
			}
			for e := 3 * triangle; e < 3*triangle+3; e++ {
				switch twin := t.Twin[e]; {
				case twin == cdt.None || f.areaOf[twin/3] >= 0:
				case t.Mark[e] != cdt.None:
					doors = append(doors, twin)
				default:
					f.areaOf[twin/3] = id
					stack = append(stack, twin/3)
				}
			}
		}
	}
}

// windAcross appends the windings left of e, given those right of it.
func (f *flood) windAcross(e int32) {
	from, first := f.areas[f.areaOf[f.t.Twin[e]/3]], len(f.windings)
	f.windings = append(f.windings, f.windings[from.first:from.end]...)
	for s := f.t.Mark[e]; s != cdt.None; s = f.steps[s].next {
		w := f.steps[s].Winding
		i := first + slices.IndexFunc(f.windings[first:], func(v Winding) bool { return v.Layer == w.Layer })
		if i < first {
			f.windings = append(f.windings, w)
		} else if f.windings[i].Count += w.Count; f.windings[i].Count == 0 {
			f.windings = slices.Delete(f.windings, i, i+1)
		}
	}
}

func (f *flood) listBorders(m *Map, options Options) {
	var steps []Winding
	m.Borders = make([]Border, 0, len(m.Vertices))
	for e, mark := range f.t.Mark {
		twin := f.t.Twin[e]
		f.meter.Tick(e)
		if mark == cdt.None || int(twin) < e {
			continue
		}
		left, right := f.areas[f.areaOf[e/3]], f.areas[f.areaOf[twin/3]]
		a, b := f.t.Origin[e], f.t.Origin[twin]
		switch {
		case left.label > right.label:
			m.Borders = append(m.Borders, Border{a, b, left.label, right.label})
		case left.label < right.label:
			m.Borders = append(m.Borders, Border{b, a, right.label, left.label})
		case options.Seam != nil:
			for steps = steps[:0]; mark != cdt.None; mark = f.steps[mark].next {
				steps = append(steps, f.steps[mark].Winding)
			}
			if options.Seam(left.label, f.windings[left.first:left.end], steps) {
				m.Seams = append(m.Seams, Border{a, b, left.label, left.label})
			}
		}
	}
}
