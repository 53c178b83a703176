package queue

import "math"

const (
	// LaneCount is the number of lanes.
	LaneCount = 5
	// KeyLimit bounds the keys in [Lanes].
	KeyLimit = 1 << (63 - laneBits)

	laneBits = 3
	empty    = math.MaxUint64
)

// Lanes is a priority queue for a search whose keys never fall, and mostly rise
// by one of a few amounts. Entries pushed with the same rise are in order
// already, so a first-in-first-out lane for each rise does the work of a heap.
// Call Clear before the first use.
type Lanes struct {
	// fronts has the least key of each lane and then of the heap, with that index
	// in its low bits.
	fronts [1 << laneBits]uint64
	rings  [LaneCount]ring
	others Heap
}

type ring struct {
	entries    []Entry // a power of two of them
	head, tail uint
}

// Clear empties the queue and keeps its memory.
func (l *Lanes) Clear() {
	for i := range l.fronts {
		l.fronts[i] = empty
	}
	for i := range l.rings {
		if r := &l.rings[i]; r.entries == nil {
			r.entries = make([]Entry, 512)
		}
		l.rings[i].head, l.rings[i].tail = 0, 0
	}
	l.others = l.others[:0]
}

// Append adds an entry to a lane that holds no greater key.
func (l *Lanes) Append(lane uint8, e Entry) {
	r := &l.rings[lane]
	if r.tail-r.head == uint(len(r.entries)) {
		// With the ring twice over, each entry is where its index now points.
		r.entries = append(r.entries, r.entries...)[:2*len(r.entries)]
	}
	r.entries[r.tail&uint(len(r.entries)-1)] = e
	r.tail++
	l.fronts[lane] = min(l.fronts[lane], e.Key<<laneBits|uint64(lane))
}

// Push adds an entry that fits no lane.
func (l *Lanes) Push(e Entry) {
	l.others.Push(e)
	l.fronts[LaneCount] = l.others[0].Key<<laneBits | LaneCount
}

// Pop removes an entry of the least key, or reports false if there is none.
func (l *Lanes) Pop() (Entry, bool) {
	f := &l.fronts
	lane := min(min(f[0], f[1]), min(f[2], f[3]), min(f[4], f[5])) % (1 << laneBits)
	if lane >= LaneCount {
		return l.popOther()
	}
	r := &l.rings[lane]
	mask := uint(len(r.entries) - 1)
	e := r.entries[r.head&mask]
	r.head++
	front := r.entries[r.head&mask].Key<<laneBits | lane
	if r.head == r.tail {
		front = empty
	}
	f[lane] = front
	return e, true
}

func (l *Lanes) popOther() (Entry, bool) {
	if len(l.others) == 0 {
		return Entry{}, false
	}
	e := l.others.Pop()
	if l.fronts[LaneCount] = empty; len(l.others) > 0 {
		l.fronts[LaneCount] = l.others[0].Key<<laneBits | LaneCount
	}
	return e, true
}

// Bytes returns the memory that the queue holds.
func (l *Lanes) Bytes() int {
	entries := cap(l.others)
	for i := range l.rings {
		entries += cap(l.rings[i].entries)
	}
	return 16 * entries
}
