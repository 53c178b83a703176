package wire

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// A Writer collects the body of a save. The zero Writer is empty.
type Writer struct{ data []byte }

// Write appends bytes with no length before them. It never fails.
func (w *Writer) Write(data []byte) (int, error) {
	w.data = append(w.data, data...)
	return len(data), nil
}

// Raw appends n bytes, all of which the caller must fill before the next call.
func (w *Writer) Raw(n int) []byte {
	w.data = slices.Grow(w.data, n)[:len(w.data)+n]
	return w.data[len(w.data)-n:]
}

// Uint8 appends one byte.
func (w *Writer) Uint8(n uint8) { w.data = append(w.data, n) }

// Bool appends one byte, 0 or 1.
func (w *Writer) Bool(b bool) {
	if w.Uint8(0); b {
		w.data[len(w.data)-1] = 1
	}
}

// Int32 appends four bytes.
func (w *Writer) Int32(n int32) { w.data = le.AppendUint32(w.data, uint32(n)) }

// Uint64 appends eight bytes.
func (w *Writer) Uint64(n uint64) { w.data = le.AppendUint64(w.data, n) }

// Float64 appends a float's bits.
func (w *Writer) Float64(x float64) { w.Uint64(math.Float64bits(x)) }

// Vec appends x and y.
func (w *Writer) Vec(v geom.Vec) {
	w.Float64(v.X)
	w.Float64(v.Y)
}

// Count appends how many of something follow.
func (w *Writer) Count(n int) { w.Int32(int32(n)) }

// Text appends a string with its length.
func (w *Writer) Text(s string) {
	w.Count(len(s))
	w.data = append(w.data, s...)
}

// A Number is what encoding/binary converts in bulk, without reflection.
type Number interface {
	uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64 | float32 | float64
}

// PutSlice appends a flat array with its length.
func PutSlice[T Number](w *Writer, values []T) {
	w.Count(len(values))
	w.data, _ = binary.Append(w.data, le, values) // It fails only for other types.
}
