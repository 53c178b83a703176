// Package formation is the geometry of a march. A formation's centre moves along a line, its
// spine, and each slot lies so far along that and so far to the side. It knows its members only by number.
package formation

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/crowd/internal/codec"
	"github.com/gridless/gridless/geom"
)

// A Phase is how far a march has got.
type Phase uint8

// The phases.
const (
	None      Phase = iota // the group is no formation
	Mustering              // it waits for its leader's route
	Marching
	Formed // the members have their last places
)

// A Plan is what the game asked for.
type Plan struct {
	// Files is how many stand abreast: with 0, as many as there are ranks.
	Files    int32
	Spacing  float64
	Facing   geom.Vec
	OwnSlots bool
}

// The distances between slots, in radii of the largest member: the usual, and the least.
const (
	UsualSpacing = 3
	tightSpacing = 2.1
)

// A March is one formation.
type March struct {
	Phase Phase
	Plan
	// Members and Offsets run in step. An offset's X is ahead, and its Y to the right.
	Members []int32
	Offsets []geom.Vec
	Size    geom.Vec // half the depth, and half the breadth
	Radius  float64  // the largest
	squeeze float64  // the share of its breadth that it can close up to

	// Guide is the member along whose route the spine lies.
	Guide int32
	// Rerouted is set when a member's route has changed, and Thinned when the members have.
	Rerouted, Thinned bool
	Speed             float64
	Front             geom.Vec // the unit vector that it faces once it is formed
	spine
}

// Emptied returns no march, with this one's memory.
func (m *March) Emptied() March {
	return March{Members: m.Members[:0], Offsets: m.Offsets[:0], spine: spine{line: m.line[:0], sections: m.sections[:0]}}
}

// Clone returns a march that shares no memory with this one.
func (m *March) Clone() March {
	twin := *m
	twin.Members, twin.Offsets = slices.Clone(m.Members), slices.Clone(m.Offsets)
	twin.line, twin.sections = slices.Clone(m.line), slices.Clone(m.sections)
	return twin
}

// IsUnderWay reports whether it is mustering or marching.
func (m *March) IsUnderWay() bool { return m.Phase == Mustering || m.Phase == Marching }

// Muster has a formation set off anew.
func (m *March) Muster() {
	if m.Phase != None {
		m.Phase, m.bend = Mustering, 0
	}
}

// Reform has one that stands at its goal do so.
func (m *March) Reform() {
	if m.Phase == Formed {
		m.Phase = Mustering
	}
}

// Dismiss takes a member out.
func (m *March) Dismiss(member int32) {
	i := slices.Index(m.Members, member)
	if i < 0 {
		return
	}
	m.Members, m.Thinned = slices.Delete(m.Members, i, i+1), true
	if i < len(m.Offsets) {
		m.Offsets = slices.Delete(m.Offsets, i, i+1)
	}
	if m.Guide == member && len(m.Members) > 0 {
		m.Guide = m.Members[0]
	}
}

// Extent returns how far its slots lie from its centre at most.
func (m *March) Extent() float64 { return m.Size.Len() }

// LayOut works out the offsets, rank by rank from the front, for members of up to a radius in a world of some size.
func (m *March) LayOut(radius, world float64) {
	m.Radius, m.squeeze = radius, 1
	if count := len(m.Members); !m.OwnSlots {
		files, spacing := m.fileCount(), max(cmp.Or(m.Spacing, UsualSpacing*radius), tightSpacing*radius)
		m.Offsets, m.squeeze = slices.Grow(m.Offsets[:0], count), tightSpacing*radius/spacing
		for i := range count {
			rank := i / files
			abreast := min(files, count-rank*files)
			m.Offsets = append(m.Offsets, geom.V(float64((count-1)/files-2*rank), float64(2*(i%files)+1-abreast)).Scale(spacing/2))
		}
	}
	m.Size = geom.Vec{}
	for _, offset := range m.Offsets {
		m.Size = geom.V(min(max(m.Size.X, math.Abs(offset.X)), world), min(max(m.Size.Y, math.Abs(offset.Y)), world))
	}
}

func (m *March) fileCount() int {
	if m.Files > 0 {
		return min(int(m.Files), len(m.Members))
	}
	return int(math.Ceil(math.Sqrt(float64(len(m.Members)))))
}

// A Sorter hands out slots. It keeps only scratch memory.
type Sorter struct{ members []ranked }

type ranked struct {
	member int32
	at     geom.Vec
}

// Assign hands the front rank to those who are farthest ahead, and so on, and each rank from
// left to right, so that no ways cross. where gives a member's place as ahead and right.
func (s *Sorter) Assign(m *March, where func(member int32) geom.Vec) {
	if m.OwnSlots {
		return
	}
	s.members = s.members[:0]
	for _, member := range m.Members {
		s.members = append(s.members, ranked{member, where(member)})
	}
	slices.SortFunc(s.members, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.at.X, a.at.X), int(a.member-b.member)) })
	for rank := range slices.Chunk(s.members, m.fileCount()) {
		slices.SortFunc(rank, func(a, b ranked) int { return cmp.Or(cmp.Compare(a.at.Y, b.at.Y), int(a.member-b.member)) })
	}
	for i, r := range s.members {
		m.Members[i] = r.member
	}
}

// Code saves or restores a march.
func (m *March) Code(s codec.Codec) {
	if codec.Enum(s, &m.Phase, Formed); m.Phase == None {
		return
	}
	s.Int32s(&m.Files, &m.Guide, &m.first)
	s.Sizes(&m.Spacing, &m.Size.X, &m.Size.Y, &m.Radius, &m.squeeze, &m.Speed, &m.LaidAt, &m.progress, &m.bend, &m.pitch)
	s.Vecs(&m.Facing, &m.Goal)
	s.Directions(&m.Front)
	s.Bools(&m.OwnSlots, &m.Rerouted, &m.Thinned, &m.Final, &m.CutOff)
	codec.List(s, &m.Members, func(member *int32) { s.Int32s(member) })
	codec.List(s, &m.Offsets, func(v *geom.Vec) { s.Vecs(v) })
	codec.List(s, &m.line, func(v *vertex) {
		s.Points(&v.at)
		s.Sizes(&v.arc)
		s.Int32s(&v.sheet)
	})
	codec.List(s, &m.sections, func(c *section) {
		s.Vecs(&c.at)
		s.Directions(&c.way)
		s.Int32s(&c.sheet)
		s.Floats(&c.walls.low, &c.walls.high, &c.road.low, &c.road.high)
	})
	s.Require(len(m.Offsets) == len(m.Members) || !m.OwnSlots && m.Phase == Mustering, "a formation has %d slots for %d agents", len(m.Offsets), len(m.Members))
	s.Require(m.Phase != Marching && !m.IsWheeling() || len(m.line) > 0 && m.pitch > 0 && m.pitch >= (m.Size.X+m.Size.Y)/mostSections && slices.Contains(m.Members, m.Guide),
		"a formation marches along no line")
}
