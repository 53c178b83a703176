package collider

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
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
	l := loader{Reader: body}
	l.contents()
	l.heritage()
	if err := body.Close(); err != nil {
		return nil, fmt.Errorf("collider: %w", err)
	}
	// The grounds share the tables, as a snapshot does, so the first edit must fork them.
	l.world.Snapshot()
	return l.world, nil
}

type loader struct {
	*wire.Reader
	world *World
}

// The fewest bytes that each thing takes in a save.
const (
	pointBytes   = 16
	countBytes   = 4
	partBytes    = 1 + 2*countBytes
	bequestBytes = 8 + 3*countBytes + 3*8 + 1
)

func (l *loader) contents() {
	w := NewWorld(geom.Rect{Min: l.Vec(), Max: l.Vec()})
	l.world = w
	l.Fail(w.Err())
	var floor []Shape
	for count := l.Count(countBytes); len(floor) < count && l.Err() == nil; {
		floor = append(floor, l.shape())
	}
	if l.Err() == nil {
		l.Fail(w.SetFloor(floor...))
	}
	// Half the range is left for the edits to come.
	if w.edits, w.made = l.Uint64(), l.Uint64(); w.made >= 1<<(63-tagBits) || w.edits >= 1<<63 {
		l.Fail(errors.New("too many edits are counted"))
	}
	var serials []uint64
	for role := range roles {
		for _, it := range l.table(role) {
			serials = append(serials, it.id.serial>>tagBits)
		}
	}
	if slices.Sort(serials); len(slices.Compact(serials)) < len(serials) {
		l.Fail(errors.New("two items were made in the same turn"))
	}
}

func (l *loader) table(role role) (items []*item) {
	w := l.world
	t := &w.tables[role]
	if t.end = int32(l.Count(1 + countBytes)); uint64(t.end) > w.made {
		l.Fail(fmt.Errorf("there are more %vs than were ever made", role))
	}
	for slot := int32(0); slot < t.end && l.Err() == nil; slot++ {
		if role == regionRole {
			*w.terrains.Edit(slot + 1) = openGround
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
	)
	if role != colliderRole {
		region.Cost = l.Float64()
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
	if !id.isIssued() || id.serial>>tagBits > l.world.made || depth > deepest(role) {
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
	it.id, it.depth = id, int32(depth)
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

func (l *loader) heritage() {
	var h heritage
	for count := l.Count(bequestBytes); len(h) < count && l.Err() == nil; {
		b := bequest{mover: l.mover(), edits: l.Uint64(), round: l.Uint64(), patience: l.Uint64()}
		if b.edits > l.world.edits || b.round > b.edits || len(h) >= knownMovers || len(h) > 0 && h[len(h)-1].mover.compare(b.mover) >= 0 {
			l.Fail(errors.New("the movers are too many, out of order, or ahead of the world"))
		}
		switch sort := l.Uint8(); sort {
		case noGround:
		case groundWithMeshes, groundToBuild:
			if b.ground = l.ground(b); sort == groundWithMeshes {
				l.meshes(b.ground)
			}
		default:
			l.Fail(fmt.Errorf("%d is no sort of ground", sort))
		}
		h = append(h, b)
	}
	l.world.lineage.latest = h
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

// ground reads the colliders and regions that a mover last saw. Its links don't matter.
func (l *loader) ground(b bequest) *ground {
	g := &ground{contents: l.world.contents, mover: b.mover}
	g.fork()
	g.edits = b.edits
	for role := range linkRole {
		for slot, last := l.Int32(), int32(noSlot); slot != noSlot && l.Err() == nil; slot, last = l.Int32(), slot {
			if slot <= last || slot >= g.tables[role].end || b.edits == l.world.edits {
				l.Fail(fmt.Errorf("no earlier version had another %v %d", role, slot))
				break
			}
			if now := g.tables[role].items.Get(slot); now != nil {
				g.takeOut(now)
			}
			if before := l.item(role, slot); before != nil {
				g.file(before)
			}
		}
	}
	return g
}

func (l *loader) meshes(g *ground) {
	if g.mover.barsAny() {
		g.banks = mesh.Load(l.Reader, g.frame, func(int32) bool { return false })
	}
	g.mesh = mesh.Load(l.Reader, g.frame, func(label int32) bool { return g.tables[regionRole].items.Get(label-1) != nil })
}
