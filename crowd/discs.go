package crowd

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

type disc struct {
	at     geom.Vec
	radius float64
}

func (d disc) overlaps(e disc) bool { return d.at.Dist(e.at) < d.radius+e.radius }

// A discSet tells whether a disc overlaps any of many. It keeps its memory when it is reset.
type discSet struct {
	side float64
	// Each cell names its last disc, and each disc the one before it, counting from 1.
	cells map[cell]int32
	discs []disc
	next  []int32
	large []disc // those that would cover too many cells
}

type cell struct{ x, y int32 }

func (s *discSet) reset(typicalRadius float64) {
	if s.cells == nil {
		s.cells = map[cell]int32{}
	}
	clear(s.cells)
	s.side, s.discs, s.next, s.large = 6*typicalRadius, s.discs[:0], s.next[:0], s.large[:0]
}

// cell wraps round far from the origin, which only makes cells share their discs.
func (s *discSet) cell(p geom.Vec) cell {
	wrap := func(x float64) int32 { return int32(int64(max(-1<<62, min(math.Floor(x/s.side), 1<<62)))) }
	return cell{wrap(p.X), wrap(p.Y)}
}

func (s *discSet) add(d disc) {
	if d.radius > s.side/3 {
		s.large = append(s.large, d)
		return
	}
	key := s.cell(d.at)
	s.discs, s.next = append(s.discs, d), append(s.next, s.cells[key])
	s.cells[key] = int32(len(s.discs))
}

func (s *discSet) overlaps(d disc) bool {
	if slices.ContainsFunc(s.large, d.overlaps) {
		return true
	}
	if d.radius > 2*s.side {
		return slices.ContainsFunc(s.discs, d.overlaps)
	}
	corner := geom.V(d.radius+s.side/3, d.radius+s.side/3)
	from, to := s.cell(d.at.Sub(corner)), s.cell(d.at.Add(corner))
	for y := range to.y - from.y + 1 {
		for x := range to.x - from.x + 1 {
			for i := s.cells[cell{from.x + x, from.y + y}]; i > 0; i = s.next[i-1] {
				if d.overlaps(s.discs[i-1]) {
					return true
				}
			}
		}
	}
	return false
}
