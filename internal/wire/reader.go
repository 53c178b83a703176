package wire

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/gridless/gridless/geom"
)

// A Reader takes values from the body of a save, in the order of a [Writer]'s
// methods of the same names. After its first failure it gives only zeros, so
// the caller need ask [Reader.Err] only before relying on what was read.
type Reader struct {
	// Version is that of the save.
	Version uint32
	name    string
	data    []byte
	at      int
	err     error
}

// Fail records that the save is not valid, unless a failure is recorded already.
func (r *Reader) Fail(cause error) {
	if r.err == nil && cause != nil {
		r.err = fmt.Errorf("the saved %s is not valid, near byte %d: %w", r.name, headerBytes+r.at, cause)
	}
}

// Err returns the first failure.
func (r *Reader) Err() error { return r.err }

// Close is [Reader.Err], but it is also a failure if anything is left unread.
func (r *Reader) Close() error {
	if left := len(r.data) - r.at; left > 0 {
		r.Fail(fmt.Errorf("%d bytes are left over", left))
	}
	return r.err
}

// Size returns the length of the whole body.
func (r *Reader) Size() uint64 { return uint64(len(r.data)) }

// Skip leaves the rest unread.
func (r *Reader) Skip() { r.at = len(r.data) }

// Raw returns the next n bytes, or nil after a failure.
func (r *Reader) Raw(n int) []byte {
	if n < 0 || n > len(r.data)-r.at {
		r.Fail(fmt.Errorf("%d bytes are wanted, and %d are left", n, len(r.data)-r.at))
	}
	if r.err != nil {
		return nil
	}
	r.at += n
	return r.data[r.at-n : r.at : r.at]
}

var zeros [8]byte

func (r *Reader) word(n int) []byte {
	if data := r.Raw(n); data != nil {
		return data
	}
	return zeros[:]
}

// Uint8 reads one byte.
func (r *Reader) Uint8() uint8 { return r.word(1)[0] }

// Bool reads one byte, which must be 0 or 1.
func (r *Reader) Bool() bool {
	n := r.Uint8()
	if n > 1 {
		r.Fail(fmt.Errorf("%d is neither true nor false", n))
	}
	return n == 1
}

// Int32 reads four bytes.
func (r *Reader) Int32() int32 { return int32(le.Uint32(r.word(4))) }

// Uint64 reads eight bytes.
func (r *Reader) Uint64() uint64 { return le.Uint64(r.word(8)) }

// Float64 reads any float, NaN too.
func (r *Reader) Float64() float64 { return math.Float64frombits(r.Uint64()) }

// Vec reads x and y.
func (r *Reader) Vec() geom.Vec { return geom.Vec{X: r.Float64(), Y: r.Float64()} }

// Count reads how many things follow, each of at least so many bytes. It fails
// if they can't all be there, so it is safe to allocate by.
func (r *Reader) Count(bytesEach int) int {
	n := int(r.Int32())
	if left := len(r.data) - r.at; n < 0 || n > left/max(1, bytesEach) {
		r.Fail(fmt.Errorf("a list of %d can't fit in the %d bytes that are left", n, left))
		return 0
	}
	return n
}

// Text reads a string.
func (r *Reader) Text() string { return string(r.Raw(r.Count(1))) }

// Slice reads what [PutSlice] wrote. An empty array is nil.
func Slice[T Number](r *Reader) []T {
	size := binary.Size(T(0))
	data := r.Raw(r.Count(size) * size)
	if len(data) == 0 {
		return nil
	}
	values := make([]T, len(data)/size)
	_, err := binary.Decode(data, le, values)
	r.Fail(err)
	return values
}
