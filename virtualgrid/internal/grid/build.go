package grid

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/site"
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
	space, err := snapshot.SpaceFor(mover)
	if err != nil {
		return nil, err
	}
	if space == g.Space {
		return g, nil
	}
	next := &Grid{Layout: g.Layout, Space: space, config: g.config}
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
	if g.Space != nil && next.Layout == g.Layout {
		next.keepTiles(g)
	}
	var stale []int
	for i, t := range next.Tiles {
		if t == nil {
			stale = append(stale, i)
		}
	}
	next.sample(stale)
	next.connect(g, stale)
	if g.config.Jumps {
		next.linkJumps(stale)
	}
	return next, nil
}

// mover reads the config's only for the first version, as the caller may change it afterwards.
func (g *Grid) mover() (collider.Mover, error) {
	if g.Space != nil {
		return g.Space.Mover(), nil
	}
	return access.Mover(g.config.Mover, g.config.Radius)
}

// keepTiles takes over the tiles that no change comes near.
func (g *Grid) keepTiles(old *Grid) {
	areas, ok := g.Space.Changes(old.Space)
	if !ok {
		return
	}
	copy(g.Tiles, old.Tiles)
	copy(g.Jumps, old.Jumps)
	for _, area := range areas {
		g.tilesNear(area, func(tile int) { g.Tiles[tile] = nil })
	}
	if g.config.Terrain && g.Space.Snapshot().HasRegions() {
		g.dropRoundedTiles(old)
	}
}

// dropRoundedTiles makes a synced grid a fresh one to the bit. The last bits of a
// step's cost across a border depend on how the mesh is cut there, and an edit can
// cut it anew far along that border.
func (g *Grid) dropRoundedTiles(old *Grid) {
	now, was := site.Of[collider.ID](g.Space), site.Of[collider.ID](old.Space)
	hasBorder := func(tile int) bool { return g.Tiles[tile] != nil && g.Tiles[tile].irregular != nil }
	for m, face := range now.Differences(was.Mesh) {
		g.tilesNear(m.Frame.RectOut(m.Bounds(face).Rect()), func(tile int) {
			if hasBorder(tile) && m.Touches(face, lattice.Around(m.Frame.RectIn(g.rect(g.tileBox(tile)).Grow(float64(2*g.Spacing)+g.epsilon())))) {
				g.Tiles[tile] = nil
			}
		})
	}
}

// tilesNear visits the tiles whose sampling looks into an area.
func (g *Grid) tilesNear(area geom.Rect, visit func(tile int)) {
	box := g.Cover(area.Grow(float64(3*g.Spacing) + g.epsilon()))
	if box.empty() {
		return
	}
	for y := box.Y0 >> TileShift; y <= box.Y1>>TileShift; y++ {
		for x := box.X0 >> TileShift; x <= box.X1>>TileShift; x++ {
			visit(y*g.Across + x)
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

// sample makes the listed tiles, on several cores if they are many.
func (g *Grid) sample(tiles []int) {
	const tilesPerWorker = 16
	regions := g.surveyRegions()
	var taken atomic.Int64
	work := func() {
		s := &sampler{Grid: g, regions: regions}
		for i := int(taken.Add(1)) - 1; i < len(tiles); i = int(taken.Add(1)) - 1 {
			g.Tiles[tiles[i]] = s.tile(tiles[i])
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(tiles)/tilesPerWorker) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}
