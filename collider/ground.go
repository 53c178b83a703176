package collider

import (
	"errors"
	"fmt"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A ground is the meshes of one mover in one version of a world. Unlike a Space
// it does not hold the snapshot, and so keeps no earlier version alive.
type ground struct {
	contents
	mover *Mover
	mesh  *mesh.Mesh
	// banks has the kinds of ground that the mover may use as free, and no colliders.
	// Its walls are what the radius is kept from. It is nil if no kind is barred.
	banks *mesh.Mesh
	// rebuilt says why the ground was not derived from an earlier one, if there was one.
	rebuilt error
}

var errUnrelated = errors.New("no earlier ground has the same bounds and floor")

// newGround builds a canonical mover's ground, from an earlier one of that mover if it can.
func newGround(c *contents, mover *Mover, earlier *ground) (g *ground, err error) {
	g = &ground{contents: *c, mover: mover}
	if earlier == nil || earlier.basis != c.basis {
		earlier, g.rebuilt = &ground{}, errUnrelated
	}
	follow := func(old *mesh.Mesh, changes func(*ground) []lattice.Box, outliner mesh.Outliner) (*mesh.Mesh, error) {
		if old != nil {
			m, err := old.Patched(changes(earlier), outliner)
			if err == nil {
				return m, nil
			}
			g.rebuilt = err
		}
		outline, err := outliner(nil)
		if err != nil {
			return nil, err
		}
		return mesh.Build(g.frame, outline)
	}
	if mover.barsAny() {
		g.banks, err = follow(earlier.banks, g.changedBanks, g.bankOutline)
	}
	if err == nil {
		g.mesh, err = follow(earlier.mesh, g.changedGround, g.outline)
	}
	if err != nil {
		return nil, fmt.Errorf("collider: %w", err)
	}
	g.noteThinWalls()
	return g, nil
}

// isOriginal reports whether the meshes depend on nothing but the contents and the mover.
func (g *ground) isOriginal() bool { return errors.Is(g.rebuilt, errUnrelated) }

func (g *ground) noteThinWalls() {
	if thin := g.mover.Radius == 0 && (g.thin > 0 || g.banks != nil); thin != g.mesh.ThinWalls {
		own := *g.mesh
		own.ThinWalls, g.mesh = thin, &own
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
