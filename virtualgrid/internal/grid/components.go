package grid

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/gridless/gridless/internal/disjoint"
)

// patches are the pieces of one tile that steps within the tile hold together.
// They are kept by run: a stretch of a row whose nodes step to each other.
type patches struct {
	starts   plane            // the first node of each run
	firstRun [tileSide]uint16 // of each row
	ofRun    []uint16
	count    int
}

func (p *patches) run(x, y int) int {
	return int(p.firstRun[y&TileMask]) + bits.OnesCount64(p.starts[y&TileMask]<<(TileMask-x&TileMask)) - 1
}

func (p *patches) at(x, y int) uint16 { return p.ofRun[p.run(x, y)] }

func (s *sampler) findPatches(t *Tile) (p patches) {
	runs := 0
	for y := range tileSide {
		p.starts[y] = t.open[y] &^ (s.steps.pack(rim, y+rim, West) &^ 1)
		p.firstRun[y] = uint16(runs)
		runs += bits.OnesCount64(p.starts[y])
	}
	sets := disjoint.New(runs)
	for y := 1; y < tileSide; y++ {
		for d := NorthWest; d <= NorthEast; d++ {
			up, above := s.steps.pack(rim, y+rim, d), p.starts[y-1]
			switch d {
			case NorthWest:
				up, above = up&^1, above<<1
			case NorthEast:
				up, above = up&^(1<<TileMask), above>>1
			}
			// A step right beside another, between the same two runs, adds nothing.
			for up &^= up << 1 &^ p.starts[y] &^ above; up != 0; up &= up - 1 {
				x := bits.TrailingZeros64(up)
				sets.Join(int32(p.run(x, y)), int32(p.run(x+DX[d], y-1)))
			}
		}
	}
	p.count = sets.Number()
	p.ofRun = make([]uint16, runs)
	for run, patch := range sets {
		p.ofRun[run] = uint16(patch)
	}
	return p
}

// components are the pieces of the whole grid that steps hold together.
type components struct {
	seams      [][]seam // by tile
	firstPatch []int32  // by tile
	ofPatch    []int32
}

// A seam is a step from a patch to one of a later tile.
type seam struct {
	from, to uint16
	tile     int32
}

// Component returns a number that two walkable nodes share exactly when steps
// lead from one to the other.
func (g *Grid) Component(n Node) int32 { return g.componentAt(g.XY(n)) }

func (g *Grid) componentAt(x, y int) int32 {
	tile := g.TileIndex(x, y)
	return g.components.ofPatch[g.components.firstPatch[tile]+int32(g.Tiles[tile].patches.at(x, y))]
}

// connect finds the components. It looks at nodes only in and beside the tiles
// that are new.
func (g *Grid) connect(old *Grid, fresh []int) {
	c := &g.components
	c.seams, c.firstPatch = make([][]seam, len(g.Tiles)), make([]int32, len(g.Tiles))
	if len(fresh) < len(g.Tiles) {
		copy(c.seams, old.components.seams)
	}
	unsewn := make([]bool, len(g.Tiles))
	for _, tile := range fresh {
		for _, before := range [...]int{0, 1, g.Across - 1, g.Across, g.Across + 1} {
			unsewn[max(0, tile-before)] = true
		}
	}
	patches := 0
	for i, t := range g.Tiles {
		c.firstPatch[i] = int32(patches)
		patches += t.patches.count
		if unsewn[i] {
			c.seams[i] = g.findSeams(i)
		}
	}
	sets := disjoint.New(patches)
	for i, seams := range c.seams {
		for _, s := range seams {
			sets.Join(c.firstPatch[i]+int32(s.from), c.firstPatch[s.tile]+int32(s.to))
		}
	}
	sets.Number()
	c.ofPatch = sets
}

func (g *Grid) findSeams(tile int) (seams []seam) {
	box, t := g.tileBox(tile), g.Tiles[tile]
	leave := func(x, y int, directions uint8) {
		for steps := t.Steps[y&TileMask][x&TileMask] & directions; steps != 0; steps &= steps - 1 {
			d := bits.TrailingZeros8(steps)
			toX, toY := x+DX[d], y+DY[d]
			if other := g.TileIndex(toX, toY); other > tile {
				s := seam{t.patches.at(x, y), g.Tiles[other].patches.at(toX, toY), int32(other)}
				if !slices.Contains(seams, s) {
					seams = append(seams, s)
				}
			}
		}
	}
	for y := box.Y0; y <= box.Y1; y++ {
		leave(box.X1, y, 1<<NorthEast|1<<East|1<<SouthEast)
	}
	for x := box.X0; x <= box.X1; x++ {
		leave(x, box.Y1, 1<<SouthWest|1<<South|1<<SouthEast)
	}
	return seams
}

func (c *components) bytes() int {
	total := 4*(len(c.firstPatch)+len(c.ofPatch)) + len(c.seams)*int(unsafe.Sizeof(c.seams))
	for _, seams := range c.seams {
		total += cap(seams) * int(unsafe.Sizeof(seam{}))
	}
	return total
}
