package proximity

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// A Disc is the room that a body takes.
type Disc struct {
	At     geom.Vec
	Radius float64
}

func (d Disc) Overlaps(e Disc) bool { return d.At.Dist(e.At) < d.Radius+e.Radius }

// A DiscSet tells whether a disc overlaps any of many. It keeps its memory when it is reset.
type DiscSet struct {
	side float64
	// Each cell names its last disc, and each disc the one before it, counting from 1.
	cells map[cell]int32
	discs []Disc
	next  []int32
	large []Disc // those that would cover too many cells
}

type cell struct{ x, y int32 }

func (s *DiscSet) Reset(typicalRadius float64) {
	if s.cells == nil {
		s.cells = map[cell]int32{}
	}
	clear(s.cells)
	s.side, s.discs, s.next, s.large = 6*typicalRadius, s.discs[:0], s.next[:0], s.large[:0]
}

// cell wraps round far from the origin, which only makes cells share their discs.
func (s *DiscSet) cell(p geom.Vec) cell {
	wrap := func(x float64) int32 { return int32(int64(max(-1<<62, min(math.Floor(x/s.side), 1<<62)))) }
	return cell{wrap(p.X), wrap(p.Y)}
}

func (s *DiscSet) Add(d Disc) {
	if d.Radius > s.side/3 {
		s.large = append(s.large, d)
		return
	}
	key := s.cell(d.At)
	s.discs, s.next = append(s.discs, d), append(s.next, s.cells[key])
	s.cells[key] = int32(len(s.discs))
}

func (s *DiscSet) Overlaps(d Disc) bool {
	if slices.ContainsFunc(s.large, d.Overlaps) {
		return true
	}
	if d.Radius > 2*s.side {
		return slices.ContainsFunc(s.discs, d.Overlaps)
	}
	corner := geom.V(d.Radius+s.side/3, d.Radius+s.side/3)
	from, to := s.cell(d.At.Sub(corner)), s.cell(d.At.Add(corner))
	for y := range to.y - from.y + 1 {
		for x := range to.x - from.x + 1 {
			for i := s.cells[cell{from.x + x, from.y + y}]; i > 0; i = s.next[i-1] {
				if d.Overlaps(s.discs[i-1]) {
					return true
				}
			}
		}
	}
	return false
}

// Len returns the number of discs.
func (s *DiscSet) Len() int { return len(s.discs) + len(s.large) }
