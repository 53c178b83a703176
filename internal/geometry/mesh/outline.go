package mesh

import (
	"maps"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/overlay"
	"github.com/gridless/gridless/internal/work"
)

// An Outline is what a mesh is made from: lines that meet only at their ends, but for those of different sheets.
type Outline struct {
	// Vertices are distinct. Building is quicker if neighbours stay close.
	Vertices []lattice.Point
	Lines    []Line
}

// A Line is a wall, with Solid to its right, a border between two regions, or one side of a seam.
type Line struct {
	overlay.Border
	// Onto is the sheet beyond a seam, which has the same line backward and no label in common. Other lines have their own Sheet there.
	Sheet, Onto int32
	// Given is the user's point, in world units, that A stands for, if any.
	Given *geom.Vec
	// Thin is set if A belongs to a wall of no width.
	Thin bool

	// portal marks the rim of a patch; beyond is the half-edge that stays.
	portal bool
	beyond int32
}

// simplified joins lines that go straight on, as along a row of tiles, and
// leaves out the vertices that no line uses.
func (o Outline) simplified(meter *work.Meter) Outline {
	const unused, shared = -1, -2
	leaving := slices.Repeat([]int32{unused}, len(o.Vertices))
	arriving := slices.Clone(leaving)
	note := func(slot *int32, line int) {
		if *slot == unused && !o.Lines[line].portal && !o.Lines[line].isSeam() {
			*slot = int32(line)
		} else {
			*slot = shared
		}
	}
	for i, line := range o.Lines {
		note(&leaving[line.A], i)
		note(&arriving[line.B], i)
	}

	simple := Outline{make([]lattice.Point, 0, len(o.Lines)+4), make([]Line, 0, len(o.Lines))}
	renamed := slices.Repeat([]int32{unused}, len(o.Vertices))
	for v, p := range o.Vertices {
		in, out := arriving[v], leaving[v]
		meter.Tick(8*v + 7)
		if in == unused && out == unused {
			continue
		}
		if in >= 0 && out >= 0 && lattice.OnSegment(o.Vertices[o.Lines[in].A], o.Vertices[o.Lines[out].B], p) {
			continue
		}
		renamed[v] = int32(len(simple.Vertices))
		simple.Vertices = append(simple.Vertices, p)
	}
	for _, line := range o.Lines {
		if renamed[line.A] == unused {
			continue
		}
		for renamed[line.B] == unused {
			line.B = o.Lines[leaving[line.B]].B
		}
		line.A, line.B = renamed[line.A], renamed[line.B]
		simple.Lines = append(simple.Lines, line)
	}
	return simple
}

func (l *Line) isSeam() bool { return l.Onto != l.Sheet }

// sheets yields the outline of each sheet.
func (o Outline) sheets(yield func(Outline) bool) {
	if !slices.ContainsFunc(o.Lines, func(line Line) bool { return line.Sheet != 0 }) {
		yield(o)
		return
	}
	lines := map[int32][]Line{}
	for _, line := range o.Lines {
		lines[line.Sheet] = append(lines[line.Sheet], line)
	}
	renamed := make([]int32, len(o.Vertices))
	for _, sheet := range slices.Sorted(maps.Keys(lines)) {
		own := Outline{Lines: lines[sheet]}
		var used []int32
		for _, line := range own.Lines {
			used = append(used, line.A, line.B)
		}
		slices.Sort(used)
		for i, vertex := range slices.Compact(used) {
			renamed[vertex], own.Vertices = int32(i), append(own.Vertices, o.Vertices[vertex])
		}
		for i := range own.Lines {
			own.Lines[i].A, own.Lines[i].B = renamed[own.Lines[i].A], renamed[own.Lines[i].B]
		}
		if !yield(own) {
			return
		}
	}
}
