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

// Unpruned returns the path of a search that owes nothing to the overlay, if the goal can be reached.
func (p *Planner) Unpruned(q gridless.Query) (*gridless.Path, error) {
	u := p.newQuery(p.current.Load())
	defer u.Drop()
	if err := u.begin(&u.blank, q, nil); err != nil || u.stage == nil {
		return nil, err
	}
	u.addGoal(0, u.reach.holds)
	if len(u.Goals.Pieces) == 0 {
		return nil, nil
	}
	u.goals.pending.Clear()
	u.Goals.Sort(u.Mesh)
	u.stage = u.certifier.beginUnaided(u)
	u.Resume(math.MaxInt)
	path := new(gridless.Path)
	u.Path(path)
	return path, nil
}
