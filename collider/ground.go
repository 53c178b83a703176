package collider

import (
	"errors"
	"fmt"
	"weak"

	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/work"
)

// A ground is the meshes of one mover in one version of a world. Unlike a Space
// it does not hold the snapshot, and so keeps no earlier version alive.
type ground struct {
	contents
	mover *Mover
	// meshes has nil for a stage that is not needed.
	meshes [stages]*mesh.Mesh

	// from is the ground that this one was derived from, and work what that took.
	from weak.Pointer[ground]
	work int
	// rebuilt says why the free ground was not patched, if it was not.
	rebuilt error
}

// A stage is one of a ground's meshes. The radius is kept from where the floor ends, and from
// where ground that the mover may use meets ground that it may not. Where those shores run is
// known only once their shapes are united, so that comes first, in meshes that follow edits as any does.
type stage uint8

const (
	floorStage stage = iota
	bankStage
	freeStage
	stages
)

var (
	errFirst  = errors.New("no earlier ground has the same bounds")
	errLoaded = errors.New("the ground was loaded")
)

func (g *ground) needs(s stage) bool {
	return [stages]bool{g.hasFloor() || g.hasDecks(), g.mover.barsAny(), true}[s]
}

// hasFloor reports whether the ground, sheet 0, has one.
func (g *ground) hasFloor() bool { return g.tables[floorRole].count > 0 }

func (g *ground) hasDecks() bool { return g.tables[deckRole].count > 0 && !g.mover.isGrounded() }

// meshOf returns a stage's mesh: an empty one, if it has none.
func (g *ground) meshOf(s stage) *mesh.Mesh {
	if g.meshes[s] == nil {
		return mesh.Empty(g.frame)
	}
	return g.meshes[s]
}

// newGround builds a canonical mover's ground, from another of that mover's if it can.
func newGround(meter *work.Meter, c *contents, mover *Mover, earlier *ground) (*ground, error) {
	g, before := &ground{contents: *c, mover: mover, from: weak.Make(earlier)}, meter.Spent()
	for s := range stages {
		if !g.needs(s) {
			continue
		}
		outliner := func(window *bvh.Tree) (mesh.Outline, error) { return g.outline(meter, s, window) }
		if g.meshes[s], g.rebuilt = g.patched(meter, s, earlier, outliner); g.rebuilt == nil {
			continue
		}
		outline, err := outliner(nil)
		if err == nil {
			g.meshes[s], err = mesh.Build(meter, g.frame, outline)
		}
		if err != nil {
			return nil, fmt.Errorf("collider: %w", err)
		}
	}
	g.noteThinWalls()
	g.work = int(meter.Spent() - before)
	return g, nil
}

func (g *ground) patched(meter *work.Meter, s stage, earlier *ground, outliner mesh.Outliner) (*mesh.Mesh, error) {
	if !g.isAkin(earlier) || earlier.meshes[s] == nil {
		return nil, errFirst
	}
	changes := g.changesSince(earlier, s, g.barsAlike)
	if g.isVast(changes) {
		return nil, mesh.ErrVast
	}
	return earlier.meshes[s].Patched(meter, g.cover(meter, changes, earlier, s), outliner)
}

// isAkin reports whether another ground of the mover differs only by what its items do where they lie.
func (g *ground) isAkin(other *ground) bool {
	return other != nil && g.bounds == other.bounds && g.hasFloor() == other.hasFloor()
}

// cameFrom reports whether the ground's work is that of deriving it from another, which may be nil.
func (g *ground) cameFrom(earlier *ground) bool {
	return g.rebuilt != errLoaded && g.from == weak.Make(earlier)
}

func (g *ground) noteThinWalls() {
	free := g.meshes[freeStage]
	if thin := g.mover.Radius == 0 && (g.thin > 0 || g.needs(bankStage) || g.tables[deckRole].count > 0); thin != free.ThinWalls {
		own := *free
		own.ThinWalls, g.meshes[freeStage] = thin, &own
	}
}

// growth returns the mover's radius in lattice units. One that no world could hold need not be to scale.
func (g *ground) growth() float64 { return min(g.mover.Radius/g.frame.Step, 2*lattice.Limit) }

// growthOf returns what an item is grown by: a region's border is where the centre crosses it.
func (g *ground) growthOf(it *item) float64 {
	if it.id.role == colliderRole {
		return g.growth()
	}
	return 0
}
