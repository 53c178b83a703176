package collider

import (
	"slices"

	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/overlay"
)

// audit, which only tests set, is shown the overlay of every build and patch.
var audit func(*overlay.Map)

// unite lays the curves of all sheets over each other. So the two sides of a seam are rounded alike.
func (d *drawing) unite() (mesh.Outline, error) {
	var places []place
	label := func(windings []overlay.Winding) int32 { return d.label(0, windings) }
	hasDecks := slices.ContainsFunc(d.layers, func(l layer) bool { return l.sheet != 0 })
	if hasDecks {
		label = func(windings []overlay.Winding) int32 {
			places = append(places, d.placeOf(windings))
			return int32(len(places) - 1)
		}
	}
	m, err := d.rings.Overlay(overlay.Options{Label: label, Meter: d.meter})
	if err != nil {
		return mesh.Outline{}, err
	}
	if audit != nil {
		audit(m)
	}
	outline := mesh.Outline{Vertices: m.Vertices, Lines: make([]mesh.Line, 0, len(m.Borders))}
	for i, border := range m.Borders {
		if d.meter.Tick(8*i + 7); hasDecks {
			outline.Lines = appendLines(outline.Lines, border.A, border.B, places[border.Left], places[border.Right])
			outline.Lines = appendLines(outline.Lines, border.B, border.A, places[border.Right], places[border.Left])
		} else {
			outline.Lines = append(outline.Lines, mesh.Line{Border: border})
		}
	}
	d.giveCorners(m, outline.Lines)
	return outline, nil
}

// A place is what the sheets have in one area of the overlay.
type place struct {
	free []freeSheet
	// fronts has the layers of the seams' fronts that it lies in.
	fronts []layer
}

type freeSheet struct{ sheet, label int32 }

func (d *drawing) placeOf(windings []overlay.Winding) (p place) {
	d.meter.Spend(2)
	try := func(sheet int32) {
		if p.labelOn(sheet) != mesh.Solid {
			return
		}
		if label := d.label(sheet, windings); label != mesh.Solid {
			p.free = append(p.free, freeSheet{sheet, label})
		}
	}
	try(0)
	for _, w := range windings {
		l := d.layers[w.Layer]
		if l.sheet != 0 {
			try(l.sheet)
		}
		if l.role == frontLayer {
			p.fronts = append(p.fronts, l)
		}
	}
	return p
}

func (p place) labelOn(sheet int32) int32 {
	for _, free := range p.free {
		if free.sheet == sheet {
			return free.label
		}
	}
	return mesh.Solid
}

// appendLines appends a line from a to b for each sheet whose label is the greater on the left.
func appendLines(dst []mesh.Line, a, b int32, left, right place) []mesh.Line {
	for _, free := range left.free {
		line := mesh.Line{Border: overlay.Border{A: a, B: b, Left: free.label, Right: right.labelOn(free.sheet)}, Sheet: free.sheet, Onto: free.sheet}
		if line.Left <= line.Right {
			continue
		}
		for _, theirs := range right.fronts {
			ours := layer{role: frontLayer, sheet: free.sheet, joint: theirs.joint}
			if line.Right == mesh.Solid && theirs != ours && slices.Contains(left.fronts, ours) && right.labelOn(theirs.sheet) != mesh.Solid {
				line.Onto = theirs.sheet
			}
		}
		dst = append(dst, line)
	}
	return dst
}

// giveCorners tells each line which of the user's points it starts at.
func (d *drawing) giveCorners(m *overlay.Map, lines []mesh.Line) {
	// sources has, for each vertex, one more than the ring point that it stands for.
	sources := make([]int32, len(m.Vertices))
	for i, vertex := range m.VertexOf {
		if d.meter.Tick(i); vertex != overlay.NoVertex && d.rings.Given[i] != nil && d.outranks(int32(i), sources[vertex]-1) {
			sources[vertex] = int32(i + 1)
		}
	}
	for i := range lines {
		if source := sources[lines[i].A] - 1; source >= 0 {
			lines[i].Given, lines[i].Thin = d.rings.Given[source], d.thins[source]
		}
	}
}

// outranks picks between two ring points at one vertex, whatever their order. The other may be −1.
func (d *drawing) outranks(point, other int32) bool {
	switch {
	case other < 0:
		return true
	case d.thins[point] != d.thins[other]:
		return d.thins[point]
	}
	return contour.GivenFirst(d.rings.Given[point], d.rings.Given[other])
}
