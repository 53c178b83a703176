package collider

import (
	"fmt"
	"io"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/kinds"
	"github.com/gridless/gridless/internal/wire"
)

// worldFormat is laid out in docs/saves.md.
var worldFormat = wire.Format{Magic: "GRIDLSwo", Name: "world", Version: 2}

// Save writes the snapshot with its handles, and with the meshes of the movers that are in use,
// so that they need not be built again. What [Load] makes of it answers bit for bit as this
// snapshot does, on any platform. Saving changes nothing, and is safe while the world is being edited.
func (s *Snapshot) Save(w io.Writer) error {
	if err := s.usable(); err != nil {
		return err
	}
	var grounds []*ground
	for _, g := range s.cache.grounds() {
		// A mover that is a few edits behind is brought up to date. One that has long been idle is left out.
		if now := (&ground{contents: s.contents, mover: g.mover}); now.isAkin(g) && !now.isVast(now.changesSince(g, freeStage, now.barsAlike)) {
			if now, err := newGround(nil, &s.contents, g.mover, g); err == nil {
				grounds = append(grounds, now)
			}
		}
	}
	return s.write(w, grounds)
}

// SaveShapes is [Snapshot.Save] without the meshes. The file is a fraction of the size, and the
// same on every peer. The loaded world builds each mesh when it is first asked for, and answers alike.
func (s *Snapshot) SaveShapes(w io.Writer) error {
	if err := s.usable(); err != nil {
		return err
	}
	return s.write(w, nil)
}

func (s *Snapshot) write(w io.Writer, grounds []*ground) error {
	var out wire.Writer
	s.contents.save(&out)
	out.Count(len(grounds))
	for _, g := range grounds {
		g.save(&out)
	}
	if err := worldFormat.Write(w, &out); err != nil {
		return fmt.Errorf("collider: %w", err)
	}
	return nil
}

func (c *contents) save(w *wire.Writer) {
	w.Vec(c.bounds.Min)
	w.Vec(c.bounds.Max)
	w.Uint64(c.made)
	w.Uint64(c.laid)
	for _, role := range savedRoles {
		t := &c.tables[role]
		w.Count(int(t.end))
		for slot := range t.end {
			saveItem(w, t.items.Get(slot))
		}
		for free := t.free; free != nil; free = free.next {
			w.Int32(free.slot)
		}
	}
}

// savedRoles has decks first, as other items lie on them.
var savedRoles = [roles]role{deckRole, colliderRole, regionRole, linkRole, floorRole}

func (id ID) save(w *wire.Writer) {
	data, _ := id.AppendBinary(make([]byte, 0, idBytes)) // It never fails.
	if w.Bool(id != ID{}); id != (ID{}) {
		copy(w.Raw(idBytes), data)
	}
}

func (d *Deck) save(w *wire.Writer) {
	w.Text(d.Name)
	w.Vec(d.Height.From)
	w.Vec(d.Height.To)
	w.Vec(geom.V(d.Height.AtFrom, d.Height.AtTo))
	w.Count(len(d.Seams))
	for _, seam := range d.Seams {
		w.Vec(seam.From)
		w.Vec(seam.To)
		seam.Onto.save(w)
	}
}

// saveItem writes what is in a slot, which may be nothing.
func saveItem(w *wire.Writer, it *item) {
	if w.Bool(it != nil); it == nil {
		return
	}
	w.Uint64(it.id.serial)
	w.Text(string(it.kind()))
	if link := it.link; link != nil {
		w.Float64(link.Cost)
		w.Uint8(link.flags())
		w.Vec(link.From)
		w.Vec(link.To)
		if link.Seconds != 0 {
			w.Float64(link.Seconds)
		}
		if link.flags()&deckFlag != 0 {
			link.FromDeck.save(w)
			link.ToDeck.save(w)
		}
		return
	}
	if it.id.role == regionRole {
		w.Float64(it.region.Cost)
		w.Uint64(it.over)
	}
	if it.isLabelled() {
		w.Int32(it.label)
	}
	it.region.Deck.save(w)
	w.Uint8(uint8(it.depth))
	it.region.Shape.save(w)
	if it.deck != nil {
		it.deck.save(w)
	}
}

func (s Shape) save(w *wire.Writer) {
	ring := func(points []geom.Vec) {
		w.Count(len(points))
		for _, p := range points {
			w.Vec(p)
		}
	}
	w.Count(len(s.parts))
	for _, part := range s.parts {
		w.Uint8(uint8(part.Form))
		if ring(part.Points); part.Form != PolygonForm {
			w.Float64(part.Radius)
			continue
		}
		w.Count(len(part.Holes))
		for _, hole := range part.Holes {
			ring(hole)
		}
	}
}

func (g *ground) save(w *wire.Writer) {
	(*kinds.Mover[Kind])(g.mover).Write(w)
	for _, m := range g.meshes {
		if m != nil {
			m.Save(w)
		}
	}
}
