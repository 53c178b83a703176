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
		holes := append([][]geom.Vec(nil), patch[1:]...) // With none it is nil, as in a shape that was read back.
		shapes = append(shapes, collider.Polygon(patch[0], holes...))
	}
	return shapes
}
