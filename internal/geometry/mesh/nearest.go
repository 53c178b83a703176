package mesh

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/pool"
	"github.com/gridless/gridless/internal/queue"
)

// scratch is the working memory of one question.
type scratch struct {
	flood
	feet    []Foot
	islands []int32
	sheet   int32
	nearest queue.Queue
	ways    []int32

	spans     []span
	entrances []entrance
	// hugged holds the walls that run along within a strip, in its frame.
	hugged []geom.Segment
}

var scratches pool.Of[scratch]

func getScratch() *scratch {
	s := scratches.Get()
	s.reset()
	return s
}

// A Foot is the point of a half-edge that is nearest to some other point.
type Foot struct {
	Edge int32
	At   geom.Vec
	Dist float64
}

// FootOn returns the point of a half-edge that is nearest to p.
func (m *Mesh) FootOn(e int32, p geom.Vec) Foot {
	at := m.Segment(e).Nearest(p)
	return Foot{e, at, at.Dist(p)}
}

// tie is how little two distances may differ and count as equal: far less than a step,
// and far more than the 2⁻²² by which a float is rounded at the lattice's Limit.
const tie = 1e-3

// KeepNearest adds a foot to a list that holds only the nearest, first, and its ties. What
// the list holds in the end does not depend on the order in which the feet came.
func KeepNearest(feet []Foot, foot Foot) []Foot {
	switch {
	case len(feet) == 0 || foot.Dist < feet[0].Dist-tie:
		return append(feet[:0], foot)
	case foot.Dist > feet[0].Dist+tie || slices.Contains(feet, foot):
		return feet
	case foot.Dist < feet[0].Dist:
		return slices.DeleteFunc(slices.Insert(feet, 0, foot), func(other Foot) bool { return other.Dist > foot.Dist+tie })
	}
	return append(feet, foot)
}

// SortTies orders equally near feet by place.
func (m *Mesh) SortTies(feet []Foot) {
	slices.SortFunc(feet, func(a, b Foot) int {
		return cmp.Or(lattice.Round(a.At).Compare(lattice.Round(b.At)), m.Compare(a.Edge, b.Edge))
	})
}

// Settle returns a lattice point of free ground at a foot, or as near as can be.
func (m *Mesh) Settle(foot Foot) Spot {
	face, at := m.FaceOf(foot.Edge), lattice.Round(foot.At)
	if m.Holds(face, at) {
		return Spot{face, at}
	}
	from, to := m.Ends(foot.Edge)
	best := Spot{face, from}
	if to.Vec().Dist(foot.At) < from.Vec().Dist(foot.At) {
		best.At = to
	}
	for y := at.Y - 1; y <= at.Y+1; y++ {
		for x := at.X - 1; x <= at.X+1; x++ {
			spot := Spot{face, lattice.Point{X: x, Y: y}}
			if spot.At.Vec().Dist(foot.At) >= best.At.Vec().Dist(foot.At) {
				continue
			}
			if !m.Holds(face, spot.At) {
				spot.Face = m.LocateOn(m.Sheet(face), spot.At)
			}
			if spot.Face != None && m.Island(spot.Face) == m.Island(face) && m.Region(spot.Face) == m.Region(face) {
				best = spot
			}
		}
	}
	return best
}

// Footing is FootingOn the ground.
func (m *Mesh) Footing(dst []Spot, p geom.Vec) []Spot { return m.FootingOn(dst, 0, p) }

// FootingOn appends where p stands on a sheet. That is one spot, or none if
// p is blocked, or one for each side if p lies on a thin wall or a contact.
func (m *Mesh) FootingOn(dst []Spot, sheet int32, p geom.Vec) []Spot {
	at := lattice.Round(p)
	if face := m.LocateOn(sheet, at); face != None {
		return m.appendSides(dst, Spot{face, at})
	}
	s := getScratch()
	defer scratches.Put(s)
	s.feet = s.feet[:0]
	near := lattice.BoxOf(at, at).Grow(lattice.Tolerance + 1)
	for face := range m.FacesNear(near) {
		for i, edge := range m.Sides(face) {
			if e := face + int32(i); edge.EndsSheet() && m.Sheet(face) == sheet && near.Intersects(lattice.BoxOf(m.Ends(e))) {
				if foot := m.FootOn(e, p); foot.Dist <= lattice.Tolerance {
					s.feet = append(s.feet, foot)
				}
			}
		}
	}
	m.SortTies(s.feet)
	slices.SortStableFunc(s.feet, func(a, b Foot) int { return cmp.Compare(int(a.Dist/tie), int(b.Dist/tie)) })
	// A point that mere rounding put in the skin has not left its side: it and the wall are each rounded by √2/2 at most.
	const rounded = 1.5
	for _, foot := range s.feet {
		if foot.Dist > rounded && s.feet[0].Dist <= rounded {
			break
		}
		if s.Add(m.FaceOf(foot.Edge)) {
			dst = append(dst, m.Settle(foot))
			m.spread(&s.flood, geom.Segment{A: p, B: p}, corridor)
		}
	}
	return dst
}

// appendSides appends a spot, and its like on each other side where free ground touches itself there.
func (m *Mesh) appendSides(dst []Spot, spot Spot) []Spot {
	first := len(dst)
	dst = append(dst, spot)
	corner := m.cornerOf(spot)
	if corner == None {
		return dst
	}
	for face := range m.FacesNear(lattice.Box{Min: spot.At, Max: spot.At}) {
		other := m.cornerOf(Spot{face, spot.At})
		if other != None && m.Sheet(face) == m.Sheet(spot.Face) && !slices.ContainsFunc(dst[first:], func(s Spot) bool { return m.cornerOf(s) == other }) {
			dst = append(dst, Spot{face, spot.At})
		}
	}
	return dst
}

// cornerOf returns the corner of its face that a spot lies on, or None.
func (m *Mesh) cornerOf(spot Spot) int32 {
	sides := m.Sides(spot.Face)
	for i := range sides {
		if sides[i].From == spot.At {
			return m.Corner(spot.Face + int32(i))
		}
	}
	return None
}

// Nearest is NearestOn the ground.
func (m *Mesh) Nearest(dst []Spot, p geom.Vec, among []Spot) []Spot {
	return m.NearestOn(dst, 0, p, among)
}

// AnySheet, given to NearestOn, stands for all.
const AnySheet = -1

// NearestOn appends the spots of a sheet's outline that are nearest to a blocked or cut-off
// point, ties included. If some spots are given, only their islands count.
func (m *Mesh) NearestOn(dst []Spot, sheet int32, p geom.Vec, among []Spot) []Spot {
	s := getScratch()
	defer scratches.Put(s)
	s.feet, s.islands, s.sheet = s.feet[:0], s.islands[:0], sheet
	for _, spot := range among {
		s.Add(spot.Face)
		s.islands = append(s.islands, m.Island(spot.Face))
	}
	slices.Sort(s.islands)
	s.islands = slices.Compact(s.islands)
	m.scan(s, &m.index, root, p)
	m.SortTies(s.feet)
	for _, foot := range s.feet {
		if spot := m.Settle(foot); len(dst) == 0 || dst[len(dst)-1].At != spot.At {
			dst = append(dst, spot)
		}
	}
	return dst
}

// NearestWall returns the point of a wall that is nearest to p, which stands on a spot.
// That point is in sight, so a flood finds it, on whichever sheet.
func (m *Mesh) NearestWall(from Spot, p geom.Vec) Foot {
	s := getScratch()
	defer scratches.Put(s)
	s.feet = s.feet[:0]
	s.nearest.Clear()
	for face, dist := from.Face, 0.0; len(s.feet) == 0 || dist <= s.feet[0].Dist+tie; dist, face = s.nearest.Pop() {
		if s.Add(face) {
			m.tryFace(s, face, p)
		}
		if s.nearest.Len() == 0 {
			break
		}
	}
	m.SortTies(s.feet)
	return s.feet[0]
}

// tryFace tries the walls of a face, and queues its neighbours.
func (m *Mesh) tryFace(s *scratch, face int32, p geom.Vec) {
	sides := m.Sides(face)
	last := len(sides) - 1
	for i := range sides {
		at := geom.Segment{A: sides[last].From.Vec(), B: sides[i].From.Vec()}.Nearest(p)
		if twin, dist := sides[last].Twin, at.Dist(p); twin == None {
			s.feet = KeepNearest(s.feet, Foot{face + int32(last), at, dist})
		} else if (len(s.feet) == 0 || dist <= s.feet[0].Dist+tie) && !s.Has(m.FaceOf(twin)) {
			s.nearest.Push(dist, m.FaceOf(twin))
		}
		last = i
	}
}

// scan looks for the walls nearest to p under a node, nearest quarter first. A flood over
// the wanted islands keeps pace, so that a small island far away is found without
// scanning the world. It is true if that flood has run dry.
func (m *Mesh) scan(s *scratch, n *node, at square, p geom.Vec) (finished bool) {
	if len(s.feet) > 0 && at.box().Rect().Nearest(p).Dist(p) > s.feet[0].Dist+tie {
		return false
	}
	target := lattice.Round(p)
	if n.kids != nil {
		nearest := at.quarterOf(target)
		for i := range 4 {
			if m.scan(s, &n.kids[nearest^i], at.quarter(nearest^i), p) {
				return true
			}
		}
		return false
	}
	first := at.cells(lattice.Box{Min: target, Max: target})
	if m.scanCells(s, n, first, 0, p) {
		return true
	}
	rest := allCells
	if len(s.feet) > 0 {
		rest = at.cells(lattice.Around(geom.BoundsOf(p).Grow(s.feet[0].Dist + tie)))
	}
	return m.scanCells(s, n, rest, first, p)
}

func (m *Mesh) scanCells(s *scratch, leaf *node, wanted, done cells, p geom.Vec) (finished bool) {
	for _, e := range leaf.entries {
		if e.cells&wanted == 0 || e.cells&done != 0 {
			continue
		}
		if len(s.islands) == 0 {
			m.tryWalls(s, e.face, p)
			continue
		}
		if _, found := slices.BinarySearch(s.islands, m.Island(e.face)); found {
			m.tryWalls(s, e.face, p)
		}
		if m.tryWalls(s, s.step(m), p); s.dry() {
			return true
		}
	}
	return false
}

func (m *Mesh) tryWalls(s *scratch, face int32, p geom.Vec) {
	if s.sheet != AnySheet && m.Sheet(face) != s.sheet {
		return
	}
	sides := m.Sides(face)
	to := sides[0].From.Vec()
	for i := len(sides) - 1; i >= 0; i-- {
		from := sides[i].From.Vec()
		if sides[i].EndsSheet() {
			at := geom.Segment{A: from, B: to}.Nearest(p)
			s.feet = KeepNearest(s.feet, Foot{face + int32(i), at, at.Dist(p)})
		}
		to = from
	}
}
