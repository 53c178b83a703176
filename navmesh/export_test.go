package navmesh

import (
	"errors"

	"github.com/gridless/gridless/geom"
)

// Validate checks the planner's mesh and every index of it.
func (p *Planner) Validate() error {
	v := p.current.Load()
	err := errors.Join(v.site.Validate(), v.links.Validate())
	if v.overlay != nil {
		err = errors.Join(err, v.overlay.Validate())
	}
	if v.baked != nil {
		err = errors.Join(err, v.baked.Validate())
	}
	return err
}

// SectorAt returns the sector that holds a point.
func (p *Planner) SectorAt(at geom.Vec) geom.Rect {
	v := p.current.Load()
	for cell := int32(0); ; {
		extent, children, isLeaf := v.overlay.Square(cell)
		if extent = v.site.Frame.RectOut(extent); isLeaf {
			return extent
		}
		if cell = children; at.X >= extent.Center().X {
			cell++
		}
		if at.Y >= extent.Center().Y {
			cell += 2
		}
	}
}

// Format seals bodies for the fuzzer.
var Format = format
