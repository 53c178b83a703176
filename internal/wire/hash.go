package wire

import (
	"math"
	"math/bits"

	"github.com/gridless/gridless/geom"
)

// A Hash digests values, alike on every platform. It tells of accidents, and
// stands no attack. Saves and handles hold such digests, so it must never change.
type Hash uint64

// Word returns the hash with one more value in it. For any one hash, different
// values give different results: each step is a bijection.
func (h Hash) Word(n uint64) Hash {
	// The multipliers are those of SplitMix64's finalizer; the sum keeps zeros from vanishing.
	x := (bits.RotateLeft64(uint64(h), 23) ^ n + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>29) * 0x94d049bb133111eb
	return Hash(x ^ x>>32)
}

// Float adds a float. The two zeros count as one.
func (h Hash) Float(x float64) Hash {
	if x == 0 {
		return h.Word(0)
	}
	return h.Word(math.Float64bits(x))
}

// Vec adds x and y.
func (h Hash) Vec(v geom.Vec) Hash { return h.Float(v.X).Float(v.Y) }

// Text adds a string and its length.
func (h Hash) Text(s string) Hash {
	for i := range len(s) {
		h = h.Word(uint64(s[i]))
	}
	return h.Word(uint64(len(s)))
}
