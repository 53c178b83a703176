package mesh

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/paged"
)

// Validate returns the first invariant that the mesh breaks, of its faces, corners,
// dead ends, islands or index. It takes time by the size of the mesh.
func (m *Mesh) Validate() error {
	for _, check := range []func() error{m.validateFreeLists, m.validateFaces, m.validateDeadEnds, m.validateCorners, m.validateIslands, m.validateIndex} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (m *Mesh) validateFreeLists() error {
	taken := make([]bool, m.end)
	for sides, run := range m.free {
		for ; run != None; run = m.Edge(run).Twin {
			if run < 0 || run+int32(sides) > m.end || int(run%paged.PageSize)+sides > paged.PageSize {
				return fmt.Errorf("the free run %d does not fit its page", run)
			}
			for e := run; e < run+int32(sides); e++ {
				if taken[e] || m.Edge(e).Sides > 0 {
					return fmt.Errorf("the free run %d is in use", run)
				}
				taken[e] = true
			}
		}
	}
	return nil
}

// validateFaces wants each face strictly convex, and each twin the same edge backward.
func (m *Mesh) validateFaces() error {
	guard, count := boxOf(m.Frame.Guard), int32(0)
	for face := range m.stored {
		sides, lows := m.Sides(face), 0
		before, last := sides[len(sides)-2].From, &sides[len(sides)-1]
		for i := range sides {
			e, a, b := face+int32(last.Index), last.From, sides[i].From
			if int(sides[i].Index) != i || int(sides[i].Sides) != len(sides) || !guard.Contains(b) {
				return fmt.Errorf("half-edge %d is out of its face or of the world", face+int32(i))
			}
			if lattice.Orient(before, a, b) <= 0 {
				return fmt.Errorf("face %d is not strictly convex", face)
			}
			if a.Less(before) && a.Less(b) {
				lows++
			}
			if b.Less(sides[0].From) {
				return fmt.Errorf("face %d does not start at its least point", face)
			}
			if err := m.validateEdge(e, last, b); err != nil {
				return err
			}
			before, last = a, &sides[i]
		}
		if count++; lows != 1 {
			return fmt.Errorf("face %d winds %d times", face, lows)
		}
	}
	if count != m.faces {
		return fmt.Errorf("there are %d faces, and %d are counted", count, m.faces)
	}
	return nil
}

func (m *Mesh) validateEdge(e int32, edge *Edge, end lattice.Point) error {
	if edge.Twin == None {
		// A given point is a mitre away at most, which the tolerance covers.
		if edge.Flags&given != 0 && !(m.Frame.In(*m.given.At(e)).Dist(edge.From.Vec()) <= givenReach) || edge.Flags&(DeadEnd|WayOut|Seam) != 0 {
			return fmt.Errorf("wall %d has a far point or a portal's flags", e)
		}
		return nil
	}
	if edge.Twin < 0 || edge.Twin >= m.end {
		return fmt.Errorf("the twin of half-edge %d is not there", e)
	}
	// The twin's own turn checks the other end.
	twin := m.Edge(edge.Twin)
	if twin.Sides == 0 || twin.Twin != e || twin.From != end || (edge.Flags&WayOut != 0) != (twin.Flags&DeadEnd != 0) || edge.Flags&(given|thin) != 0 {
		return fmt.Errorf("half-edge %d does not match its twin", e)
	}
	if m.HasDecks() || edge.Flags&Seam != 0 {
		here, there := m.FaceOf(e), m.FaceOf(edge.Twin)
		if isSeam := m.Sheet(here) != m.Sheet(there); isSeam != (edge.Flags&Seam != 0) || isSeam && m.Region(here) == m.Region(there) {
			return fmt.Errorf("half-edge %d is wrong about being a seam", e)
		}
	}
	return nil
}

// givenReach is twice the thickest skin, that of a region 32 deep, with room for rounding.
const givenReach = 5 * lattice.Tolerance

// validateDeadEnds wants a tree of one region behind each DeadEnd.
func (m *Mesh) validateDeadEnds() error {
	var stack []int32
	unrooted := 0
	for face := range m.stored {
		ways, outs, known := 0, 0, len(stack)
		for _, edge := range m.Sides(face) {
			if edge.Flags&WayOut != 0 {
				outs++
			}
			if edge.Flags&DeadEnd != 0 {
				stack = append(stack, m.FaceOf(edge.Twin))
			} else if edge.Twin != None {
				ways++
			}
		}
		if outs == 0 {
			continue
		}
		way := m.Edge(m.WayOutOf(face))
		if stack, unrooted = stack[:known], unrooted+1; outs != 1 || ways != 1 || way.Flags&DeadEnd != 0 || m.Region(face) != m.Region(m.FaceOf(way.Twin)) {
			return fmt.Errorf("face %d is marked as a dead end, and is none", face)
		}
	}
	for ; len(stack) > 0; unrooted-- {
		face := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, edge := range m.Sides(face) {
			if edge.Flags&DeadEnd != 0 {
				stack = append(stack, m.FaceOf(edge.Twin))
			}
		}
	}
	if unrooted != 0 {
		return errors.New("dead ends lead round in a circle")
	}
	return nil
}

func (m *Mesh) validateCorners() error {
	for face := range m.stored {
		for i, edge := range m.Sides(face) {
			e := face + int32(i)
			wall := e
			for m.Edge(wall).Twin != None {
				if wall = m.Next(m.Edge(wall).Twin); wall == e {
					break
				}
			}
			reflex := false
			if at, after := m.Ends(wall); m.Edge(wall).Twin == None {
				reflex = lattice.Orient(m.Edge(m.WallBefore(wall)).From, at, after) < 0
			} else {
				wall = None
			}
			if m.Corner(e) != wall || reflex != (edge.Flags&Reflex != 0) || m.Region(face) != m.details.At(face+1).ofFace {
				return fmt.Errorf("half-edge %d has the wrong corner or flags", e)
			}
		}
	}
	return nil
}

// validateIslands floods the faces, and holds the districts and islands against that.
func (m *Mesh) validateIslands() error {
	var f flood
	named, sizes, borders := map[int32]bool{}, map[int32]int32{}, map[[2]int32]bool{}
	for first := range m.stored {
		if !f.Add(first) {
			continue
		}
		island := m.Island(first)
		if named[island] {
			return fmt.Errorf("two islands are named %d", island)
		}
		for named[island] = true; !f.dry(); {
			face := f.step(m)
			if m.Island(face) != island {
				return fmt.Errorf("faces %d and %d are joined, and on different islands", first, face)
			}
			own := m.districtOf(face)
			sizes[own]++
			if least := m.districts.At(own).least; m.districtOf(least) != own || m.Compare(face, least) < 0 {
				return fmt.Errorf("district %d takes face %d for its least", own, least)
			}
			for _, edge := range m.Sides(face) {
				if edge.Twin != None {
					borders[[2]int32{own, m.districtOf(m.FaceOf(edge.Twin))}] = true
				}
			}
		}
	}
	for number := int32(1); number <= m.lastDistrict; number++ {
		d := m.districts.At(number)
		delete(borders, [2]int32{number, number})
		for _, n := range d.neighbours {
			if !borders[[2]int32{number, n}] {
				return fmt.Errorf("district %d lists %d, which is no neighbour", number, n)
			}
			delete(borders, [2]int32{number, n})
		}
		if d.size != sizes[number] {
			return fmt.Errorf("district %d has %d faces, and counts %d", number, sizes[number], d.size)
		}
	}
	if len(borders) > 0 {
		return errors.New("a district does not list all its neighbours")
	}
	return nil
}

// validateIndex wants the index as if all faces were entered now.
func (m *Mesh) validateIndex() error {
	if fresh := m.newIndex(nil, slices.Collect(m.stored)); !fresh.equal(&m.index) {
		return errors.New("the index lists the wrong faces")
	}
	return nil
}

func (n *node) equal(other *node) bool {
	if n.lines != other.lines || n.faces != other.faces || (n.kids == nil) != (other.kids == nil) {
		return false
	}
	for i := 0; n.kids != nil && i < 4; i++ {
		if !n.kids[i].equal(&other.kids[i]) {
			return false
		}
	}
	return slices.Equal(n.entries, other.entries)
}
