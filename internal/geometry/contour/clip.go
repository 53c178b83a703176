package contour

import (
	"slices"

	"github.com/gridless/gridless/geom"
)

// Clip cuts a closed curve off at a rectangle, keeping every winding number
// inside it. The result reuses the curve's memory; spare is scratch.
func Clip(curve []Vertex, r geom.Rect, spare *[]Vertex) []Vertex {
	if !slices.ContainsFunc(curve, func(v Vertex) bool { return !r.Contains(v.At) }) {
		return curve
	}
	*spare = clipSide((*spare)[:0], curve, geom.V(1, 0), r.Min)
	curve = clipSide(curve[:0], *spare, geom.V(0, 1), r.Min)
	*spare = clipSide((*spare)[:0], curve, geom.V(-1, 0), r.Max)
	return clipSide(curve[:0], *spare, geom.V(0, -1), r.Max)
}

// clipSide keeps what lies, from a point on the side, in the direction inward.
func clipSide(dst, curve []Vertex, inward, on geom.Vec) []Vertex {
	for i, v := range curve {
		a, b := v.At, curve[(i+1)%len(curve)].At
		here, there := a.Sub(on).Dot(inward), b.Sub(on).Dot(inward)
		if here >= 0 {
			dst = append(dst, v)
		}
		if (here >= 0) == (there >= 0) {
			continue
		}
		// Start from the inner end, so that shapes that share the edge agree.
		if here < 0 {
			a, b, here, there = b, a, there, here
		}
		cut := a.Lerp(b, here/(here-there))
		dst = append(dst, Vertex{At: cut.Sub(inward.Scale(cut.Sub(on).Dot(inward)))})
	}
	return dst
}

// Shortcut drops, in place, points of a closed curve that lie outside a
// window. Edges that meet the window, and windings inside it, stay as they are.
func Shortcut(curve []Vertex, window geom.Rect) []Vertex {
	beyond := func(p geom.Vec) (sides uint8) {
		for i, out := range [...]bool{p.X < window.Min.X, p.X > window.Max.X, p.Y < window.Min.Y, p.Y > window.Max.Y} {
			if out {
				sides |= 1 << i
			}
		}
		return sides
	}
	kept := curve[:0]
	for _, v := range curve {
		sides := beyond(v.At)
		for n := len(kept); n >= 2 && sides&beyond(kept[n-1].At)&beyond(kept[n-2].At) != 0; n-- {
			kept = kept[:n-1]
		}
		kept = append(kept, v)
	}
	return kept
}
