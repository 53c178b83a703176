package mesh

import "slices"

// nameIslands gives each connected group of new faces an island of its own.
func (m *Mesh) nameIslands(faces []int32) {
	var stack []int32
	for _, first := range faces {
		if m.Island(first) != unknown {
			continue
		}
		m.islands++
		m.details.Edit(first).island = m.islands
		for stack = append(stack, first); len(stack) > 0; {
			face := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, edge := range m.Sides(face) {
				if edge.Twin == None {
					continue
				}
				if next := m.FaceOf(edge.Twin); m.Island(next) == unknown {
					m.details.Edit(next).island = m.islands
					stack = append(stack, next)
				}
			}
		}
	}
}

// mendIslands joins and splits islands after a patch, given the half-edges that
// lead into it. Floods take turns and only the first to run dry is renamed, so
// the work goes by the smaller side and never by the size of the world.
func (m *Mesh) mendIslands(portals []int32) {
	// Each connected piece of the patch has a new name of its own just now.
	var pieces []int32
	for _, e := range portals {
		face := m.FaceOf(m.Edge(e).Twin)
		if !slices.ContainsFunc(pieces, func(p int32) bool { return m.Island(p) == m.Island(face) }) {
			pieces = append(pieces, face)
		}
	}
	var floods [2]flood
	for joined := true; joined; {
		joined = false
		for _, e := range portals {
			faces := [2]int32{m.FaceOf(m.Edge(e).Twin), m.FaceOf(e)}
			if m.Island(faces[0]) != m.Island(faces[1]) {
				dry, _ := m.race(&floods, faces)
				m.rename(floods[dry].List, m.Island(faces[1-dry]))
				joined = true
			}
		}
	}
	for i, piece := range pieces {
		for _, earlier := range pieces[:i] {
			if m.Island(piece) != m.Island(earlier) {
				continue
			}
			if dry, met := m.race(&floods, [2]int32{piece, earlier}); !met {
				m.islands++
				m.rename(floods[dry].List, m.islands)
			} else {
				break
			}
		}
	}
}

func (m *Mesh) rename(faces []int32, island int32) {
	for _, face := range faces {
		m.details.Edit(face).island = island
	}
}

// A flood spreads, a face at a time, over faces that bear one island's name.
type flood struct {
	Set
	done int
}

func (f *flood) reset() {
	f.Clear()
	f.done = 0
}

func (f *flood) dry() bool { return f.done == len(f.List) }

// step spreads from the next face, and returns it.
func (f *flood) step(m *Mesh) int32 {
	face := f.List[f.done]
	f.done++
	for _, edge := range m.Sides(face) {
		if edge.Twin == None {
			continue
		}
		if next := m.FaceOf(edge.Twin); m.Island(next) == m.Island(face) {
			f.Add(next)
		}
	}
	return face
}

// race floods from two faces until the floods meet or one runs dry.
func (m *Mesh) race(floods *[2]flood, from [2]int32) (dry int, met bool) {
	for i := range floods {
		floods[i].reset()
		floods[i].Add(from[i])
	}
	for turn := 0; ; turn = 1 - turn {
		if floods[turn].dry() {
			return turn, false
		}
		if floods[1-turn].Has(floods[turn].step(m)) {
			return turn, true
		}
	}
}
