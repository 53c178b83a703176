package collider

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// Changes returns rectangles outside which the ground and its costs are as they
// were in another space. It is false if the two differ in bounds, floor or
// radius, or come from different worlds. Links are not looked at.
func (s *Space) Changes(since *Space) (areas []geom.Rect, ok bool) {
	if since == nil || since.snapshot.basis != s.snapshot.basis || since.radius != s.radius {
		return nil, false
	}
	for _, box := range s.changedBoxes(since) {
		areas = append(areas, s.frame.RectOut(box.Rect().Grow(2*max(s.blur, since.blur))))
	}
	return areas, true
}

// changedBoxes bounds each curve that one of the spaces has and the other lacks.
func (s *Space) changedBoxes(since *Space) (boxes []lattice.Box) {
	var p pen
	for role := range s.snapshot.trees {
		for now, before := range s.snapshot.tables[role].items.Differences(&since.snapshot.tables[role].items) {
			for _, it := range [2]*item{now, before} {
				if it == nil {
					continue
				}
				var bounds []geom.Vec
				for i := range it.strokes {
					if curve := p.draw(s.frame, &it.strokes[i], s.marginOf(it), it.skin()); len(curve) > 0 {
						r := boundsOfCurve(curve)
						bounds = append(bounds, r.Min, r.Max)
					}
				}
				if len(bounds) > 0 {
					boxes = append(boxes, lattice.Around(geom.BoundsOf(bounds...)).Grow(lattice.Skin))
				}
			}
		}
	}
	return boxes
}

// patch brings an earlier space's mesh up to date, one cavity after another,
// always from the original shapes. It returns nil if a full build is better.
func (s *Space) patch(earlier *Space) *mesh.Mesh {
	m, pending := earlier.site.Mesh, s.changedBoxes(earlier)
	if len(pending) > 16+m.Size()/2048 {
		return nil
	}
	for len(pending) > 0 {
		cavity := m.Dig(pending[0])
		pending = pending[1:]
		// Within the window all must be new at once, or lines would not meet.
		for {
			i := slices.IndexFunc(pending, cavity.Window.Intersects)
			if i < 0 {
				break
			}
			cavity.Widen(pending[i])
			pending = slices.Delete(pending, i, i+1)
		}
		if cavity.IsVast() {
			return nil
		}
		outline, err := s.outline(&cavity.Window)
		if err == nil {
			m, err = cavity.Fill(outline)
		}
		if err != nil {
			return nil
		}
	}
	return m
}
