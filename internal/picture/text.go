package picture

import (
	"image"
	"image/color"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/gridless/gridless/geom"
)

type lettering struct {
	size  float64
	bold  bool
	color color.NRGBA
}

var (
	titleText   = lettering{27, true, ink}
	headingText = lettering{17, true, ink}
	bodyText    = lettering{15.5, false, ink}
	strongText  = lettering{15.5, true, ink}
	mutedText   = lettering{14.5, false, mutedInk}
	labelText   = lettering{13.5, false, ink}
	tickText    = lettering{12, false, mutedInk}
	tagText     = lettering{12.5, true, paper}
)

// Where a line of text stands against its anchor.
const (
	alignLeft   = 0
	alignCenter = 0.5
	alignRight  = 1
)

var goFonts = sync.OnceValue(func() map[bool]*opentype.Font {
	// Neither can fail: the files are compiled in.
	regular, _ := opentype.Parse(goregular.TTF)
	bold, _ := opentype.Parse(gobold.TTF)
	return map[bool]*opentype.Font{false: regular, true: bold}
})

// A typeface measures text at one picture's scale. It serves one goroutine.
type typeface struct {
	// unit is how many pixels a size of 1 is.
	unit  float64
	faces map[lettering]font.Face
}

func newTypeface(unit float64) *typeface {
	return &typeface{unit: unit, faces: map[lettering]font.Face{}}
}

func (t *typeface) face(l lettering) font.Face {
	if t.faces[l] == nil {
		t.faces[l], _ = opentype.NewFace(goFonts()[l.bold], &opentype.FaceOptions{Size: l.size * t.unit, DPI: 72})
	}
	return t.faces[l]
}

// legible puts a box for what the font lacks, which would otherwise vanish.
func (t *typeface) legible(l lettering, text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			return ' '
		}
		if _, ok := t.face(l).GlyphAdvance(r); !ok {
			return '□'
		}
		return r
	}, norm.NFC.String(text))
}

func (t *typeface) width(l lettering, text string) float64 {
	return float64(font.MeasureString(t.face(l), t.legible(l, text))) / 64
}

// shorten cuts text that is wider than the given pixels, and shows that it did.
func (t *typeface) shorten(l lettering, text string, pixels float64) string {
	if t.width(l, text) <= pixels+0.01 {
		return text
	}
	used := t.width(l, "…")
	for i, r := range text {
		if used += t.width(l, string(r)); used > pixels {
			return text[:i] + "…"
		}
	}
	return text
}

func (t *typeface) wrap(l lettering, text string, pixels float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && t.width(l, lines[last]+" "+word) <= pixels {
			lines[last] += " " + word
		} else {
			lines = append(lines, t.shorten(l, word, pixels))
		}
	}
	return lines
}

// write sets one line, with the middle of its capitals at the anchor's height.
func (c *canvas) write(l lettering, text string, at geom.Vec, align float64) {
	x, y := at.X-float64(align*c.width(l, text)), at.Y+float64(0.36*l.size*c.unit)
	drawer := font.Drawer{Dst: c.image, Src: image.NewUniform(l.color), Face: c.face(l), Dot: fixed.P(int(x+0.5), int(y+0.5))}
	drawer.DrawString(c.legible(l, text))
}
