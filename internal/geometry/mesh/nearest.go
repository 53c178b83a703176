package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/pool"
)

// scratch is the working memory of one question.
type scratch struct {
	flood
	feet    []Foot
	islands []int32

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

// KeepNearest adds a foot to a list that holds only the nearest and its ties.
func KeepNearest(feet []Foot, foot Foot) []Foot {
	switch {
	case len(feet) == 0 || foot.Dist < feet[0].Dist-tie:
		return append(feet[:0], foot)
	case foot.Dist > feet[0].Dist+tie || slices.Contains(feet, foot):
		return feet
	}
	return append(feet, foot)
}

// SortTies orders equally near feet by place, so that no choice among them
// depends on how the mesh was cut.
func SortTies(feet []Foot) {
	slices.SortFunc(feet, func(a, b Foot) int {
		p, q := lattice.Round(a.At), lattice.Round(b.At)
		return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X), cmp.Compare(a.Edge, b.Edge))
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
				spot.Face = m.Locate(spot.At)
			}
			if spot.Face != None && m.Island(spot.Face) == m.Island(face) && m.Region(spot.Face) == m.Region(face) {
				best = spot
			}
		}
	}
	return best
}

// Footing appends where p stands on free ground. That is one spot, or none if
// p is blocked, or one for each side if p lies on a thin wall or a contact.
func (m *Mesh) Footing(dst []Spot, p geom.Vec) []Spot {
	at := lattice.Round(p)
	if face := m.Locate(at); face != None {
		return append(dst, Spot{face, at})
	}
	s := getScratch()
	defer scratches.Put(s)
	s.feet = s.feet[:0]
	near := lattice.BoxOf(at, at).Grow(lattice.Tolerance + 1)
	for face := range m.FacesNear(near) {
		for i, edge := range m.Sides(face) {
			if e := face + int32(i); edge.Twin == None && near.Intersects(lattice.BoxOf(m.Ends(e))) {
				if foot := m.FootOn(e, p); foot.Dist <= lattice.Tolerance {
					s.feet = append(s.feet, foot)
				}
			}
		}
	}
	SortTies(s.feet)
	slices.SortStableFunc(s.feet, func(a, b Foot) int { return cmp.Compare(int(a.Dist/tie), int(b.Dist/tie)) })
	for i, foot := range s.feet {
		if face := m.FaceOf(foot.Edge); s.Add(face) {
			dst = append(dst, m.Settle(foot))
			// A point that mere rounding put in the skin has not left its side: it and
			// the wall are each rounded by √2/2 at most.
			if i == 0 && foot.Dist <= 1.5 {
				break
			}
			m.spread(&s.flood, geom.Segment{A: p, B: p}, corridor)
		}
	}
	return dst
}

// Nearest appends the spots that are nearest to a blocked or cut-off point, ties
// included. If some spots are given, only their islands count.
func (m *Mesh) Nearest(dst []Spot, p geom.Vec, among []Spot) []Spot {
	s := getScratch()
	defer scratches.Put(s)
	s.feet, s.islands = s.feet[:0], s.islands[:0]
	for _, spot := range among {
		s.Add(spot.Face)
		s.islands = append(s.islands, m.Island(spot.Face))
	}
	slices.Sort(s.islands)
	s.islands = slices.Compact(s.islands)
	m.scanOutward(s, p)
	SortTies(s.feet)
	for _, foot := range s.feet {
		if spot := m.Settle(foot); len(dst) == 0 || dst[len(dst)-1].At != spot.At {
			dst = append(dst, spot)
		}
	}
	return dst
}

// NearestWall returns the point of a wall that is nearest to p. There must be a face.
func (m *Mesh) NearestWall(p geom.Vec) Foot {
	s := getScratch()
	defer scratches.Put(s)
	s.feet, s.islands = s.feet[:0], s.islands[:0]
	m.scanOutward(s, p)
	SortTies(s.feet)
	return s.feet[0]
}

// scanOutward widens a block of cells on its nearest side until no wall beyond
// it can be nearer. A flood over the wanted islands keeps pace and may finish
// first, so that a small island far away is found without scanning the world.
func (m *Mesh) scanOutward(s *scratch, p geom.Vec) {
	ix, at := &m.index, lattice.Round(p)
	low := [2]int{ix.x.strip(at.X), ix.y.strip(at.Y)}
	high := low
	for from, to := low, high; ; {
		for row := from[1]; row <= to[1]; row++ {
			for column := from[0]; column <= to[0]; column++ {
				for _, face := range ix.at(column, row) {
					if len(s.islands) == 0 {
						m.tryWalls(s, face, p)
					} else if _, wanted := slices.BinarySearch(s.islands, m.Island(face)); wanted {
						m.tryWalls(s, face, p)
					}
				}
				if len(s.islands) > 0 {
					if m.tryWalls(s, s.step(m), p); s.dry() {
						return
					}
				}
			}
		}
		side, gap := ix.nearestBeyond(low, high, p)
		if side < 0 || len(s.feet) > 0 && gap > s.feet[0].Dist+tie {
			return
		}
		axis := side / 2
		if from, to = low, high; side%2 == 0 {
			low[axis]--
			from[axis], to[axis] = low[axis], low[axis]
		} else {
			high[axis]++
			from[axis], to[axis] = high[axis], high[axis]
		}
	}
}

// nearestBeyond returns the side of a block of cells (left, right, top, bottom)
// beyond which the grid comes nearest to p, and how near; −1 if it fills the grid.
func (ix *index) nearestBeyond(low, high [2]int, p geom.Vec) (side int, gap float64) {
	side, gap = -1, math.Inf(1)
	for i, open := range [4]bool{low[0] > 0, high[0]+1 < ix.x.strips(), low[1] > 0, high[1]+1 < ix.y.strips()} {
		beyond := geom.R(-lattice.Limit, -lattice.Limit, lattice.Limit, lattice.Limit)
		switch i {
		case 0:
			beyond.Max.X = float64(ix.x.cuts[low[0]])
		case 1:
			beyond.Min.X = float64(ix.x.cuts[high[0]+1])
		case 2:
			beyond.Max.Y = float64(ix.y.cuts[low[1]])
		case 3:
			beyond.Min.Y = float64(ix.y.cuts[high[1]+1])
		}
		if dist := beyond.Nearest(p).Dist(p); open && dist < gap {
			side, gap = i, dist
		}
	}
	return side, gap
}

func (m *Mesh) tryWalls(s *scratch, face int32, p geom.Vec) {
	sides := m.Sides(face)
	to := sides[0].From.Vec()
	for i := len(sides) - 1; i >= 0; i-- {
		from := sides[i].From.Vec()
		if sides[i].Twin == None {
			at := geom.Segment{A: from, B: to}.Nearest(p)
			s.feet = KeepNearest(s.feet, Foot{face + int32(i), at, at.Dist(p)})
		}
		to = from
	}
}
