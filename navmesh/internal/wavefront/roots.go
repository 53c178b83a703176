package wavefront

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A vertex is one of the mesh, with the cheapest way to it so far.
type vertex struct {
	cost   float64
	source int32
	// first is the half-edge that begins the fan of faces about it: a wall, if there is one.
	first int32
	// Ways may bend in any direction on a border, and elsewhere only round a reflex vertex.
	onBorder, reflex bool
	// pending is set while it has yet to send that way on.
	pending bool
	// inGap is set if that way fell between two beams. No other lights what lies behind it, so it must light all round.
	inGap bool
}

// A fan is a root that lights a face between two directions or, with no face, all round a link's far end.
type fan struct {
	root, face int32
	// side is that of the face on which the root stands, if it is off the lattice, and else none.
	side        int
	right, left geom.Vec
	link        *links.Link
}

// nextAround returns the next half-edge to the left that leaves the same vertex, or none.
func (e *Engine) nextAround(edge, first int32) int32 {
	sides, index := e.rings.Around(edge)
	if index == 0 {
		index = len(sides)
	}
	if edge = sides[index-1].Twin; edge == first {
		return none
	}
	return edge
}

func (e *Engine) vertexOf(edge int32) int32 {
	if state := e.marks.Get(edge); state != none && e.edges[state].vertex != none {
		return e.edges[state].vertex
	}
	v, index := vertex{cost: math.Inf(1), first: e.Corner(edge), reflex: e.Edge(edge).Flags&mesh.Reflex != 0}, int32(len(e.vertices))
	if v.first == none {
		v.first = edge
	}
	price := e.Price(e.FaceOf(edge))
	for around := v.first; around != none; around = e.nextAround(around, v.first) {
		e.stateOf(around).vertex = index
		v.onBorder = v.onBorder || e.Price(e.FaceOf(around)) != price
	}
	e.vertices = append(e.vertices, v)
	return index
}

func (e *Engine) costOfVertex(edge int32) float64 {
	if state := e.marks.Get(edge); state != none && e.edges[state].vertex != none {
		return e.vertices[e.edges[state].vertex].cost
	}
	return math.Inf(1)
}

// reachVertex notes that a source lights the start of a half-edge.
func (e *Engine) reachVertex(edge int32, at geom.Vec, from int32, inGap bool) {
	index, s := e.vertexOf(edge), &e.sources[from]
	v, cost := &e.vertices[index], s.costAt(at)
	if cost+margin(s.price, cost) >= v.cost || v.cost < math.Inf(1) && e.comesBy(from, at, v.source) {
		return
	}
	v.cost, v.source, v.inGap, v.pending = cost, from, inGap, v.onBorder || inGap && v.reflex
	if v.reflex && !v.pending {
		_, _, v.pending = e.shadow(v.first, at.Sub(s.at))
	}
	if v.pending {
		e.pushPoint(vertexEntry, index, at, cost)
	}
}

// comesBy reports whether a source's way has bent at a point since an older source. Among
// slivers a mismatch can make such a loop seem to gain, and it would be taken for ever.
func (e *Engine) comesBy(from int32, at geom.Vec, since int32) bool {
	for ; from > since; from = e.sources[from].parent {
		if s := &e.sources[from]; s.at == at && s.parent == since {
			return true
		}
	}
	return false
}

// shadow returns the directions between which a corner hides free ground from a ray that passes it.
func (e *Engine) shadow(corner int32, ray geom.Vec) (right, left geom.Vec, casts bool) {
	at, after := e.Ends(corner)
	out, back := after.Sub(at).Vec().Unit(), e.Edge(e.WallBefore(corner)).From.Sub(at).Vec().Unit()
	// Free ground runs to the left from out round to back. A ray along one wall,
	// give or take a rounding, is shadowed by the other.
	if side := out.Cross(ray); side > 0 && side >= -back.Cross(ray) {
		return out, ray, true
	}
	return ray, back, back.Cross(ray) < 0
}

// diffract sends ways on from a vertex.
func (e *Engine) diffract(index int32) {
	e.vertices[index].pending = false
	v := e.vertices[index]
	f, at := fan{root: none, side: none}, e.Edge(v.first).From.Vec()
	if !v.onBorder && !v.inGap {
		right, left, _ := e.shadow(v.first, at.Sub(e.sources[v.source].at))
		f.right, f.left = right.Unit(), left.Unit()
	}
	for edge := v.first; edge != none; edge = e.nextAround(edge, v.first) {
		f.face = e.FaceOf(edge)
		price := e.Price(f.face)
		if math.IsInf(price, 1) {
			continue
		}
		if f.root == none || e.sources[f.root].price != price {
			f.root = e.addRoot(v.source, at, price)
			e.sources[f.root].corner = e.Corner(v.first)
		}
		e.radiate(f, v.onBorder)
	}
}

// queueExit takes a link from a root at its near end.
func (e *Engine) queueExit(link *links.Link, entrance int32) {
	e.fans = append(e.fans, fan{root: entrance, face: none, link: link})
	e.pushPoint(fanEntry, int32(len(e.fans)-1), link.Exit.At.Vec(), e.sources[entrance].cost+e.LinkCost(link))
}

func (e *Engine) spread(f fan) {
	if f.link == nil {
		e.radiate(f, true)
		return
	}
	entrance := &e.sources[f.root]
	e.radiateAround(f.link.Exit, source{cost: entrance.cost + e.LinkCost(f.link), mismatch: entrance.mismatch, parent: f.root, link: f.link})
}

// radiateAround begins a walk at a spot, which may be on an edge or a vertex.
func (e *Engine) radiateAround(spot mesh.Spot, s source) {
	s.at, s.corner, s.face = spot.At.Vec(), none, spot.Face
	s.aperture = geom.Segment{A: s.at, B: s.at}
	e.faces = e.AppendFacesAt(e.faces[:0], spot)
	for _, face := range e.faces {
		if s.price = e.Price(face); !math.IsInf(s.price, 1) {
			e.radiate(fan{root: e.addSource(s), face: face, side: none}, true)
		}
	}
}

// radiate lights a face from a root in it.
func (e *Engine) radiate(f fan, mayBeOnBorder bool) {
	at := e.sources[f.root].at
	b := Beam{Face: f.face, source: f.root, Right: Ray{at, f.right}, Left: Ray{at, f.left}}
	e.cast(b, f.side)
	if mayBeOnBorder {
		e.sendHeadWaves(&b, f.side)
	}
}

// sendHeadWaves lets the ways that run from a root along a border, on its cheap
// side, leave into the dear side at the critical angle.
func (e *Engine) sendHeadWaves(b *Beam, standsOn int) {
	root := e.sources[b.source]
	for i, side := range e.Sides(b.Face) {
		if side.Twin == none || i != standsOn && (standsOn != none || !e.isOnEdge(root.at, b.Face+int32(i))) {
			continue
		}
		beyond := e.Price(e.FaceOf(side.Twin))
		if beyond <= root.price || math.IsInf(beyond, 1) {
			continue
		}
		line := e.Segment(side.Twin)
		way, offset, length := line.B.Sub(line.A), root.at.Sub(line.A), line.Len()
		t, sine, rate := min(max(offset.Dot(way)/way.Dot(way), 0), 1), root.price/beyond, float64(beyond*length)
		if _, hidden := b.bendFor(line.B); !hidden && (1-t)*length > search.OnLine {
			e.insertVirtual(b.source, side.Twin, line, span{t, 1}, plane(t, 1, root.cost, sine, rate, length), beyond, 0)
		}
		if _, hidden := b.bendFor(line.A); !hidden && t*length > search.OnLine {
			e.insertVirtual(b.source, side.Twin, line, span{0, t}, plane(0, t, root.costAt(line.A), -sine, rate, length), beyond, 0)
		}
	}
}
