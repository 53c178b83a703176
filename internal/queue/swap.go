package queue

import "math"

// Swap is Push and then Pop, at half the cost; and at none if the new entry is the least.
func (q *Queue) Swap(key float64, value int32) (float64, int32) {
	entry, heap := math.Float64bits(key)&^(Limit-1)|uint64(value), q.heap
	if len(heap) > 0 && heap[0] < entry {
		top, i := heap[0], 0
		for child := 1; child < len(heap); child = 2*i + 1 {
			least := heap[child]
			if child+1 < len(heap) {
				right := heap[child+1]
				least, child = min(least, right), child+int((right-least)>>63)
			}
			if least >= entry {
				break
			}
			heap[i], i = least, child
		}
		heap[i], entry = entry, top
	}
	return math.Float64frombits(entry &^ (Limit - 1)), int32(entry & (Limit - 1))
}
