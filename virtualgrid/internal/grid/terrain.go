package grid

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/site"
)

// A nodeGround is what a node's steps run over.
type nodeGround struct {
	kind  collider.Kind
	cost  float64    // of a unit of length
	mixed uint8      // the steps that leave that kind or cost
	means [8]float32 // for those: the mean cost of a unit of length
}

var openGround = nodeGround{kind: collider.Ground, cost: 1}

// surelyEquals is false for mixed ground, which other rules may price apart.
func (s *nodeGround) surelyEquals(other *nodeGround) bool { return s.mixed == 0 && *s == *other }

// terrain gives a nodeGround to each walkable node of a tile. Nil is all open ground.
type terrain struct {
	index   [tileSide][tileSide]uint16
	grounds []nodeGround
}

func (t *terrain) at(x, y int) *nodeGround {
	if t == nil || t.index[y&TileMask][x&TileMask] == 0 {
		return &openGround
	}
	return &t.grounds[t.index[y&TileMask][x&TileMask]]
}

func (t *terrain) bytes() int {
	if t == nil {
		return 0
	}
	return int(unsafe.Sizeof(*t)) + cap(t.grounds)*int(unsafe.Sizeof(nodeGround{}))
}

// A border is the line at a distance round a segment, where a region may end or a
// wall stands.
type border struct {
	geom.Segment
	radius float64
}

// curveSwell is a little more than the 2% by which a curve may exceed its radius.
const curveSwell = 0.025

// regions is what sampling needs to know of a world's regions.
type regions struct {
	// Both are by tile, and only for those to be made.
	reached map[int]bool
	near    map[int][]border
	// Under probe, ground of kinds[i] costs i+1, so a cost tells the kind. Along a
	// border that is the earlier of two, and under reverse the later.
	kinds          []collider.Kind
	probe, reverse collider.Rules
}

func (g *Grid) surveyRegions() *regions {
	if !g.config.Terrain || !g.Space.Snapshot().HasRegions() {
		return nil
	}
	r := &regions{reached: map[int]bool{}, near: map[int][]border{}}
	r.probe.Costs, r.reverse.Costs = map[collider.Kind]float64{}, map[collider.Kind]float64{}
	// The order is the world's own, so a node on a border gets one kind whichever tiles are made.
	r.learn(collider.Ground)
	for _, terrain := range site.Of[collider.ID](g.Space).RegionKinds() {
		r.learn(collider.Kind(terrain.Kind))
	}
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
		r.probe.Costs[kind], r.reverse.Costs[kind] = float64(len(r.kinds)), 1/float64(len(r.kinds))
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

// findTerrain asks the Space about each step that may meet a border, and about one
// node of each stretch of a row between borders.
func (s *sampler) findTerrain(t *Tile, index int) {
	if !s.regions.reached[index] {
		return
	}
	s.suspect = sheet{}
	for _, b := range s.regions.near[index] {
		s.markBorder(b)
	}
	if s.config.NearWalls {
		t.borders = s.listEdges(s.regions.near[index])
	}
	t.terrain, s.grounds = &terrain{grounds: []nodeGround{openGround}}, map[nodeGround]uint16{openGround: 0}
	for y := s.box.Y0; y <= s.box.Y1; y++ {
		var stretch nodeGround
		var listed uint16
		known := false
		for x := s.box.X0; x <= s.box.X1; x++ {
			suspect := s.suspect[y-s.top][x-s.left]
			if known = known && suspect&(1<<West) == 0; !t.open.has(x, y) {
				continue
			}
			if !known {
				stretch, known = s.groundAt(s.At(x, y)), true
				listed = s.enlist(t.terrain, stretch)
			}
			index := listed
			if suspect &= t.StepsAt(x, y); suspect != 0 {
				index = s.enlist(t.terrain, s.examine(t, x, y, stretch, suspect))
			}
			t.terrain.index[y&TileMask][x&TileMask] = index
		}
	}
	if len(t.terrain.grounds) == 1 {
		t.terrain = nil
	}
}

// markBorder marks the nodes near a border as irregular, and their steps that may
// meet it as suspect.
func (s *sampler) markBorder(b border) {
	epsilon, step := s.epsilon(), float64(s.Spacing*math.Sqrt2)
	inner, outer := b.radius-epsilon, float64(b.radius*(1+curveSwell))+epsilon
	nodes := s.near(b.Segment, outer+step, s.box)
	for y := nodes.Y0; y <= nodes.Y1; y++ {
		for x, last := nodes.cols(y); x <= last; x++ {
			from := s.At(x, y)
			dist := b.Dist(from)
			if dist < inner-step || dist > outer+step {
				continue
			}
			s.uneven[y&TileMask] |= 1 << (x & TileMask)
			for steps := s.Lattice.directions(x, y); steps != 0; steps &= steps - 1 {
				d := bits.TrailingZeros8(steps)
				to := s.At(x+DX[d], y+DY[d])
				if (dist >= inner || b.Dist(to) >= inner) && (dist <= outer || within(b.Segment, geom.Segment{A: from, B: to}, outer)) {
					s.suspect[y-s.top][x-s.left] |= 1 << d
				}
			}
		}
	}
}

// within reports whether two segments come within a distance of each other.
func within(s, t geom.Segment, dist float64) bool {
	along, across := s.B.Sub(s.A), t.B.Sub(t.A)
	a, b := along.Cross(t.A.Sub(s.A)), along.Cross(t.B.Sub(s.A))
	switch {
	case oneSide(a, b, float64(dist*along.Len())):
		return false
	case (a < 0) != (b < 0) && (across.Cross(s.A.Sub(t.A)) < 0) != (across.Cross(s.B.Sub(t.A)) < 0):
		return true
	}
	return min(s.Dist(t.A), s.Dist(t.B), t.Dist(s.A), t.Dist(s.B)) <= dist
}

func (s *sampler) enlist(t *terrain, found nodeGround) uint16 {
	index, known := s.grounds[found]
	if !known {
		index = uint16(len(t.grounds))
		t.grounds, s.grounds[found] = append(t.grounds, found), index
	}
	return index
}

func (s *sampler) groundAt(p geom.Vec) nodeGround {
	number := s.Space.CostAt(p, &s.regions.probe)
	if !(number >= 1 && number <= float64(len(s.regions.kinds))) {
		return openGround
	}
	return nodeGround{kind: s.regions.kinds[int(number)-1], cost: s.Space.CostAt(p, nil)}
}

// examine prices some steps of a node that stands on a nodeGround.
func (s *sampler) examine(t *Tile, x, y int, found nodeGround, steps uint8) nodeGround {
	from := s.At(x, y)
	for ; steps != 0; steps &= steps - 1 {
		d := bits.TrailingZeros8(steps)
		to := s.At(x+DX[d], y+DY[d])
		mean := s.meanCost(from, to, nil)
		leavesKind := func(probe *collider.Rules) bool {
			return s.differ(s.meanCost(from, to, probe), probe.Costs[found.kind])
		}
		if s.differ(mean, found.cost) || leavesKind(&s.regions.probe) || leavesKind(&s.regions.reverse) {
			found.mixed |= 1 << d
			found.means[d] = float32(min(max(mean, math.SmallestNonzeroFloat32), math.MaxFloat32))
		}
	}
	if found.mixed != 0 && s.config.NearWalls {
		if t.nearWall == nil {
			t.nearWall = new(plane)
		}
		s.set(t.nearWall, Box{x - 1, y - 1, x, y})
	}
	return found
}

// differ tells the mean costs of steps apart by more than rounding can: by what
// about a 20th of a lattice step costs.
func (g *Grid) differ(a, b float64) bool { return math.Abs(a-b)*g.Spacing > b*g.epsilon()/4096 }

// meanCost is the cost of a unit of length along a step.
func (g *Grid) meanCost(from, to geom.Vec, rules *collider.Rules) float64 {
	return g.Space.Cost(from, to, rules) / from.Dist(to)
}
