package pathqueue

import (
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/flowfield"
)

// A field is a flow field that an engine keeps for those who share a goal.
type field struct {
	*flowfield.Field
	goal  gridless.Query
	world *collider.Snapshot
}

// keptFields is how many an engine keeps.
const keptFields = 8

// trace reads a path off the field of the query's goal. It needs the lock.
func (e *engine) trace(grid *flowfield.Planner, path *gridless.Path, q gridless.Query) error {
	from := q.From
	q.From = geom.Vec{}
	goals := flowfield.Goals{Points: []geom.Vec{q.To}, Rules: q.Rules}
	if q.Target != (collider.ID{}) {
		goals.Points, goals.Targets = nil, []collider.ID{q.Target}
	}
	var f field
	if i := slices.IndexFunc(e.fields, func(f field) bool { return f.goal == q }); i >= 0 || len(e.fields) == keptFields {
		f = e.fields[max(i, 0)]
		e.fields = slices.Delete(e.fields, max(i, 0), max(i, 0)+1)
	}
	var err error
	switch {
	case f.Field == nil:
		f.Field, err = grid.NewField(goals)
	// Among regions a repair is right only to six digits, and a restored crowd has no field to repair.
	case f.goal != q || f.world != e.world && (e.world.HasRegions() || f.world.HasRegions()):
		err = f.Aim(goals)
	case f.world != e.world:
		f.Repair()
	}
	if err != nil {
		return err
	}
	e.fields = append(e.fields, field{f.Field, q, e.world})
	return f.FindPath(path, from)
}
