package picture

import (
	"image/color"
	"math"
)

// A Style is the colour and the dashes of a line, counted from 1. The first is
// solid and wide, so draw it first. Colours repeat after ten styles, but with
// other dashes. Style 0 is a plain dark line.
type Style uint

// Color returns the style's colour, for charts that go with a picture.
func (s Style) Color() color.NRGBA {
	if s == 0 {
		return ink
	}
	return lineColors[(s-1)%Style(len(lineColors))]
}

func (s Style) pen() pen {
	if s == 0 {
		return pen{color: ink, width: 2.5}
	}
	p := linePens[(s-1)%Style(len(linePens))]
	p.color = s.Color()
	return p
}

// Okabe and Ito's colours, then three of Paul Tol's.
var lineColors = [...]color.NRGBA{
	rgb(0xE69F00), rgb(0x0072B2), rgb(0x009E73), rgb(0xCC79A7), rgb(0x111111),
	rgb(0xD55E00), rgb(0x56B4E9), rgb(0x882255), rgb(0x999933), rgb(0x332288),
}

var linePens = [...]pen{
	{width: 5.5},
	{width: 3.4, dashes: []float64{13, 7}},
	{width: 3.2, dashes: []float64{5, 7}},
	{width: 3.8, dashes: []float64{0.6, 7.4}},
	{width: 2, dashes: []float64{16, 5, 1, 5}},
	{width: 2.6, dashes: []float64{8, 5, 1, 5, 1, 5}},
	{width: 2.6, dashes: []float64{22, 9}},
}

var (
	paper          = rgb(0xFFFFFF)
	ink            = rgb(0x1F2933)
	mutedInk       = rgb(0x5F6B78)
	ruleColor      = rgb(0xD9DEE3)
	bestRow        = rgb(0xEEF4F9)
	groundColor    = rgb(0xFAF8F1)
	voidColor      = rgb(0xD5D9DE)
	solidColor     = rgb(0xA9B2BC)
	edgeColor      = rgb(0x66717D)
	wallColor      = rgb(0x3E4852)
	targetColor    = rgb(0x7F8DA3)
	shadeColor     = fade(ink, 0.2)
	passingColor   = fade(solidColor, 0.45)
	graticuleColor = fade(edgeColor, 0.11)
	bandColor      = fade(edgeColor, 0.16)
	cheapColor     = rgb(0x8FD3C7)
	dearColor      = rgb(0xB98B4E)
	linkColor      = rgb(0x6A3D9A)
	alertColor     = rgb(0xB3261E)
	ghostColor     = rgb(0xFFC933)
	keptOffColor   = rgb(0xA9C4DE)
	nodeColor      = rgb(0xBFC5CC)
	meshColor      = rgb(0x93A1B0)
	searchColor    = rgb(0x8FC1E3)
	rayColor       = rgb(0x3A6EA5)
)

// heatRamp gets darker all the way, so it reads in grey too.
var heatRamp = [...]color.NRGBA{rgb(0xFFF9DB), rgb(0xFDDC8C), rgb(0xF7A868), rgb(0xE0707A), rgb(0x9C4F96)}

func heatColor(share float64) color.NRGBA {
	at := min(max(share, 0), 1) * float64(len(heatRamp)-1)
	i := min(int(at), len(heatRamp)-2)
	return mix(heatRamp[i], heatRamp[i+1], at-float64(i))
}

// terrainColor is deeper the further a cost is from that of open ground.
func terrainColor(cost float64) color.NRGBA {
	if cost < 1 {
		return mix(groundColor, cheapColor, 0.25+0.6*(1-cost))
	}
	return mix(groundColor, dearColor, 0.12+0.55*(1-1/math.Sqrt(cost)))
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

func fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

func mix(a, b color.NRGBA, share float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + float64((float64(b)-float64(a))*share)) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}
