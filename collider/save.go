package collider

import (
	"fmt"
	"io"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/wire"
)

// worldFormat is laid out in docs/saves.md.
var worldFormat = wire.Format{Magic: "GRIDLSwo", Name: "world", Version: 1}

// Save writes the snapshot, with its handles and the meshes of the movers that
// were lately asked for. What [Load] makes of it answers bit for bit as this
// snapshot does, also after the same further edits, and on any platform. Saving
// changes nothing, and is safe while the world is being edited.
func (s *Snapshot) Save(w io.Writer) error {
	if err := s.usable(); err != nil {
		return err
	}
	var out wire.Writer
	s.contents.save(&out)
	h := s.heritage()
	out.Count(len(h))
	for _, b := range h {
		s.saveBequest(&out, b)
	}
	if err := worldFormat.Write(w, &out); err != nil {
		return fmt.Errorf("collider: %w", err)
	}
	return nil
}

func (c *contents) save(w *wire.Writer) {
	w.Vec(c.bounds.Min)
	w.Vec(c.bounds.Max)
	w.Count(len(c.floor))
	for _, shape := range c.floor {
		shape.save(w)
	}
	w.Uint64(c.edits)
	w.Uint64(c.made)
	for role := range c.tables {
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
		return
	}
	if it.id.role == regionRole {
		w.Float64(it.region.Cost)
	}
	w.Uint8(uint8(it.depth))
	it.region.Shape.save(w)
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

func (s *Snapshot) saveBequest(w *wire.Writer, b bequest) {
	w.Float64(b.mover.Radius)
	for _, kinds := range [3][]Kind{b.mover.Passes, b.mover.KeepsOff, b.mover.KeepsTo} {
		w.Count(len(kinds))
		for _, kind := range kinds {
			w.Text(string(kind))
		}
	}
	w.Uint64(b.edits)
	w.Uint64(b.round)
	w.Uint64(b.patience)
	// Nothing is derived from a ground on another floor.
	g := b.ground
	switch {
	case g == nil || g.basis != s.basis:
		w.Uint8(noGround)
		return
	case g.mesh == nil:
		w.Uint8(groundToBuild)
	default:
		w.Uint8(groundWithMeshes)
	}
	// A mover that lags behind will be patched from where it was, so what it saw then is saved too.
	for role := range linkRole {
		for now, before := range s.differences(&g.contents, role) {
			if now == nil {
				w.Int32(before.id.slot)
			} else {
				w.Int32(now.id.slot)
			}
			saveItem(w, before)
		}
		w.Int32(noSlot)
	}
	for _, m := range [2]*mesh.Mesh{g.banks, g.mesh} {
		if m != nil {
			m.Save(w)
		}
	}
}

// What is saved of a mover's ground.
const (
	noGround = iota
	groundWithMeshes
	groundToBuild
)

// noSlot ends a list of slots.
const noSlot = -1
