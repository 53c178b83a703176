package cells

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/source"
)

// Shapes outlines the runs, a shape for each patch, within the limit on
// vertices. If place is not nil, it takes each ring to the ground.
func Shapes(at source.Spot, runs []Run, place func(ring []geom.Vec) []geom.Vec) []collider.Shape {
	most := at.Job().Left(source.Vertices)
	patches, ok := Trace(runs, most)
	if !ok {
		at.Spend(source.Vertices, most+1)
	}
	var shapes []collider.Shape
	for _, patch := range patches {
		for i := range patch {
			if place != nil {
				patch[i] = place(patch[i])
			}
			if !at.Spend(source.Vertices, len(patch[i])) {
				return nil
			}
		}
		shapes = append(shapes, patch.Shape())
	}
	return shapes
}

// Shape returns the patch as a polygon.
func (p Patch) Shape() collider.Shape {
	holes := append([][]geom.Vec(nil), p[1:]...) // With none it is nil, as in a shape that was read back.
	return collider.Polygon(p[0], holes...)
}

// Halved returns the cells of half the size that make up some quarters of each cell of the runs.
// The quarters are bits, in reading order from the lowest.
func Halved(runs []Run, quarters int) (halves []Run) {
	for _, run := range runs {
		for row := range int32(2) {
			switch pair := quarters >> (2 * row) & 3; pair {
			case 3:
				halves = append(halves, Run{2*run.Y + row, 2 * run.From, 2 * run.To})
			case 1, 2:
				for x := 2*run.From + int32(pair-1); x < 2*run.To; x += 2 {
					halves = append(halves, Run{2*run.Y + row, x, x + 1})
				}
			}
		}
	}
	return halves
}
