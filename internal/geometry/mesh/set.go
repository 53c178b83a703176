package mesh

// A Set of faces or half-edges costs time and memory by its own size, not the
// mesh's. The zero Set is empty.
type Set struct {
	// List holds the members in the order added, so it can serve as a queue.
	List []int32
	// slots is an open hash table of members plus one.
	slots []int32
}

// slotOf returns where a member is, or would go.
func (s *Set) slotOf(member int32) *int32 {
	mask := uint32(len(s.slots) - 1)
	i := uint32(member) * 0x9e3779b1
	for i ^= i >> 15; s.slots[i&mask] != 0 && s.slots[i&mask] != member+1; {
		i++
	}
	return &s.slots[i&mask]
}

// Has reports whether a number is in the set.
func (s *Set) Has(member int32) bool { return len(s.slots) > 0 && *s.slotOf(member) != 0 }

// Add reports whether the number is new.
func (s *Set) Add(member int32) bool {
	if 2*len(s.List) >= len(s.slots) {
		s.slots = make([]int32, max(256, 4*len(s.slots)))
		for _, old := range s.List {
			*s.slotOf(old) = old + 1
		}
	}
	slot := s.slotOf(member)
	if *slot != 0 {
		return false
	}
	*slot, s.List = member+1, append(s.List, member)
	return true
}

// Clear empties the set and keeps its memory.
func (s *Set) Clear() {
	// Latest first, so that each probe finds the table as its Add did.
	for i := len(s.List) - 1; i >= 0; i-- {
		*s.slotOf(s.List[i]) = 0
	}
	s.List = s.List[:0]
}

// A flood is a set that is gone through in order while it grows.
type flood struct {
	Set
	done int
}

func (f *flood) reset() {
	f.Clear()
	f.done = 0
}

func (f *flood) dry() bool { return f.done == len(f.List) }

// step spreads from the next face to its neighbours, and returns it.
func (f *flood) step(m *Mesh) int32 {
	face := f.List[f.done]
	f.done++
	for _, edge := range m.Sides(face) {
		if edge.Twin != None {
			f.Add(m.FaceOf(edge.Twin))
		}
	}
	return face
}
