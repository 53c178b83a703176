package collider

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/kinds"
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
	l := loader{Reader: body, labels: map[labelKey]int32{}}
	l.contents()
	l.grounds()
	if err := body.Close(); err != nil {
		return nil, fmt.Errorf("collider: %w", err)
	}
	return l.world, nil
}

type loader struct {
	*wire.Reader
	world     *World
	labels    map[labelKey]int32
	lastLabel int32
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
	tables := savedRoles[:]
	if l.Version == 1 {
		l.firstFloor()
		tables = []role{colliderRole, regionRole, linkRole}
	} else {
		w.made, w.laid = l.Uint64(), l.Uint64()
	}
	// Half the range is left for the edits to come.
	if max(w.made, w.laid) >= 1<<(63-tagBits) {
		l.Fail(errors.New("too many edits are counted"))
	}
	var serials []uint64
	for _, role := range tables {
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
	known, taken := l.labels[it.labelKey()]
	if saved < 1 || uint64(saved) > min(w.made, l.Size()) || taken && known != saved || !taken && w.labelUses.Get(saved).count > 0 {
		l.Fail(fmt.Errorf("%v has the label of another terrain", it.id))
		return
	}
	for ; l.lastLabel < saved; l.lastLabel++ {
		*w.terrains.Edit(l.lastLabel + 1) = openGround
	}
	it.label, l.labels[it.labelKey()] = saved, saved
}

func (l *loader) table(role role) (items []*item) {
	w := l.world
	t := &w.tables[role]
	if t.end = int32(l.Count(1 + countBytes)); uint64(t.end) > *w.counter(role) {
		l.Fail(fmt.Errorf("there are more %vs than were ever made", role))
	}
	for slot := int32(0); slot < t.end && l.Err() == nil; slot++ {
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
	id, kind := ID{l.Uint64(), slot, role}, Kind(l.Text())
	if !id.isIssued() || id.serial>>tagBits > *l.world.counter(role) {
		l.Fail(fmt.Errorf("%v %d has a handle that the world never gave", role, slot))
	}
	read := l.shaped
	if role == linkRole {
		read = l.link
	}
	it, err := read(id, kind)
	if err != nil {
		l.Fail(fmt.Errorf("%v: %w", id, err))
	}
	if l.Err() != nil {
		return nil
	}
	return it
}

func (l *loader) link(id ID, kind Kind) (*item, error) {
	link := &Link{Cost: l.Float64(), Kind: kind}
	flags := l.Uint8()
	link.From, link.To, link.Free, link.OneWay = l.Vec(), l.Vec(), flags&freeFlag != 0, flags&oneWayFlag != 0
	if flags&timedFlag != 0 {
		link.Seconds = l.Float64()
	}
	if flags&deckFlag != 0 {
		link.FromDeck, link.ToDeck = l.id(), l.id()
	}
	it, err := newItem(l.world.frame, linkRole, Region{}, link)
	it.place(id)
	return it, err
}

// shaped reads an item that is no link.
func (l *loader) shaped(id ID, kind Kind) (it *item, err error) {
	region, later := Region{Kind: kind}, l.Version > 1
	var stacking stacking
	var label int32
	if id.role == regionRole {
		region.Cost = l.Float64()
	}
	if later && id.role == regionRole {
		stacking.over = l.Uint64()
	}
	if later && (id.role == regionRole || id.role == deckRole) {
		label = l.Int32()
	}
	if later {
		region.Deck = l.id()
	}
	stacking.depth, region.Shape = int32(l.Uint8()), l.shape()
	switch {
	case l.Err() != nil:
		return nil, nil
	case stacking.depth > int32(deepest(id.role)) || stacking.over >= id.serial || id.role > regionRole && region.Deck != ID{}:
		return nil, errors.New("it lies as the world never laid it")
	case id.role == deckRole:
		it, err = newDeckItem(l.world.frame, l.deck(region.Shape))
	default:
		it, err = newItem(l.world.frame, id.role, region, nil)
	}
	if err = cmp.Or(err, l.world.checkDeck(region.Deck)); err != nil {
		return nil, err
	}
	it.place(id)
	if it.stacking = stacking; it.isLabelled() {
		l.label(it, label)
	}
	if it.deck != nil && slices.ContainsFunc(it.deck.Seams, func(seam Seam) bool { return seam.Onto == id }) {
		return nil, errors.New("a seam leads onto its own deck")
	}
	return it, nil
}

func (l *loader) deck(floor Shape) Deck {
	deck := Deck{Name: l.Text(), Floor: floor, Height: Height{l.Vec(), l.Vec(), l.Float64(), l.Float64()}}
	for range l.Count(2*pointBytes + 1) {
		deck.Seams = append(deck.Seams, Seam{l.Vec(), l.Vec(), l.id()})
	}
	return deck
}

func (l *loader) id() (id ID) {
	if l.Bool() {
		l.Fail(id.UnmarshalBinary(l.Raw(idBytes)))
	}
	return id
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
				g.meshes[s] = mesh.Load(l.Reader, w.frame, func(label, sheet int32) bool { return w.hasLabel(s, label, sheet) })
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
	m := Mover(kinds.ReadMover[Kind](l.Reader))
	l.Fail(m.validate())
	return new(m.canonical())
}

// hasLabel reports whether a face of a stage's mesh may have a label on a sheet.
func (c *contents) hasLabel(s stage, label, sheet int32) bool {
	switch {
	case label < 0 || sheet != 0 && c.deckOf(sheet) == ID{}:
		return false
	case label == 0:
		return s != freeStage || sheet == 0
	}
	use := c.labelUses.Get(label)
	return s == freeStage && use.count > 0 && use.sheet == sheet
}
