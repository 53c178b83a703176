package mask

import (
	"image/color"
	"strconv"
	"strings"

	"github.com/gridless/gridless/scenario/internal/art"
)

// The colours that have names. Each pixel is just one of them.
const (
	Dark        = "dark"
	light       = "light"
	transparent = "transparent"
)

// defaultTolerance allows for the rounding of a paint program's colour management.
const defaultTolerance = 8

// A paint is a test of colours.
type paint struct {
	// name is "" for those that are within tolerance of a colour, in each channel.
	name      string
	color     color.NRGBA
	tolerance int
}

// IsColor reports whether folded text is a name of a colour, or one such as "#3050c8" or "#3050c8~40".
func IsColor(text string) bool {
	_, ok := parsePaint(text)
	return ok
}

func parsePaint(text string) (paint, bool) {
	if text == Dark || text == light || text == transparent {
		return paint{name: text}, true
	}
	digits, tolerance, hasTolerance := strings.Cut(text, "~")
	c, ok := art.ParseColor(digits)
	p := paint{color: c, tolerance: defaultTolerance}
	if hasTolerance {
		number, err := strconv.ParseUint(strings.TrimSpace(tolerance), 10, 8)
		p.tolerance, ok = int(number), ok && err == nil
	}
	return p, ok && len(strings.Trim(digits, "# ")) <= len("rrggbb")
}

func isOpaque(c color.NRGBA) bool { return c.A >= 128 }

func nameOf(c color.NRGBA) string {
	switch {
	case !isOpaque(c):
		return transparent
	case 299*int(c.R)+587*int(c.G)+114*int(c.B) < 255*1000/2: // Luma, as ITU-R BT.601 weighs it.
		return Dark
	}
	return light
}

func channels(c color.NRGBA) [3]int { return [3]int{int(c.R), int(c.G), int(c.B)} }

// distance returns the greatest difference in any channel.
func distance(a, b color.NRGBA) (most int) {
	for i, x := range channels(a) {
		most = max(most, x-channels(b)[i], channels(b)[i]-x)
	}
	return most
}

// blends reports whether a colour is a mixture of two others, and if so, whether it has more of the first.
func blends(c, a, b color.NRGBA) (mixed, nearerA bool) {
	from, to, at := channels(a), channels(b), channels(c)
	along, length := 0, 0
	for i := range at {
		along, length = along+(at[i]-from[i])*(to[i]-from[i]), length+(to[i]-from[i])*(to[i]-from[i])
	}
	if along <= 0 || along >= length || !isOpaque(a) || !isOpaque(b) || !isOpaque(c) {
		return false, false
	}
	for i := range at {
		if off := at[i] - from[i] - (to[i]-from[i])*along/length; max(off, -off) > defaultTolerance {
			return false, false
		}
	}
	return true, 2*along <= length
}
