package grid

import (
	"errors"
	"fmt"
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/parallel"
)

// Config says how to sample a world.
type Config struct {
	Spacing    float64 // 0 picks a round one from the bounds
	Radius     float64
	Mover      *collider.Mover
	Lattice    Lattice
	MaxNodes   int  // 0 is DefaultMaxNodes
	PointsOnly bool // steps are not tested against the outlines

	Terrain   bool // keep the costs that a Pricer needs
	Jumps     bool // keep Grid.Jumps; Eight only
	NearWalls bool // keep what Grid.NearWalls and a Viewpoint need; Eight only
}

// New samples a world. Its errors name no package: the caller adds its own.
func New(snapshot *collider.Snapshot, c Config) (*Grid, error) {
	switch {
	case !(c.Spacing >= 0) || math.IsInf(c.Spacing, 0):
		return nil, fmt.Errorf("the spacing is %g; it must be a finite number over 0, or 0 to have one picked", c.Spacing)
	case c.MaxNodes < 0 || c.MaxNodes > mostNodes:
		return nil, fmt.Errorf("MaxNodes is %d; it must be from 1 to %d, or 0 for %d", c.MaxNodes, mostNodes, DefaultMaxNodes)
	case c.Lattice > Triangular:
		return nil, fmt.Errorf("there is no lattice %d", c.Lattice)
	}
	g, err := (&Grid{config: c}).Sync(snapshot)
	if err != nil {
		return nil, err
	}
	if _, ground := g.Space.Nearest(g.origin); ground && len(g.components.ofPatch) == 0 {
		return nil, g.tooCoarse()
	}
	return g, nil
}

// tooCoarse is the error of a grid that misses all the ground there is.
func (g *Grid) tooCoarse() error {
	snapshot, finer := g.Space.Snapshot(), Config{Radius: g.config.Radius, Mover: g.config.Mover, Lattice: g.Lattice, MaxNodes: g.config.MaxNodes}
	for finer.Spacing = min(g.Spacing, snapshot.Bounds().Diagonal()); ; {
		finer.Spacing = roundUp(finer.Spacing / 3)
		trial, err := (&Grid{config: finer}).Sync(snapshot)
		if err != nil {
			return fmt.Errorf("spacing %g puts no node on walkable ground, nor does a finer one within the node limit; shrink the bounds or raise the limit", g.Spacing)
		}
		if len(trial.components.ofPatch) > 0 {
			return fmt.Errorf("spacing %g puts no node on walkable ground; spacing %g fits", g.Spacing, finer.Spacing)
		}
	}
}

// Sync returns the grid of another snapshot. It samples only the tiles where
// the two differ, and always from the snapshot itself, so nothing drifts.
func (g *Grid) Sync(snapshot *collider.Snapshot) (*Grid, error) {
	if snapshot == nil {
		return nil, errors.New("the snapshot is nil")
	}
	mover, err := g.mover()
	if err != nil {
		return nil, err
	}
	space, err := access.GroundSpace(snapshot, mover)
	if err != nil {
		return nil, err
	}
	if space == g.Space {
		return g, nil
	}
	next := &Grid{Layout: g.Layout, Space: space, config: g.config, given: mover}
	if g.Space == nil || snapshot.Bounds() != g.Space.Snapshot().Bounds() {
		if next.Layout, err = newLayout(snapshot.Bounds(), g.config); err != nil {
			return nil, err
		}
	}
	next.localEpsilon = 2 * next.epsilon() / next.Spacing
	next.Across = (next.Cols + TileMask) >> TileShift
	next.Tiles = make([]*Tile, next.Across*((next.Rows+TileMask)>>TileShift))
	if g.config.Jumps {
		next.Jumps = make([]*Jumps, len(next.Tiles))
	}
	changed := map[int]Box{}
	if g.Space != nil && next.Layout == g.Layout {
		next.keepTiles(g, changed)
	}
	var stale []int
	var redos []redo
	for i, t := range next.Tiles {
		if nodes, isChanged := changed[i]; t == nil {
			stale, redos = append(stale, i), append(redos, redo{i, nil, next.All()})
		} else if isChanged {
			stale, redos = append(stale, i), append(redos, redo{i, t, nodes})
		}
	}
	next.sample(redos)
	next.connect(g, stale)
	if g.config.Jumps {
		next.linkJumps(stale)
	}
	return next, nil
}

// mover reads the config's only for the first version, as the caller may change it afterwards.
func (g *Grid) mover() (collider.Mover, error) {
	if g.Space != nil {
		return g.given, nil
	}
	return access.Mover(g.config.Mover, g.config.Radius)
}

// A redo is a tile to be sampled. Outside the stale nodes, the terrain of an old one still holds.
type redo struct {
	index int
	old   *Tile
	stale Box
}

// keepTiles takes over an older grid's tiles, and notes in which of them which nodes have changed.
//
// A synced grid is a fresh one to the bit. The last bits of a step's cost across a border depend
// on how the mesh is cut there, and an edit can cut it anew far along a wall or a border.
func (g *Grid) keepTiles(old *Grid, changed map[int]Box) {
	areas, ok := g.Space.Changes(old.Space)
	now, was := site.Of(g.Space), site.Of(old.Space)
	if !ok {
		return
	}
	copy(g.Tiles, old.Tiles)
	copy(g.Jumps, old.Jumps)
	for _, area := range areas {
		g.noteChange(changed, area, func(int) bool { return true })
	}
	if !g.config.NearWalls && !(g.config.Terrain && g.Space.Snapshot().HasRegions()) {
		return
	}
	for m, face := range now.Differences(was.Mesh) {
		if now.SameShape(was.Mesh, face) {
			continue
		}
		g.noteChange(changed, m.Frame.RectOut(m.Bounds(face).Rect()), func(tile int) bool {
			t, near := g.Tiles[tile], g.rect(g.tileBox(tile)).Grow(g.sight())
			return (t.irregular != nil || t.walls != nil || t.borders != nil) && m.Touches(face, lattice.Around(m.Frame.RectIn(near)))
		})
	}
}

// sight is how far from a node its sampling looks.
func (g *Grid) sight() float64 { return float64(3*g.Spacing) + g.epsilon() }

// noteChange notes the nodes that look into an area, in the tiles for which that matters.
func (g *Grid) noteChange(changed map[int]Box, area geom.Rect, matters func(tile int) bool) {
	// A node's own terrain goes by its steps alone.
	box, stale := g.Cover(area.Grow(g.sight())), g.Cover(area.Grow(float64(1.5*g.Spacing)+g.epsilon()))
	if box.empty() {
		return
	}
	for y := box.Y0 >> TileShift; y <= box.Y1>>TileShift; y++ {
		for x := box.X0 >> TileShift; x <= box.X1>>TileShift; x++ {
			if tile := y*g.Across + x; matters(tile) {
				if known, isKnown := changed[tile]; isKnown {
					changed[tile] = known.Join(stale)
				} else {
					changed[tile] = stale
				}
			}
		}
	}
}

// epsilon is the distance from an outline within which only the Space can say
// what is walkable, and what it costs. That is six tolerances, as a border is
// blurred by a little over five, and a few units in the last place of a node's
// coordinates.
func (g *Grid) epsilon() float64 {
	far := max(math.Abs(g.origin.X), math.Abs(g.origin.Y))
	return float64(6*g.Space.Tolerance()) + float64(far*1e-15)
}

// sample makes tiles, on several cores if they are many.
func (g *Grid) sample(redos []redo) {
	const tilesPerWorker = 16
	probes := g.newKindProbes()
	parallel.For(len(redos), len(redos)/tilesPerWorker, func() func(int) {
		s := &sampler{Grid: g, probes: probes}
		return func(i int) { g.Tiles[redos[i].index] = s.tile(redos[i]) }
	})
}
