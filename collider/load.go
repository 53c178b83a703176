package collider

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/wire"
)

// Load returns a world that starts as the snapshot that [Snapshot.Save] wrote,
// with the same handles. It reads no further than the save, so a planner's can
// follow in the same stream. A file that is damaged, cut short, or from a later
// release is refused with the cause.
func Load(r io.Reader) (*World, error) {
	body, err := worldFormat.Read(r)
	if err != nil {
		return nil, fmt.Errorf("collider: %w", err)
	}
	l := loader{Reader: body, labels: map[site.Terrain]int32{}}
	l.contents()
	l.grounds()
	if err := body.Close(); err != nil {
		return nil, fmt.Errorf("collider: %w", err)
	}
	return l.world, nil
}

type loader struct {
	*wire.Reader
	world  *World
	labels map[site.Terrain]int32
}

// The fewest bytes that each thing takes in a save.
const (
	pointBytes = 16
	countBytes = 4
	partBytes  = 1 + 2*countBytes
	moverBytes = 8 + 3*countBytes
)

func (l *loader) contents() {
	w := NewWorld(geom.Rect{Min: l.Vec(), Max: l.Vec()})
	l.world = w
	l.Fail(w.Err())
	tables := roles
	if l.Version == 1 {
		l.firstFloor()
		tables = floorRole
	} else {
		w.made, w.laid = l.Uint64(), l.Uint64()
	}
	// Half the range is left for the edits to come.
	if max(w.made, w.laid) >= 1<<(63-tagBits) {
		l.Fail(errors.New("too many edits are counted"))
	}
	var serials []uint64
	for role := range tables {
		for _, it := range l.table(role) {
			if role != floorRole {
				serials = append(serials, it.id.serial>>tagBits)
			}
		}
	}
	if slices.Sort(serials); len(slices.Compact(serials)) < len(serials) {
		l.Fail(errors.New("two items were made in the same turn"))
	}
	if l.Err() != nil {
		return
	}
	if l.Version == 1 {
		// Nobody else has the items yet.
		for it := range w.tables[regionRole].all {
			it.over = w.stackingOf(it).over
		}
	}
}

// firstFloor reads the start of a save of version 1, whose floor had no handles.
func (l *loader) firstFloor() {
	var floor []Shape
	for count := l.Count(countBytes); len(floor) < count && l.Err() == nil; {
		floor = append(floor, l.shape())
	}
	if l.Err() == nil {
		l.Fail(l.world.SetFloor(floor...))
	}
	l.Uint64() // It counted the edits.
	l.world.made = l.Uint64()
}

// label checks the label that a region was saved with, or gives it one.
func (l *loader) label(it *item, saved int32) {
	w := l.world
	if l.Version == 1 {
		w.relabel(nil, it)
		return
	}
	known, taken := l.labels[it.terrain()]
	if saved < 1 || saved > w.tables[regionRole].end || taken && known != saved || !taken && w.labelUses.Get(saved) > 0 {
		l.Fail(fmt.Errorf("%v has the label of another terrain", it.id))
		return
	}
	it.label, l.labels[it.terrain()] = saved, saved
}

func (l *loader) table(role role) (items []*item) {
	w := l.world
	t := &w.tables[role]
	if t.end = int32(l.Count(1 + countBytes)); uint64(t.end) > *w.counter(role) {
		l.Fail(fmt.Errorf("there are more %vs than were ever made", role))
	}
	for slot := int32(0); slot < t.end && l.Err() == nil; slot++ {
		if role == regionRole {
			*w.terrains.Edit(slot + 1) = cmp.Or(w.terrains.Get(slot+1), openGround)
		}
		if it := l.item(role, slot); it != nil {
			w.enter(it)
			items = append(items, it)
		}
	}
	if l.Err() != nil {
		return nil
	}
	var free mesh.Set
	for range int(t.end) - len(items) {
		if slot := l.Int32(); slot < 0 || slot >= t.end || t.items.Get(slot) != nil || !free.Add(slot) {
			l.Fail(fmt.Errorf("the place of %v %d is listed as free, and is not", role, slot))
			return nil
		}
	}
	for _, slot := range slices.Backward(free.List) {
		t.freeSlot(slot)
	}
	w.trees[role] = newQuad(items, w.bounds, 0)
	return items
}

// item returns nil for an empty slot, and after a failure.
func (l *loader) item(role role, slot int32) *item {
	if !l.Bool() {
		return nil
	}
	var (
		id     = ID{l.Uint64(), slot, role}
		region = Region{Kind: Kind(l.Text())}
		link   *Link
		depth  uint8
		label  int32
		over   uint64
	)
	if role == regionRole || role == linkRole {
		region.Cost = l.Float64()
	}
	if role == regionRole && l.Version > 1 {
		label, over = l.Int32(), l.Uint64()
	}
	if role == linkRole {
		flags := l.Uint8()
		link = &Link{From: l.Vec(), To: l.Vec(), Cost: region.Cost, Free: flags&freeFlag != 0, OneWay: flags&oneWayFlag != 0, Kind: region.Kind}
		if flags&timedFlag != 0 {
			link.Seconds = l.Float64()
		}
	} else {
		depth, region.Shape = l.Uint8(), l.shape()
	}
	if !id.isIssued() || id.serial>>tagBits > *l.world.counter(role) || depth > deepest(role) || over >= id.serial {
		l.Fail(fmt.Errorf("%v %d has a handle or a depth that the world never gave", role, slot))
	}
	if l.Err() != nil {
		return nil
	}
	it, err := newItem(l.world.frame, role, region, link)
	if err != nil {
		l.Fail(fmt.Errorf("%v: %w", id, err))
		return nil
	}
	it.id, it.stacking = id, stacking{int32(depth), over}
	if role == regionRole {
		l.label(it, label)
	}
	if l.Err() != nil {
		return nil
	}
	return it
}

func (l *loader) shape() Shape {
	ring := func() []geom.Vec {
		points := make([]geom.Vec, l.Count(pointBytes))
		for i := range points {
			points[i] = l.Vec()
		}
		return points
	}
	parts := make([]Part, l.Count(partBytes))
	for i := range parts {
		part := &parts[i]
		switch part.Form, part.Points = Form(l.Uint8()), ring(); {
		case part.Form > WallForm || part.Form == CircleForm && len(part.Points) != 1:
			l.Fail(errors.New("a shape is no polygon, circle or wall"))
		case part.Form == PolygonForm:
			for range l.Count(countBytes) {
				part.Holes = append(part.Holes, ring())
			}
		default:
			part.Radius = l.Float64()
		}
	}
	return Shape{parts}
}

func (l *loader) grounds() {
	if l.Version == 1 {
		l.Skip() // Its meshes were cut by their history, and are built again.
		return
	}
	w := l.world
	for range l.Count(moverBytes) {
		g := &ground{contents: w.contents, mover: l.mover(), rebuilt: errLoaded}
		for s := range stages {
			if l.Err() == nil && g.needs(s) {
				g.meshes[s] = mesh.Load(l.Reader, w.frame, func(label int32) bool { return s == freeStage && label > 0 && w.labelUses.Get(label) > 0 })
			}
		}
		if l.Err() != nil {
			return
		}
		g.noteThinWalls()
		// The snapshot keeps them all, however many, until planners have taken theirs.
		if e, err := w.Snapshot().entryFor(*g.mover); err == nil {
			e.early = true
			_, _ = e.get(w.Snapshot(), func() (*ground, error) { return g, nil })
		}
	}
}

func (l *loader) mover() *Mover {
	m := Mover{Radius: l.Float64()}
	for _, kinds := range [3]*[]Kind{&m.Passes, &m.KeepsOff, &m.KeepsTo} {
		for range l.Count(countBytes) {
			*kinds = append(*kinds, Kind(l.Text()))
		}
	}
	l.Fail(m.validate())
	return new(m.canonical())
}
