// Package queue holds the priority queues of the searches on a grid.
package queue

import "math/bits"

// An Entry is ordered by Key and then by Rest. No two that differ tie, so the
// order in which they come out is the same everywhere.
type Entry struct{ Key, Rest uint64 }

// before is 1 if e comes first, else 0. It takes no branch to find out.
func (e Entry) before(other Entry) uint64 {
	_, borrow := bits.Sub64(e.Rest, other.Rest, 0)
	_, borrow = bits.Sub64(e.Key, other.Key, borrow)
	return borrow
}

// A Heap gives out its least entry first, which is at index 0.
type Heap []Entry

// Push adds an entry.
func (h *Heap) Push(e Entry) {
	*h = append(*h, e)
	h.rise(len(*h)-1, e)
}

// Pop removes the least entry. There must be one.
func (h *Heap) Pop() Entry {
	entries := *h
	least, last, hole := entries[0], len(entries)-1, 0
	// The last entry belongs near the bottom, so sink the hole all the way first.
	for child := 1; child < last; child = 2*hole + 1 {
		child += int(entries[child+1].before(entries[child]))
		entries[hole], hole = entries[child], child
	}
	entries.rise(hole, entries[last])
	*h = entries[:last]
	return least
}

func (h Heap) rise(hole int, e Entry) {
	for hole > 0 {
		parent := (hole - 1) >> 1
		if e.before(h[parent]) == 0 {
			break
		}
		h[hole], hole = h[parent], parent
	}
	h[hole] = e
}
