package grid

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A soil is what a node's steps run over.
type soil struct {
	kind  collider.Kind
	cost  float64    // of a unit of length
	mixed bool       // some step leaves that kind or cost
	steps [8]float32 // if mixed: the cost of each, in spacings
}

var openGround = soil{kind: collider.Ground, cost: 1}

// surelyEquals is false for mixed soils, which other rules may price apart.
func (s *soil) surelyEquals(other *soil) bool { return !s.mixed && *s == *other }

// terrain gives a soil to each walkable node of a tile. Nil is all open ground.
type terrain struct {
	index [tileSide][tileSide]uint16
	soils []soil
}

func (t *terrain) at(x, y int) *soil {
	if t == nil {
		return &openGround
	}
	return &t.soils[t.index[y&TileMask][x&TileMask]]
}

func (t *terrain) bytes() int {
	if t == nil {
		return 0
	}
	return int(unsafe.Sizeof(*t)) + cap(t.soils)*int(unsafe.Sizeof(soil{}))
}

// A border is the line at a distance round a segment, where a region may end.
type border struct {
	geom.Segment
	radius float64
}

// curveSwell is a little more than the share by which a curve may exceed its radius.
const curveSwell = 0.025

// regions is what sampling needs to know of a world's regions.
type regions struct {
	// Both are by tile, and only for those to be made.
	reached map[int]bool
	near    map[int][]border
	// Under probe, ground of kinds[i] costs i+1, so a cost tells the kind.
	kinds []collider.Kind
	probe collider.Rules
}

func (g *Grid) surveyRegions() *regions {
	if !g.config.Terrain || !g.Space.Snapshot().HasRegions() {
		return nil
	}
	r := &regions{reached: map[int]bool{}, near: map[int][]border{}, probe: collider.Rules{Costs: map[collider.Kind]float64{}}}
	r.learn(collider.Ground)
	for _, region := range g.Space.Snapshot().Regions() {
		bounds, wanted := region.Shape.Bounds(), false
		g.tilesNear(bounds.Grow(float64(curveSwell*bounds.Diagonal())), func(tile int) {
			if g.Tiles[tile] == nil {
				r.reached[tile], wanted = true, true
			}
		})
		if !wanted {
			continue
		}
		r.learn(region.Kind)
		for _, b := range bordersOf(region.Shape) {
			g.tilesNear(geom.BoundsOf(b.A, b.B).Grow(float64(b.radius*(1+curveSwell))), func(tile int) {
				if g.Tiles[tile] == nil {
					r.near[tile] = append(r.near[tile], b)
				}
			})
		}
	}
	return r
}

func (r *regions) learn(kind collider.Kind) {
	if _, known := r.probe.Costs[kind]; !known {
		r.kinds = append(r.kinds, kind)
		r.probe.Costs[kind] = float64(len(r.kinds))
	}
}

func bordersOf(shape collider.Shape) (borders []border) {
	for _, part := range shape.Parts() {
		for _, ring := range append(part.Holes, part.Points) {
			for i, p := range ring {
				if part.Form != collider.WallForm || i+1 < len(ring) {
					borders = append(borders, border{geom.Segment{A: p, B: ring[(i+1)%len(ring)]}, part.Radius})
				}
			}
		}
	}
	return borders
}

// findTerrain asks the Space about each step near a border, and about one node
// of each stretch of a row between borders.
func (s *sampler) findTerrain(t *Tile, index int) {
	if !s.regions.reached[index] {
		return
	}
	suspects := s.nearBorders(s.regions.near[index])
	t.terrain, s.soils = &terrain{soils: []soil{openGround}}, map[soil]uint16{openGround: 0}
	for y := s.box.Y0; y <= s.box.Y1; y++ {
		var stretch uint16
		known := false
		for x := s.box.X0; x <= s.box.X1; x++ {
			suspect := suspects.has(x, y)
			if t.open.has(x, y) {
				if suspect {
					stretch = s.enlist(t.terrain, s.examine(t, x, y))
				} else if !known {
					stretch, known = s.enlist(t.terrain, s.soilAt(s.At(x, y))), true
				}
				t.terrain.index[y&TileMask][x&TileMask] = stretch
			}
			known = known && !suspect
		}
	}
	if len(t.terrain.soils) == 1 {
		t.terrain = nil
	}
}

// nearBorders marks the nodes from which a step may meet a border.
func (s *sampler) nearBorders(borders []border) (suspects plane) {
	step := float64(s.Spacing*s.Lengths[SouthEast]) + s.doubt()
	for _, b := range borders {
		nodes := s.near(b.Segment, float64(b.radius*(1+curveSwell))+step, s.box)
		if b.radius <= step {
			s.setBand(&suspects, nodes)
			continue
		}
		for y := nodes.Y0; y <= nodes.Y1; y++ {
			for x, last := nodes.cols(y); x <= last; x++ {
				if d := b.Dist(s.At(x, y)); d >= b.radius-step && d <= float64(b.radius*(1+curveSwell))+step {
					s.set(&suspects, Box{x, y, x, y})
				}
			}
		}
	}
	return suspects
}

func (s *sampler) enlist(t *terrain, found soil) uint16 {
	index, known := s.soils[found]
	if !known {
		index = uint16(len(t.soils))
		t.soils, s.soils[found] = append(t.soils, found), index
	}
	return index
}

func (s *sampler) soilAt(p geom.Vec) soil {
	number := s.Space.CostAt(p, &s.regions.probe)
	if !(number >= 1 && number <= float64(len(s.regions.kinds))) {
		return openGround
	}
	return soil{kind: s.regions.kinds[int(number)-1], cost: s.Space.CostAt(p, nil)}
}

// examine prices every step of a node.
func (s *sampler) examine(t *Tile, x, y int) soil {
	from := s.At(x, y)
	found := s.soilAt(from)
	even := found
	for steps := t.Steps[y&TileMask][x&TileMask]; steps != 0; steps &= steps - 1 {
		d := bits.TrailingZeros8(steps)
		to := s.At(x+DX[d], y+DY[d])
		unit := s.meanCost(from, to, nil)
		found.steps[d] = float32(min(max(unit*s.Lengths[d], math.SmallestNonzeroFloat32), math.MaxFloat32))
		found.mixed = found.mixed || s.differ(unit, found.cost) ||
			s.differ(s.meanCost(from, to, &s.regions.probe), s.regions.probe.Costs[found.kind])
	}
	if !found.mixed {
		return even
	}
	if s.config.Brinks {
		if t.brink == nil {
			t.brink = new(plane)
		}
		s.set(t.brink, Box{x - 1, y - 1, x, y})
	}
	return found
}

// differ tells the mean costs of steps apart by more than rounding can.
func (g *Grid) differ(a, b float64) bool { return math.Abs(a-b)*g.Spacing > b*g.doubt()/4096 }

// meanCost is the cost of a unit of length along a step.
func (g *Grid) meanCost(from, to geom.Vec, rules *collider.Rules) float64 {
	return g.Space.Cost(from, to, rules) / from.Dist(to)
}
