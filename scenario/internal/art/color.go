package art

import (
	"encoding/hex"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/gridless/gridless/scenario/internal/tree"
)

// ParseColor reads RGB, RRGGBB or AARRGGBB, with or without a # before it.
func ParseColor(text string) (color.NRGBA, bool) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(text) == 3 {
		text = string([]byte{text[0], text[0], text[1], text[1], text[2], text[2]})
	}
	if len(text) == 6 {
		text = "ff" + text
	}
	argb, err := hex.DecodeString(text)
	if err != nil || len(argb) != 4 {
		return color.NRGBA{}, false
	}
	return color.NRGBA{argb[1], argb[2], argb[3], argb[0]}, true
}

// A Tint scales the red, green, blue and alpha of a premultiplied colour, each by 0 to 1.
type Tint [4]float64

// Plain changes nothing.
var Plain = Tint{1, 1, 1, 1}

// TintOf returns the tint that multiplies by a colour. What is no colour is Plain, as in the editors.
func TintOf(v tree.Value) Tint {
	c, ok := ParseColor(v.Raw)
	if !ok {
		return Plain
	}
	return Tint{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, 1}.Faded(float64(c.A) / 255)
}

// Times applies one tint after another.
func (t Tint) Times(u Tint) Tint {
	for i := range t {
		t[i] *= u[i]
	}
	return t
}

// Faded applies an opacity.
func (t Tint) Faded(opacity float64) Tint {
	opacity = max(0, min(1, opacity))
	return t.Times(Tint{opacity, opacity, opacity, opacity})
}

// weights returns the tint in 256ths.
func (t Tint) weights() (w [4]uint32) {
	for i := range t {
		w[i] = uint32(math.Round(t[i] * 256))
	}
	return w
}

// White returns one white pixel, of which a tint and a scale make any box.
func White() *image.RGBA {
	return &image.RGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}
