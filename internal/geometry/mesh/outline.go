package mesh

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/overlay"
	"github.com/gridless/gridless/internal/work"
)

// An Outline is what a mesh is made from: lines that meet only at their ends.
type Outline struct {
	// Vertices are distinct. Building is quicker if neighbours stay close.
	Vertices []lattice.Point
	Lines    []Line
}

// A Line is a wall, with Solid to its right, or a border between two regions.
type Line struct {
	overlay.Border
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
		if *slot == unused && !o.Lines[line].portal {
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
