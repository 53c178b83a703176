package render

import (
	"image"
	"math"
	"strconv"

	"github.com/gridless/gridless/geom"
)

// A view maps the ground to the pixels of one panel.
type view struct {
	// center on the ground appears at middle, and its axes as xAxis and yAxis.
	center, middle geom.Vec
	xAxis, yAxis   geom.Vec
}

// unscaledView looks at an area, at no particular scale.
func unscaledView(area geom.Rect, iso *geom.Iso) view {
	v := view{center: area.Center(), xAxis: geom.V(1, 0), yAxis: geom.V(0, 1)}
	if iso != nil {
		tile := geom.Iso{TileWidth: iso.TileWidth, TileHeight: iso.TileHeight}
		v.xAxis, v.yAxis = tile.ToScreen(v.xAxis), tile.ToScreen(v.yAxis)
	}
	return v
}

// fitView makes an area as large as it can be within some pixels.
func fitView(area geom.Rect, iso *geom.Iso, within geom.Rect) view {
	v := unscaledView(area, iso)
	extent, room := v.extent(area), within.Size()
	scale := min(room.X/extent.X, room.Y/extent.Y)
	v.middle, v.xAxis, v.yAxis = within.Center(), v.xAxis.Scale(scale), v.yAxis.Scale(scale)
	return v
}

func (v view) extent(area geom.Rect) geom.Vec { return geom.BoundsOf(v.line(corners(area))...).Size() }

func (v view) along(step geom.Vec) geom.Vec { return v.xAxis.Scale(step.X).Add(v.yAxis.Scale(step.Y)) }

func (v view) at(ground geom.Vec) geom.Vec { return v.middle.Add(v.along(ground.Sub(v.center))) }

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
