package sectors

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/work"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// steinersPerSide is the number of Steiner points on a border of terrain that runs across a sector.
const steinersPerSide = 8

// A builder is the scratch memory for surveying a sector and filling its tables.
type builder struct {
	// meter, if set, counts the building of a graph.
	meter   *work.Meter
	numbers search.Numbers
	sorted  []sortedFace
	stack   []int32
	ports   []port
	doors   []door
	spots   []mesh.Spot
	chords  []chord

	sweep
	// seats has, for each point that sweeps, the faces that it does so from.
	seats []seat
	// junctions are the points at which a border of terrain meets a wall.
	junctions []int32
	points    []geom.Vec
	radii     []float32
	turns     [][2]lattice.Point
	corners   []localEdge
	pairs     []pair
	degrees   []int32

	costs []float64
	bests []uint64
	// prefetched sums what is read only to bring it into the cache.
	prefetched uint16
	doubts     doubts
	open       deque
	flood      flood
}

type seat struct{ point, local int32 }

type pair struct {
	a, b, terrain int32
	length        float64
}

func (ix *Index) buildGraph(s *sector, b *builder) *graph {
	c := ix.cutOf(s)
	g := &graph{points: b.points[:0], radii: b.radii[:0], walls: b.turns[:0], corners: b.corners[:0], doors: c.doors, chain: make([]int32, len(c.doors)), faces: make([]graphFace, len(c.faces))}
	b.sweep.set(ix, s, g)
	b.seats, b.pairs, b.junctions = b.seats[:0], b.pairs[:0], b.junctions[:0]
	b.listSlots()
	for i, id := range s.nodes {
		local := c.doors[i].local
		g.points, g.chain[i] = append(g.points, ix.nodes.At(id).at), g.faces[local].nodes
		g.faces[local].nodes, b.seats = int32(i), append(b.seats, seat{int32(i), local})
	}
	if len(s.terrains) > 1 {
		b.addVertices(true)
		b.addSteinerPoints()
	}
	if g.reflex = int32(len(g.points)); ix.slack == 0 {
		g.junctions = append([]int32(nil), b.junctions...)
	}
	b.addVertices(false)
	for _, seat := range b.seats {
		b.connect(seat, seat.point)
		b.meter.Spend(1 + (b.looks+len(b.seen))/looksInWork)
	}
	// The end of a link may be a vertex, and is seen only in its own face.
	for i, id := range s.nodes[:len(c.ends)] {
		for _, local := range b.listOthersAt(place{ix.nodes.At(id).at, c.faces[c.doors[i].local].face}) {
			b.connect(seat{int32(i), local}, noPoint)
		}
	}
	b.pack()
	b.points, g.points = g.points, slices.Clone(g.points)
	b.radii, g.radii = g.radii, slices.Clone(g.radii)
	b.turns, g.walls = g.walls, slices.Clone(g.walls)
	b.corners, g.corners = g.corners, slices.Clone(g.corners)
	b.sweep.forget()
	return g
}

func (b *builder) listSlots() {
	m, s, g, box, count := b.ix.site, b.sector, b.graph, b.sector.box(), int32(0)
	b.numbers.Clear()
	for local, f := range b.cut.faces {
		g.faces[local] = graphFace{count, none}
		count += int32(m.Edge(f.face).Sides)
		b.numbers.Add(f.face, int32(local))
	}
	g.slots = make([]slot, 0, count)
	for local, f := range b.cut.faces {
		sides := m.Sides(f.face)
		for i, side := range sides {
			beyond := int32(closed)
			if to := sides[(i+1)%len(sides)].From; side.Twin != none && (s.holds(to) || box.Meets(side.From, to)) {
				if beyond = b.numbers.Get(m.FaceOf(side.Twin)); b.cut.terrainOf(beyond) != b.cut.terrainOf(int32(local)) {
					beyond = border
				}
			}
			// A sector with yet more faces has routes through only so many.
			if beyond > math.MaxInt16 {
				beyond = closed
			}
			g.slots = append(g.slots, slot{beyond: int16(beyond), vertex: noPoint})
		}
	}
}

// slotOf returns the slot of a half-edge, and its face's place.
func (b *builder) slotOf(edge int32) (slot, local int32) {
	face := b.ix.site.FaceOf(edge)
	local = b.numbers.Get(face)
	return b.graph.faces[local].slots + edge - face, local
}

// addVertices adds those on a border of terrain, or else the reflex ones that are left.
func (b *builder) addVertices(onBorders bool) {
	m, g := b.ix.site, b.graph
	for local, f := range b.cut.faces {
		for i, side := range m.Sides(f.face) {
			edge, own := f.face+int32(i), &g.slots[g.faces[local].slots+int32(i)]
			wanted := own.beyond == border
			if !onBorders {
				wanted = side.Twin == none && side.Flags&mesh.Reflex != 0
			}
			if !wanted || own.vertex != noPoint || !b.sector.holds(side.From) {
				continue
			}
			first, number, last := edge, int32(len(g.points)), edge
			if corner := m.Corner(edge); corner != none {
				if first = corner; onBorders {
					b.junctions = append(b.junctions, number)
				}
			}
			longest := 0.0
			for around := first; around != none; {
				k, local := b.slotOf(around)
				slot := &g.slots[k]
				if slot.beyond == border {
					longest = max(longest, m.Segment(around).Len())
				}
				slot.vertex, b.seats, last = uint16(number), append(b.seats, seat{number, local}), m.Prev(around)
				if around = m.Edge(last).Twin; around == first {
					break
				}
			}
			if onBorders {
				g.radii = append(g.radii, float32(min(longest, b.steinerSpacing())/2))
			} else {
				g.walls = append(g.walls, [2]lattice.Point{m.Edge(m.Next(first)).From.Sub(side.From), side.From.Sub(m.Edge(last).From)})
				_, local := b.slotOf(first)
				g.corners = append(g.corners, localEdge{uint16(local), uint16(m.Edge(first).Index)})
			}
			g.points = append(g.points, side.From.Vec())
		}
	}
}

// addSteinerPoints spaces points along each border of terrain, and chains them on both
// its sides. They stand at whole multiples of the spacing along its direction, so
// those on the two sides of a strip face each other.
func (b *builder) addSteinerPoints() {
	m, s, g, spacing := b.ix.site, b.sector, b.graph, b.steinerSpacing()
	g.steiners = make([]run, len(g.slots))
	for local, f := range b.cut.faces {
		for i, side := range m.Sides(f.face) {
			edge, k := f.face+int32(i), g.faces[local].slots+int32(i)
			own := g.slots[k]
			if own.beyond != border {
				continue
			}
			kTwin, beyond := b.slotOf(side.Twin)
			if int(beyond) < local {
				continue
			}
			line, twin := m.Segment(edge), g.slots[kTwin]
			way, length := line.B.Sub(line.A).Unit(), line.Len()
			low, high := clip(line.A, way, length, s.rect())
			first, offset := int32(len(g.points)), line.A.Dot(way)
			add := func(along float64) {
				// The reflex vertices are yet to come.
				if len(g.points) >= mostPoints-s.load.own {
					return
				}
				b.seats = append(b.seats, seat{int32(len(g.points)), int32(local)}, seat{int32(len(g.points)), beyond})
				g.points, g.radii = append(g.points, line.A.Add(way.Scale(along))), append(g.radii, float32(min(spacing, length)/2))
			}
			for along := float64(math.Ceil((low+offset)/spacing)*spacing) - offset; along < high; along += spacing {
				if along > 1 && along < length-1 {
					add(along)
				}
			}
			if int(first) == len(g.points) && own.vertex == noPoint && twin.vertex == noPoint && low < high {
				add((low + high) / 2)
			}
			g.steiners[k] = run{uint16(first), uint16(len(g.points))}
			g.steiners[kTwin] = g.steiners[k]
			for before, next := int32(own.vertex), first; int(next) <= len(g.points); before, next = next, next+1 {
				after := next
				if int(next) == len(g.points) {
					after = int32(twin.vertex)
				}
				// Two vertices see each other anyway.
				if before != noPoint && after != noPoint && int(first) < len(g.points) {
					b.join(before, after, b.cut.terrainOf(int32(local)))
					b.join(before, after, b.cut.terrainOf(beyond))
				}
			}
		}
	}
}

func (w *sweep) steinerSpacing() float64 { return float64(w.sector.side() / steinersPerSide) }

// clip returns between which distances a ray of some length is in a rectangle.
func clip(from, way geom.Vec, length float64, r geom.Rect) (low, high float64) {
	high = length
	for _, axis := range [2][4]float64{{from.X, way.X, r.Min.X, r.Max.X}, {from.Y, way.Y, r.Min.Y, r.Max.Y}} {
		enter, leave := (axis[2]-axis[0])/axis[1], (axis[3]-axis[0])/axis[1]
		low, high = max(low, min(enter, leave)), min(high, max(enter, leave))
	}
	return low, high
}

func (b *builder) join(from, to, terrain int32) {
	b.pairs = append(b.pairs, pair{from, to, terrain, b.graph.points[from].Dist(b.graph.points[to])})
}

// connect joins a point to those under a number that it sees from one of its faces.
func (b *builder) connect(from seat, below int32) {
	g, terrain := b.graph, b.cut.terrainOf(from.local)
	b.begin(g.points[from.point], below)
	if from.point < g.reflex {
		b.look(from.local, none, geom.Vec{}, geom.Vec{})
	} else {
		// Only along a tangent can a shortest way pass.
		out, in := g.wallsAt(from.point)
		b.look(from.local, none, out, in)
		b.look(from.local, none, out.Scale(-1), in.Scale(-1))
	}
	isJunction := slices.Contains(b.junctions, from.point)
	for _, to := range b.seen {
		if to == from.point {
			continue
		}
		if b.join(from.point, to, terrain); isJunction && int(to) < len(g.doors) {
			b.pairs[len(b.pairs)-1].length = junctionLeg(g.points[from.point], g.endAt(to))
		}
	}
	for _, f := range b.feet {
		if len(g.points) == mostPoints {
			break
		}
		added := int32(len(g.points))
		g.points = append(g.points, f.at)
		b.join(from.point, added, terrain)
		_, beyond := b.slotOf(b.ix.site.Edge(f.edge).Twin)
		for _, flank := range f.flanks {
			if flank != none {
				b.join(added, flank, terrain)
				b.join(added, flank, b.cut.terrainOf(beyond))
			}
		}
	}
}

// pack turns the pairs into arcs.
func (b *builder) pack() {
	g := b.graph
	b.degrees = resized(b.degrees, len(g.points))
	clear(b.degrees)
	for _, p := range b.pairs {
		b.degrees[p.a]++
		b.degrees[p.b]++
	}
	g.starts, g.arcs = make([]int32, len(g.points)+1), make([]arc, 2*len(b.pairs))
	for i, degree := range b.degrees {
		g.starts[i+1], b.degrees[i] = g.starts[i]+degree, 0
	}
	for _, p := range b.pairs {
		i, k := b.degrees[p.a], b.degrees[p.b]
		g.arcs[g.starts[p.a]+i] = newArc(p.b, p.terrain, p.length)
		g.arcs[g.starts[p.b]+k] = newArc(p.a, p.terrain, p.length)
		b.degrees[p.a], b.degrees[p.b] = i+1, k+1
	}
}
