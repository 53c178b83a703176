package search

// Marks holds a number for some of a dense range of keys, and is wiped in constant time.
type Marks struct {
	marks []mark
	stamp uint32
}

type mark struct {
	stamp uint32
	value int32
}

// Clear wipes the marks, and makes room for keys under size.
func (m *Marks) Clear(size int) {
	if len(m.marks) < size {
		// With room to grow, so that not every edit makes a query allocate.
		m.marks = make([]mark, size+size/8)
	}
	if m.stamp++; m.stamp == 0 {
		clear(m.marks)
		m.stamp = 1
	}
}

// Get returns the number of a key, or None.
func (m *Marks) Get(key int32) int32 {
	if mark := m.marks[key]; mark.stamp == m.stamp {
		return mark.value
	}
	return None
}

// Set gives a key a number.
func (m *Marks) Set(key, value int32) { m.marks[key] = mark{m.stamp, value} }

// Numbers is like [Marks] for a few keys of a vast range. The zero Numbers is empty.
type Numbers struct {
	slots []slot
	count int
	// stamp is one less than that of the slots in use, so that zeroed ones are free.
	stamp uint32
}

type slot struct {
	mark
	key int32
}

// Clear wipes the numbers.
func (n *Numbers) Clear() {
	if n.count, n.stamp = 0, n.stamp+1; n.stamp+1 == 0 {
		clear(n.slots)
		n.stamp = 0
	}
}

func (n *Numbers) slotOf(key int32) *slot {
	mask := uint32(len(n.slots) - 1)
	// Fibonacci hashing, with the good high bits folded down.
	i := uint32(key) * 0x9e3779b1
	for i ^= i >> 15; n.slots[i&mask].stamp == n.stamp+1 && n.slots[i&mask].key != key; {
		i++
	}
	return &n.slots[i&mask]
}

// Get returns the number of a key, or None.
func (n *Numbers) Get(key int32) int32 {
	if n.count > 0 {
		if s := n.slotOf(key); s.stamp == n.stamp+1 {
			return s.value
		}
	}
	return None
}

// Add gives a key a number unless it has one, and returns the one that it then has.
func (n *Numbers) Add(key, value int32) (number int32, known bool) {
	if 2*n.count >= len(n.slots) {
		old := n.slots
		n.slots = make([]slot, max(64, 4*len(old)))
		for _, s := range old {
			if s.stamp == n.stamp+1 {
				*n.slotOf(s.key) = s
			}
		}
	}
	s := n.slotOf(key)
	if known = s.stamp == n.stamp+1; !known {
		*s, n.count = slot{mark{n.stamp + 1, value}, key}, n.count+1
	}
	return s.value, known
}
