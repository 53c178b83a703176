// Package queue is a priority queue of small numbers, built for searches.
package queue

import "math"

// Values must be less than Limit.
const Limit = 1 << valueBits

const valueBits = 26

// Rounding is the most, as a share of itself, by which a key is rounded down: a
// value takes the place of its last bits, of 52.
const Rounding = 1.0 / (1 << (52 - valueBits))

// A Queue packs each key and its value in one word, so the order is total and
// one comparison decides it. Keys are only ever rounded down, so a lower
// bound stays one. The zero Queue is empty.
type Queue struct{ heap []uint64 }

// Len returns the number of entries.
func (q *Queue) Len() int { return len(q.heap) }

// Clear empties the queue and keeps its memory.
func (q *Queue) Clear() { q.heap = q.heap[:0] }

// Push adds a value under a key, which must not be negative.
func (q *Queue) Push(key float64, value int32) {
	entry := math.Float64bits(key)&^(Limit-1) | uint64(value)
	q.heap = append(q.heap, entry)
	rise(q.heap, len(q.heap)-1, entry)
}

func rise(heap []uint64, i int, entry uint64) {
	for i > 0 {
		parent := (i - 1) >> 1
		above := heap[parent]
		if above <= entry {
			break
		}
		heap[i], i = above, parent
	}
	heap[i] = entry
}

// Pop removes the entry with the least key.
func (q *Queue) Pop() (key float64, value int32) {
	heap := q.heap
	top, size := heap[0], len(heap)-1
	q.heap = heap[:size]
	// The hole sinks all the way with no branch to mispredict, and the last entry rises from there.
	i, child := 0, 1
	for ; child+1 < size; child = 2*i + 1 {
		left, right := heap[child], heap[child+1]
		heap[i], i = min(left, right), child+int((right-left)>>63)
	}
	if child < size {
		heap[i], i = heap[child], child
	}
	rise(heap, i, heap[size])
	return math.Float64frombits(top &^ (Limit - 1)), int32(top & (Limit - 1))
}
