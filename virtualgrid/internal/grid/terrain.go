package grid

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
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
func (s *nodeGround) surelyEquals(other *nodeGround) bool {
	return s.mixed|other.mixed == 0 && s.cost == other.cost && s.kind == other.kind
}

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

// kindProbes tell the kind of ground by its cost. Under probe, ground of kinds[i] costs i+1.
// Along a border that is the earlier of two, and under reverse the later.
type kindProbes struct {
	kinds          []collider.Kind
	probe, reverse collider.Rules
}

// newKindProbes returns nil if there is no terrain to sample.
func (g *Grid) newKindProbes() *kindProbes {
	if !g.config.Terrain || !g.Space.Snapshot().HasRegions() {
		return nil
	}
	r := &kindProbes{}
	r.probe.Costs, r.reverse.Costs = map[collider.Kind]float64{}, map[collider.Kind]float64{}
	// The order is the world's own, so a node on a border gets one kind whichever tiles are made.
	r.learn(collider.Ground)
	for _, terrain := range site.Of(g.Space).RegionKinds() {
		r.learn(collider.Kind(terrain.Kind))
	}
	return r
}

func (r *kindProbes) learn(kind collider.Kind) {
	if _, known := r.probe.Costs[kind]; !known {
		r.kinds = append(r.kinds, kind)
		r.probe.Costs[kind], r.reverse.Costs[kind] = float64(len(r.kinds)), 1/float64(len(r.kinds))
	}
}

// findBorders lists the borders near some nodes, and then the walls of regions, behind
// which the ground may change too. It is false if all that ground is open.
func (s *sampler) findBorders(nodes Box) (count int, inRegion bool) {
	m := site.Of(s.Space)
	near := lattice.Around(m.Frame.RectIn(s.rect(nodes).Grow(float64(3*s.Spacing) + s.epsilon())))
	s.faces.Clear()
	s.borders, s.walls = s.borders[:0], s.walls[:0]
	for face := range m.FacesNear(near) {
		if m.Region(face) == 0 || !s.faces.Add(face) {
			continue
		}
		for i, edge := range m.Sides(face) {
			a, b := m.Ends(face + int32(i))
			side := geom.Segment{A: m.Frame.Out(a.Vec()), B: m.Frame.Out(b.Vec())}
			if edge.Twin == mesh.None {
				s.walls = append(s.walls, side)
			} else if beyond := m.Region(m.FaceOf(edge.Twin)); beyond == 0 || beyond != m.Region(face) && a.Less(b) {
				s.borders = append(s.borders, side)
			}
		}
	}
	count = len(s.borders)
	s.borders = append(s.borders, s.walls...)
	return count, len(s.faces.List) > 0
}

// findTerrain asks the Space about each step that may meet a border, and about one node of each
// stretch of a row between borders. Of an earlier tile it keeps the nodes that are not stale.
func (s *sampler) findTerrain(t *Tile, redo redo) {
	if s.config.NearWalls {
		count, _ := s.findBorders(s.box)
		t.borders = s.listEdges(s.borders[:count])
	}
	stale := s.box.Meet(redo.stale)
	if _, inRegion := s.findBorders(stale); !inRegion && (stale == s.box || redo.old.terrain == nil && redo.old.irregular == nil) {
		return
	}
	s.suspect = sheet{}
	for _, b := range s.borders {
		s.markBorder(b, stale)
	}
	t.terrain, s.grounds = &terrain{grounds: []nodeGround{openGround}}, map[site.Terrain]uint16{{Kind: string(collider.Ground), Cost: 1}: 0}
	if redo.old != nil && redo.old.terrain != nil {
		t.terrain.grounds = slices.Grow(t.terrain.grounds, len(redo.old.terrain.grounds)+tileSide)
	}
	for y := s.box.Y0; y <= s.box.Y1; y++ {
		var stretch nodeGround
		known := false
		for x := s.box.X0; x <= s.box.X1; x++ {
			if !stale.holds(x, y) {
				s.keepNode(t, redo.old, x, y)
				continue
			}
			suspect := s.suspect[y-s.top][x-s.left]
			if known = known && suspect&(1<<West) == 0; !t.open.has(x, y) {
				continue
			}
			if !known {
				stretch, known = s.groundAt(s.At(x, y)), true
			}
			found := s.examine(x, y, stretch, suspect&t.StepsAt(x, y))
			s.enlist(t, x, y, &found)
		}
	}
	if len(t.terrain.grounds) == 1 {
		t.terrain = nil
	}
}

func (s *sampler) keepNode(t, old *Tile, x, y int) {
	if old.Irregular(x, y) {
		s.uneven[y&TileMask] |= 1 << (x & TileMask)
	}
	if t.open.has(x, y) {
		s.enlist(t, x, y, old.terrain.at(x, y))
	}
}

// markBorder marks those of some nodes that are near a border as irregular, and their steps that may meet it as suspect.
func (s *sampler) markBorder(border geom.Segment, among Box) {
	epsilon, step := s.epsilon(), float64(s.Spacing*math.Sqrt2)
	nodes := s.near(border, epsilon+step, among)
	for y := nodes.Y0; y <= nodes.Y1; y++ {
		for x, last := nodes.cols(y); x <= last; x++ {
			from, suspect := s.At(x, y), &s.suspect[y-s.top][x-s.left]
			dist := border.Dist(from)
			if dist > epsilon+step {
				continue
			}
			s.uneven[y&TileMask] |= 1 << (x & TileMask)
			for steps := s.Lattice.directions(x, y) &^ *suspect; steps != 0; steps &= steps - 1 {
				d := bits.TrailingZeros8(steps)
				if dist <= epsilon || within(border, geom.Segment{A: from, B: s.At(x+DX[d], y+DY[d])}, epsilon) {
					*suspect |= 1 << d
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

// enlist gives a node its ground.
func (s *sampler) enlist(t *Tile, x, y int, found *nodeGround) {
	row, grounds := &t.terrain.index[y&TileMask], &t.terrain.grounds
	index := uint16(len(*grounds))
	if found.mixed == 0 {
		// Most are as the node before. Mixed ones seldom repeat, and are not looked for.
		if before := row[max(x&TileMask-1, 0)]; found.surelyEquals(&(*grounds)[before]) {
			index = before
		} else if known, isKnown := s.grounds[site.Terrain{Kind: string(found.kind), Cost: found.cost}]; isKnown {
			index = known
		} else {
			s.grounds[site.Terrain{Kind: string(found.kind), Cost: found.cost}] = index
		}
	}
	if row[x&TileMask] = index; int(index) == len(*grounds) {
		*grounds = append(*grounds, *found)
	}
	if found.mixed != 0 && s.config.NearWalls {
		if t.nearWall == nil {
			t.nearWall = new(plane)
		}
		s.set(t.nearWall, Box{x - 1, y - 1, x, y})
	}
}

func (s *sampler) groundAt(p geom.Vec) nodeGround {
	number := s.Space.CostAt(p, &s.probes.probe)
	if !(number >= 1 && number <= float64(len(s.probes.kinds))) {
		return openGround
	}
	return nodeGround{kind: s.probes.kinds[int(number)-1], cost: s.Space.CostAt(p, nil)}
}

// examine prices some steps of a node that stands on a nodeGround.
func (s *sampler) examine(x, y int, found nodeGround, steps uint8) nodeGround {
	from := s.At(x, y)
	for ; steps != 0; steps &= steps - 1 {
		d := bits.TrailingZeros8(steps)
		to := s.At(x+DX[d], y+DY[d])
		mean := s.meanCost(from, to, nil)
		leavesKind := func(probe *collider.Rules) bool {
			return s.differ(s.meanCost(from, to, probe), probe.Costs[found.kind])
		}
		if s.differ(mean, found.cost) || leavesKind(&s.probes.probe) || leavesKind(&s.probes.reverse) {
			found.mixed |= 1 << d
			found.means[d] = float32(min(max(mean, math.SmallestNonzeroFloat32), math.MaxFloat32))
		}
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
