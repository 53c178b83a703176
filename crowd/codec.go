package crowd

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/wire"
)

// A codec writes values or, if it has a reader, reads them. So one walk over the
// state serves both ways, and the two can't drift apart.
type codec struct {
	w *wire.Writer
	r *wire.Reader
}

// require refuses a save that is being read, unless something holds.
func (c codec) require(holds bool, format string, where ...int) {
	if !holds && c.r != nil {
		args := make([]any, len(where))
		for i, n := range where {
			args[i] = n
		}
		c.r.Fail(fmt.Errorf(format, args...))
	}
}

func (c codec) failed() bool { return c.r != nil && c.r.Err() != nil }

func (c codec) bools(values ...*bool) {
	for _, v := range values {
		if c.r != nil {
			*v = c.r.Bool()
		} else {
			c.w.Bool(*v)
		}
	}
}

// integer codes a number as encoding/binary's varint.
func (c codec) integer(n int64) int64 {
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
func (c codec) ReadByte() (byte, error) { return c.r.Uint8(), nil }

func (c codec) int32s(values ...*int32) {
	for _, v := range values {
		if n := c.integer(int64(*v)); c.r != nil {
			c.require(n == int64(int32(n)), "a number is out of range")
			*v = int32(n)
		}
	}
}

// counter codes a number of any width that only counts up, from -1 at the least.
func counter[T int | int64 | uint32](c codec, values ...*T) {
	for _, v := range values {
		if n := c.integer(int64(*v)); c.r != nil {
			c.require(n >= -1 && n < math.MaxInt64/2, "a count is out of range")
			*v = T(n)
		}
	}
}

// limits codes floats that may be infinite. Their bytes are reversed, as encoding/gob
// does, so that the many round numbers are short.
func (c codec) limits(values ...*float64) {
	for _, v := range values {
		if n := c.integer(int64(bits.ReverseBytes64(math.Float64bits(*v)))); c.r != nil {
			*v = math.Float64frombits(bits.ReverseBytes64(uint64(n)))
			c.require(!math.IsNaN(*v), "a number is NaN")
		}
	}
}

func (c codec) floats(values ...*float64) {
	for _, v := range values {
		c.limits(v)
		c.require(!math.IsInf(*v, 0), "a number is infinite")
	}
}

// sizes codes floats that are finite, and 0 or more.
func (c codec) sizes(values ...*float64) {
	for _, v := range values {
		c.floats(v)
		c.require(*v >= 0, "a size or a time is negative")
	}
}

func (c codec) vecs(values ...*geom.Vec) {
	for _, v := range values {
		c.floats(&v.X, &v.Y)
	}
}

// directions codes vectors that are no longer than 1, but for rounding.
func (c codec) directions(values ...*geom.Vec) {
	for _, v := range values {
		c.vecs(v)
		c.require(v.Len() < 1.001, "a direction is too long")
	}
}

func (c codec) text(s *string) {
	if c.r != nil {
		*s = c.r.Text()
	} else {
		c.w.Text(*s)
	}
}

func enum[T ~uint8](c codec, v *T, most T) {
	if c.r == nil {
		c.w.Uint8(uint8(*v))
	} else if *v = T(c.r.Uint8()); *v > most {
		c.require(false, "a state is %d, and may be at most %d", int(*v), int(most))
		*v = 0
	}
}

// list codes a slice. It grows as it is read, so a bad count allocates nothing.
func list[T any](c codec, s *[]T, each func(*T)) {
	if c.r == nil {
		c.w.Count(len(*s))
		for i := range *s {
			each(&(*s)[i])
		}
		return
	}
	*s = nil
	for count := c.r.Count(1); len(*s) < count && !c.failed(); {
		*s = append(*s, *new(T))
		each(&(*s)[len(*s)-1])
	}
}

// member codes a pointer by its place in a list; nil too, if that is allowed.
func member[T any](c codec, p **T, all []*T, index func(*T) int32, optional bool) {
	i := int32(-1)
	if c.r == nil && *p != nil {
		i = index(*p)
	}
	if c.int32s(&i); c.r == nil {
		return
	}
	if *p = nil; i >= 0 && int(i) < len(all) {
		*p = all[i]
	}
	c.require(*p != nil || optional && i == -1, "it names item %d of %d", int(i), len(all))
}

func (c codec) handle(id *collider.ID) {
	has := *id != collider.ID{}
	if c.bools(&has); !has {
		return
	}
	text, _ := id.MarshalBinary() // which never fails
	if c.r == nil {
		copy(c.w.Raw(len(text)), text)
	} else if err := id.UnmarshalBinary(c.r.Raw(len(text))); err != nil {
		c.r.Fail(err)
	}
}

func (c codec) id(id *ID) {
	c.int32s(&id.slot)
	counter(c, &id.serial)
	c.require(id.slot >= 0, "an agent's slot is %d", int(id.slot))
}

func (c codec) kinds(lists ...*[]collider.Kind) {
	for _, kinds := range lists {
		list(c, kinds, func(kind *collider.Kind) { c.text((*string)(kind)) })
	}
}

func (c codec) mover(m *collider.Mover) {
	c.sizes(&m.Radius)
	c.kinds(&m.Passes, &m.KeepsOff, &m.KeepsTo)
}

func (c codec) rules(p **collider.Rules) {
	has := *p != nil
	if c.bools(&has); !has {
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
		if c.sizes(&cost); c.r != nil {
			r.Costs[kind] = cost
		}
	}
	if err := r.Validate(); err != nil && c.r != nil {
		c.r.Fail(err)
	}
}
