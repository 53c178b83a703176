package picture

import (
	"image"
	"math"
	"strconv"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

var east, south = geom.V(1, 0), geom.V(0, 1)

// A view maps the ground to the pixels of one panel.
type view struct {
	// center on the ground appears at middle, and its axes as xAxis and yAxis.
	center, middle geom.Vec
	xAxis, yAxis   geom.Vec
	// height lifts all that is drawn, by a tile's height for each unit.
	height collider.Height
}

// unscaledView looks at some points of the ground, at no particular scale. It
// also returns the width and the height that they take up.
func unscaledView(ground []geom.Vec, iso *geom.Iso) (view, geom.Vec) {
	v := view{center: ground[0], xAxis: east, yAxis: south}
	if iso != nil {
		tile := geom.Iso{TileWidth: iso.TileWidth, TileHeight: iso.TileHeight}
		v.xAxis, v.yAxis = tile.ToScreen(east), tile.ToScreen(south)
	}
	seen := geom.BoundsOf(v.line(ground)...)
	v.center = v.ground(seen.Center())
	return v, seen.Size()
}

// fitView spreads points of the ground as wide as can be within some pixels.
func fitView(ground []geom.Vec, iso *geom.Iso, within geom.Rect) view {
	v, extent := unscaledView(ground, iso)
	scale := min(within.Size().X/extent.X, within.Size().Y/extent.Y)
	v.middle, v.xAxis, v.yAxis = within.Center(), v.xAxis.Scale(scale), v.yAxis.Scale(scale)
	return v
}

// A framing is the ground that a panel must show.
type framing struct {
	points []geom.Vec
	// whole is set if that is all within the bounds, whose edges can then carry rulers.
	whole bool
}

// framing crops an isometric view to a floor that stands upright on the screen,
// as that of a staggered map does: its bounds are a diamond twice as large.
func (panel Panel) framing(iso *geom.Iso) framing {
	if panel.Area != (geom.Rect{}) {
		return framing{corners(panel.Area), false}
	}
	world := panel.Space.Snapshot()
	whole := framing{corners(world.Bounds()), true}
	// Tall sprites rise above the ground that they stand on.
	if top, ok := panel.Art.top(); ok && world.Bounds().Grow(world.Bounds().Diagonal()/8).Contains(top) {
		whole.points = append(whole.points, top)
	}
	decks := panel.decks()
	for _, deck := range decks {
		if iso != nil {
			for _, corner := range corners(deck.Floor.Bounds()) {
				whole.points = append(whole.points, view{height: deck.Height}.raised(world.Bounds().Nearest(corner)))
			}
		}
	}
	if iso == nil || len(world.Floor()) == 0 || len(decks) > 0 {
		return whole
	}
	var floor []geom.Vec
	for _, shape := range world.Floor() {
		for _, part := range shape.Parts() {
			for _, p := range part.Points {
				for _, corner := range geom.BoundsOf(p).Grow(part.Radius).Corners() {
					floor = append(floor, world.Bounds().Nearest(corner))
				}
			}
		}
	}
	_, all := unscaledView(whole.points, iso)
	if _, used := unscaledView(floor, iso); used.X*used.Y > 0 && used.X*used.Y < 0.45*all.X*all.Y {
		return framing{floor, false}
	}
	return whole
}

func (v view) along(step geom.Vec) geom.Vec { return v.xAxis.Scale(step.X).Add(v.yAxis.Scale(step.Y)) }

func (v view) at(ground geom.Vec) geom.Vec {
	return v.middle.Add(v.along(v.raised(ground).Sub(v.center)))
}

// raised returns the point of the ground that appears where a point at the view's height does.
func (v view) raised(p geom.Vec) geom.Vec {
	height := v.height.At(p)
	return p.Sub(geom.V(height, height))
}

func (v view) ground(pixel geom.Vec) geom.Vec {
	d, area := pixel.Sub(v.middle), v.xAxis.Cross(v.yAxis)
	return v.center.Add(geom.V(d.Cross(v.yAxis)/area, v.xAxis.Cross(d)/area))
}

func (v view) line(ground []geom.Vec) []geom.Vec {
	pixels := make([]geom.Vec, len(ground))
	for i, p := range ground {
		pixels[i] = v.at(p)
	}
	return pixels
}

func (v view) lines(ground [][]geom.Vec) [][]geom.Vec {
	pixels := make([][]geom.Vec, len(ground))
	for i, line := range ground {
		pixels[i] = v.line(line)
	}
	return pixels
}

// pixels is how long a distance on the ground appears, on average.
func (v view) pixels(distance float64) float64 {
	return distance * math.Sqrt(math.Abs(v.xAxis.Cross(v.yAxis)))
}

func (v view) isTopDown() bool { return v.xAxis.Y == 0 }

// roundStep is the greatest of 1, 2 or 5 times a power of ten that is at most limit.
func roundStep(limit float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(limit))))
	for _, factor := range []float64{5, 2} {
		if factor*power <= limit {
			return factor * power
		}
	}
	return power
}

func number(value float64, digits int) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return strconv.FormatFloat(rounded+0, 'f', -1, 64)
}

func pixelSize(size geom.Vec) image.Point { return image.Pt(int(size.X), int(size.Y)) }
