package mesh

import "github.com/gridless/gridless/internal/work"

// WayOutOf returns the half-edge that leads out of a face in a dead end, or None.
func (m *Mesh) WayOutOf(face int32) int32 {
	for i, edge := range m.Sides(face) {
		if edge.Flags&WayOut != 0 {
			return face + int32(i)
		}
	}
	return None
}

// markDeadEnds peels off those of the faces that have one way out, then any
// that this leaves with one.
func (m *Mesh) markDeadEnds(meter *work.Meter, faces []int32) {
	var roots Set
	for i, face := range faces {
		meter.Tick(8*i + 7)
		for {
			ways, way := 0, int32(None)
			for i, edge := range m.Sides(face) {
				if edge.Twin != None && edge.Flags&DeadEnd == 0 {
					ways, way = ways+1, face+int32(i)
				}
			}
			if ways == 0 {
				roots.Add(face)
			}
			if ways != 1 || m.Edge(way).Flags&WayOut != 0 {
				break
			}
			// A detour into a pocket of other terrain may pay.
			twin := m.Edge(way).Twin
			if m.Region(face) != m.Region(m.FaceOf(twin)) {
				break
			}
			m.edges.Edit(way).Flags |= WayOut
			m.edges.Edit(twin).Flags |= DeadEnd
			face = m.FaceOf(twin)
		}
	}
	for _, root := range roots.List {
		m.reroot(root)
	}
}

// reroot takes an island that is one tree, and turns its ways out toward its least face,
// so that they don't depend on the order of the peeling.
func (m *Mesh) reroot(root int32) {
	for way := m.WayOutOf(m.leastOfIsland(root)); way != None; {
		twin := m.Edge(way).Twin
		next := m.WayOutOf(m.FaceOf(twin))
		m.edges.Edit(way).Flags ^= WayOut | DeadEnd
		m.edges.Edit(twin).Flags ^= WayOut | DeadEnd
		way = next
	}
}

// reopenDeadEnds takes back the marks that a patch behind the portals may have
// made false, and returns the faces that must be looked at again.
func (m *Mesh) reopenDeadEnds(portals []int32) (faces []int32) {
	for _, e := range portals {
		m.edges.Edit(e).Flags &^= DeadEnd | WayOut
	}
	for _, e := range portals {
		for face := m.FaceOf(e); ; {
			faces = append(faces, face)
			way := m.WayOutOf(face)
			if way == None {
				break
			}
			twin := m.Edge(way).Twin
			m.edges.Edit(way).Flags &^= WayOut
			m.edges.Edit(twin).Flags &^= DeadEnd
			face = m.FaceOf(twin)
		}
	}
	return faces
}
