package navmesh

import (
	"errors"
	"math"

	"github.com/gridless/gridless"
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
		extent, children, isLeaf := v.overlay.Plot(cell)
		if isLeaf {
			return v.site.Frame.RectOut(extent)
		}
		cell = children
		if low, _, _ := v.overlay.Plot(cell); !low.Contains(v.site.Frame.In(at)) {
			cell++
		}
	}
}

// Format seals bodies for the fuzzer.
var Format = format

// Unpruned returns the path of a search that owes nothing to the overlay, nor to the boxes round the regions.
func (p *Planner) Unpruned(q gridless.Query) (*gridless.Path, error) {
	u, path := p.newQuery(p.current.Load()), new(gridless.Path)
	defer u.Drop()
	if err := u.begin(path, q, nil); err != nil {
		return nil, err
	}
	for u.Meter.Limit = math.MaxInt; u.stage != nil; u.stage = u.stage.advance(u) {
		if u.stage == &u.probe || u.stage == &u.router {
			u.stage = u.certifier.beginUnaided(u)
		}
	}
	u.report(path)
	return path, nil
}
