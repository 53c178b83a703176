package overlay

import "slices"

// Loops chains the borders of a map with two labels into rings of vertices,
// which have the greater label to their left. Areas that touch at a point
// get a ring each.
func (m *Map) Loops() [][]int32 {
	leaving := slices.Repeat([]int32{-1}, len(m.Vertices))
	sibling := make([]int32, len(m.Borders))
	for i, border := range m.Borders {
		sibling[i], leaving[border.A] = leaving[border.A], int32(i)
	}
	var loops [][]int32
	used := make([]bool, len(m.Borders))
	vertices := make([]int32, 0, len(m.Borders))
	for first := range m.Borders {
		start := len(vertices)
		for i := int32(first); !used[i]; {
			border := m.Borders[i]
			used[i], vertices = true, append(vertices, border.A)
			i = leaving[border.B]
			for other := sibling[i]; other >= 0; other = sibling[other] {
				if m.turnsFurtherLeft(border, m.Borders[other].B, m.Borders[i].B) {
					i = other
				}
			}
		}
		if len(vertices) > start {
			loops = append(loops, vertices[start:])
		}
	}
	return loops
}

// turnsFurtherLeft reports whether, at the end of a border, going on to p is
// more of a left turn than going on to q.
func (m *Map) turnsFurtherLeft(border Border, p, q int32) bool {
	at := m.Vertices[border.B]
	ahead, toP, toQ := at.Sub(m.Vertices[border.A]), m.Vertices[p].Sub(at), m.Vertices[q].Sub(at)
	if pLeft, qLeft := ahead.Cross(toP) >= 0, ahead.Cross(toQ) >= 0; pLeft != qLeft {
		return pLeft
	}
	return toQ.Cross(toP) > 0
}
