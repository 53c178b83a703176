package flowfield

import (
	"math"
	"math/bits"

	"github.com/gridless/gridless/virtualgrid/internal/grid"
	"github.com/gridless/gridless/virtualgrid/internal/queue"
)

const ringSize = 64

// buckets hold the front of a wave, by time. A bucket is so narrow that its
// nodes can't affect each other, and need no order.
type buckets struct {
	perTime float64
	current uint64
	ring    [ringSize][]grid.Node // the current bucket and those just after it
	filled  uint64                // a bit for each of the ring's that has nodes
	later   queue.Heap
}

func (b *buckets) reset(width float64) {
	b.perTime, b.current, b.filled, b.later = 1/width, 0, 0, b.later[:0]
	for i := range b.ring {
		b.ring[i] = b.ring[i][:0]
	}
}

// of returns the bucket of a time.
func (b *buckets) of(time float64) uint64 {
	if index := time * b.perTime; index < 1<<62 {
		return uint64(int64(index))
	}
	return 1 << 62
}

func (b *buckets) push(n grid.Node, bucket uint64) {
	if bucket-b.current >= ringSize {
		b.later.Push(queue.Entry{Key: bucket, Rest: uint64(n)})
		return
	}
	b.filled |= 1 << (bucket % ringSize)
	nodes := &b.ring[bucket%ringSize]
	*nodes = append(*nodes, n)
}

// advance makes the first bucket with nodes the current one, and returns it; or
// nil if there is none. The caller empties it.
func (b *buckets) advance() *[]grid.Node {
	next := uint64(math.MaxUint64)
	if b.filled != 0 {
		next = b.current + uint64(bits.TrailingZeros64(bits.RotateLeft64(b.filled, -int(b.current%ringSize))))
	} else if len(b.later) == 0 {
		return nil
	}
	if len(b.later) > 0 {
		next = min(next, b.later[0].Key)
	}
	for b.current = next; len(b.later) > 0 && b.later[0].Key == next; {
		b.push(grid.Node(b.later.Pop().Rest), next)
	}
	b.filled &^= 1 << (next % ringSize)
	return &b.ring[next%ringSize]
}

func (b *buckets) bytes() int {
	total := 16 * cap(b.later)
	for _, nodes := range b.ring {
		total += 4 * cap(nodes)
	}
	return total
}
