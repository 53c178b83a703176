package collider

import (
	"fmt"
	"slices"

	"github.com/gridless/gridless/internal/wire"
)

// AddFloor adds a shape to the floor. While a world has any, walking is confined to their
// union: a shared edge joins two, and a point contact does not. [World.Remove], [World.Move]
// and [World.Replace] take the handle. All are local edits, but for the first shape that comes and the last that goes.
func (w *World) AddFloor(shape Shape) (ID, error) {
	return w.store(ID{role: floorRole}, Region{Shape: shape}, nil)
}

// SetFloor makes the shapes the whole floor; with none, all within the bounds is floor. Shapes
// that the floor has already keep their handles, and the next Sync does only what differs.
func (w *World) SetFloor(shapes ...Shape) error {
	if err := w.Err(); err != nil {
		return err
	}
	old := map[wire.Hash][]*item{}
	for it := range w.tables[floorRole].all {
		old[it.digest] = append(old[it.digest], it)
	}
	var added []*item
	kept := make([]bool, w.tables[floorRole].end)
	for i, shape := range shapes {
		region := Region{Shape: shape}
		if alike := old[region.digest()]; len(alike) > 0 && alike[0].region.Shape.equal(shape) {
			kept[alike[0].id.slot], old[alike[0].digest] = true, alike[1:]
			continue
		}
		it, err := newItem(w.frame, floorRole, region, nil)
		if err != nil {
			return fmt.Errorf("collider: floor shape %d: %w", i, err)
		}
		added = append(added, it)
	}
	// Backward, so that new shapes take the free slots in order.
	for slot, stays := range slices.Backward(kept) {
		if it := w.tables[floorRole].items.Get(int32(slot)); it != nil && !stays {
			w.remove(it)
		}
	}
	for _, it := range added {
		w.insert(floorRole, it)
	}
	return nil
}

// Floor returns the shapes of the floor: in the order added, if none was removed. There
// are none if all within the bounds is floor.
func (s *Snapshot) Floor() (shapes []Shape) {
	for it := range s.tables[floorRole].all {
		shapes = append(shapes, it.region.Shape)
	}
	return shapes
}
