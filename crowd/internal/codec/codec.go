// Package codec saves and restores a crowd's state, of which each part walks its own.
package codec

import (
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/wire"
)

// A Codec writes values or, if it has a reader, reads them. So one walk over the
// state serves both ways, and the two can't drift apart.
type Codec struct {
	w      *wire.Writer
	r      *wire.Reader
	err    *error // of writing
	bounds geom.Rect
}

// Writing returns a codec that writes, and leaves its first error in err.
func Writing(w *wire.Writer, err *error) Codec { return Codec{w: w, err: err} }

// Reading returns a codec that reads what lies in a world with some bounds.
func Reading(r *wire.Reader, bounds geom.Rect) Codec {
	return Codec{r: r, bounds: bounds.Grow(bounds.Diagonal())}
}

// Reads reports whether the codec reads.
func (c Codec) Reads() bool { return c.r != nil }

// Check fails the save or the restore, if there is an error.
func (c Codec) Check(err error) {
	switch {
	case err == nil:
	case c.r != nil:
		c.r.Fail(err)
	case *c.err == nil:
		*c.err = err
	}
}

// Require refuses a save that is being read, unless something holds.
func (c Codec) Require(holds bool, format string, where ...int) {
	if !holds && c.r != nil {
		args := make([]any, len(where))
		for i, n := range where {
			args[i] = n
		}
		c.r.Fail(fmt.Errorf(format, args...))
	}
}

func (c Codec) Failed() bool { return c.r != nil && c.r.Err() != nil }

func (c Codec) Bools(values ...*bool) {
	for _, v := range values {
		if c.r != nil {
			*v = c.r.Bool()
		} else {
			c.w.Bool(*v)
		}
	}
}

// integer codes a number as encoding/binary's varint.
func (c Codec) integer(n int64) int64 {
	if c.r == nil {
		var room [binary.MaxVarintLen64]byte
		size := binary.PutVarint(room[:], n)
		copy(c.w.Raw(size), room[:size])
		return n
	}
	n, err := binary.ReadVarint(c)
	if err != nil {
		c.r.Fail(err)
		return 0
	}
	return n
}

// ReadByte serves binary.ReadVarint.
func (c Codec) ReadByte() (byte, error) { return c.r.Uint8(), nil }

func (c Codec) Int32s(values ...*int32) {
	for _, v := range values {
		if n := c.integer(int64(*v)); c.r != nil {
			c.Require(n == int64(int32(n)), "a number is out of range")
			*v = int32(n)
		}
	}
}

// Counter codes a number of any width that only counts up, from -1 at the least.
func Counter[T int | int64 | ~uint16 | uint32](c Codec, values ...*T) {
	for _, v := range values {
		if n := c.integer(int64(*v)); c.r != nil {
			c.Require(n >= -1 && n < math.MaxInt64/2 && int64(T(n)) == n, "a count is out of range")
			*v = T(n)
		}
	}
}

// Limits codes floats that may be infinite. Their bytes are reversed, as encoding/gob
// does, so that the many round numbers are short.
func (c Codec) Limits(values ...*float64) {
	for _, v := range values {
		if n := c.integer(int64(bits.ReverseBytes64(math.Float64bits(*v)))); c.r != nil {
			*v = math.Float64frombits(bits.ReverseBytes64(uint64(n)))
			c.Require(!math.IsNaN(*v), "a number is NaN")
		}
	}
}

func (c Codec) Floats(values ...*float64) {
	for _, v := range values {
		c.Limits(v)
		c.Require(!math.IsInf(*v, 0), "a number is infinite")
	}
}

// Sizes codes floats that are finite, and 0 or more.
func (c Codec) Sizes(values ...*float64) {
	for _, v := range values {
		c.Floats(v)
		c.Require(*v >= 0, "a size or a time is negative")
	}
}

func (c Codec) Vecs(values ...*geom.Vec) {
	for _, v := range values {
		c.Floats(&v.X, &v.Y)
	}
}

// Directions codes vectors that are no longer than 1, but for rounding.
func (c Codec) Directions(values ...*geom.Vec) {
	for _, v := range values {
		c.Vecs(v)
		c.Require(v.Len() < 1.001, "a direction is too long")
	}
}

func (c Codec) Text(s *string) {
	if c.r != nil {
		*s = c.r.Text()
	} else {
		c.w.Text(*s)
	}
}

func Enum[T ~uint8](c Codec, v *T, most T) {
	if c.r == nil {
		c.w.Uint8(uint8(*v))
	} else if *v = T(c.r.Uint8()); *v > most {
		c.Require(false, "a state is %d, and may be at most %d", int(*v), int(most))
		*v = 0
	}
}

// List codes a slice. It grows as it is read, so a bad count allocates nothing.
func List[T any](c Codec, s *[]T, each func(*T)) {
	if c.r == nil {
		c.w.Count(len(*s))
		for i := range *s {
			each(&(*s)[i])
		}
		return
	}
	*s = nil
	for count := c.r.Count(1); len(*s) < count && !c.Failed(); {
		*s = append(*s, *new(T))
		each(&(*s)[len(*s)-1])
	}
}

// Member codes a pointer by its place in a list; nil too, if that is allowed.
func Member[T any](c Codec, p **T, all []*T, optional bool) {
	i := int32(slices.Index(all, *p))
	if c.Int32s(&i); c.r == nil {
		return
	}
	*p = nil
	if i >= 0 && int(i) < len(all) {
		*p = all[i]
	}
	c.Require(*p != nil || optional && i == -1, "it names item %d of %d", int(i), len(all))
}

// Filled returns what a pointer points to, which is new if it was nil.
func Filled[T any](p **T) *T {
	if *p == nil {
		*p = new(T)
	}
	return *p
}

// Points codes points of the world. With a margin of its own size, no sum of their distances overflows.
func (c Codec) Points(points ...*geom.Vec) {
	for _, p := range points {
		c.Vecs(p)
		c.Require(c.r == nil || c.bounds.Contains(*p), "a point lies far outside the world")
	}
}

// File codes another package's save.
func (c Codec) File(save func(io.Writer) error, load func(io.Reader) error) {
	var file strings.Builder
	if c.r == nil {
		c.Check(save(&file))
	}
	text := file.String()
	c.Text(&text)
	if c.r != nil && !c.Failed() {
		c.Check(load(strings.NewReader(text)))
	}
}

func (c Codec) Handle(id *collider.ID) {
	has := *id != collider.ID{}
	if c.Bools(&has); !has {
		return
	}
	text, _ := id.MarshalBinary() // which never fails
	if c.r == nil {
		copy(c.w.Raw(len(text)), text)
	} else if err := id.UnmarshalBinary(c.r.Raw(len(text))); err != nil {
		c.r.Fail(err)
	}
}

func (c Codec) kinds(lists ...*[]collider.Kind) {
	for _, kinds := range lists {
		List(c, kinds, func(kind *collider.Kind) { c.Text((*string)(kind)) })
	}
}

func (c Codec) Mover(m *collider.Mover) {
	c.Sizes(&m.Radius)
	c.kinds(&m.Passes, &m.KeepsOff, &m.KeepsTo)
}

func (c Codec) Rules(p **collider.Rules) {
	has := *p != nil
	if c.Bools(&has); !has {
		return
	}
	if c.r != nil {
		*p = &collider.Rules{}
	}
	r := *p
	priced := slices.Sorted(maps.Keys(r.Costs))
	c.kinds(&r.Forbid, &r.Only, &priced)
	if c.r != nil && len(priced) > 0 {
		r.Costs = map[collider.Kind]float64{}
	}
	for _, kind := range priced {
		cost := r.Costs[kind]
		if c.Sizes(&cost); c.r != nil {
			r.Costs[kind] = cost
		}
	}
	if err := r.Validate(); err != nil && c.r != nil {
		c.r.Fail(err)
	}
}

// Hash codes a digest.
func (c Codec) Hash(h *wire.Hash) {
	if n := c.integer(int64(*h)); c.r != nil {
		*h = wire.Hash(n)
	}
}
