package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

var red, blue = rgb(0xFF0000), rgb(0x0000FF)

// halves covers the yard: red to the left of x = 5, and blue to the right. Its image does not begin at (0, 0).
func halves() *Art {
	img := image.NewRGBA(image.Rect(30, 30, 50, 50))
	draw.Draw(img, img.Rect, image.NewUniform(blue), image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(30, 30, 40, 50), image.NewUniform(red), image.Point{}, draw.Src)
	return &Art{Image: img, TopRight: geom.V(10, 0), BottomLeft: geom.V(0, 10)}
}

func TestArtLiesOnTheGroundInEveryView(t *testing.T) {
	space := spaceOf(t, collider.NewWorld(yard), collider.Box(geom.R(1, 6, 4, 9)))
	for _, iso := range []*geom.Iso{nil, {}} {
		_, at := drawn(t, Panel{Space: space, Art: halves()}, iso)
		assert.Equal(t, []color.NRGBA{red, blue}, []color.NRGBA{at(4.8, 3), at(5.2, 3)})
		assert.InDelta(t, 210, at(2.5, 7.5).R, 20, "an obstacle lets the art show")
	}
	for _, bad := range []*Art{{}, {Image: halves().Image}, {Image: halves().Image, TopRight: geom.V(math.NaN(), 0), BottomLeft: geom.V(0, 1)}} {
		_, err := Draw(Page{Panels: []Panel{{Space: space, Art: bad}}}, Config{})
		assert.ErrorContains(t, err, "its art")
	}
}

func TestOnlyTheLaterZoneShows(t *testing.T) {
	area := func(r geom.Rect) [][][]geom.Vec { return [][][]geom.Vec{{corners(r)}} }
	under := Zone{Areas: [][][]geom.Vec{{corners(yard), corners(geom.R(7, 7, 9, 9))}}, Color: red}
	over := Zone{Areas: area(geom.R(2, 2, 4, 4)), Margin: 0.5, Color: fade(blue, 0.5)}
	space := spaceOf(t, collider.NewWorld(yard))
	_, both := drawn(t, Panel{Space: space, Zones: []Zone{under, over}}, nil)
	_, alone := drawn(t, Panel{Space: space, Zones: []Zone{over}}, nil)
	assert.Equal(t, alone(3.1, 3.1), both(3.1, 3.1))
	assert.Equal(t, both(3.1, 3.1), both(4.4, 3.1), "the margin")
	assert.Equal(t, []color.NRGBA{red, groundColor}, []color.NRGBA{both(4.6, 3.1), both(8.3, 8.3)})
}

func TestABodyIsDrawnToScale(t *testing.T) {
	span := Span{Segment: geom.Segment{A: geom.V(5.3, 4.5), B: geom.V(5.3, 5.5)}, Radius: 2}
	wild := Span{Segment: geom.Segment{A: geom.V(math.NaN(), 0), B: geom.V(1e300, math.Inf(1))}, Text: "wild", Radius: 1e300}
	for _, iso := range []*geom.Iso{nil, {}} {
		_, at := drawn(t, Panel{Space: spaceOf(t, collider.NewWorld(yard)), Spans: []Span{span, wild}, Pins: []Pin{{At: wild.A, Text: "wild"}}}, iso)
		assert.NotEqual(t, groundColor, at(7.1, 5.1))
		assert.Equal(t, groundColor, at(7.5, 5.1))
	}
}

func TestTheWorldAsAMoverFindsIt(t *testing.T) {
	world := collider.NewWorld(yard)
	_, err := world.AddKind(collider.Box(geom.R(1, 1, 4, 4)), "gate")
	require.NoError(t, err)
	_, err = world.AddRegion(collider.Region{Shape: collider.Box(geom.R(6, 6, 9, 9)), Cost: 1, Kind: "water"})
	require.NoError(t, err)
	space, err := world.Snapshot().SpaceFor(collider.Mover{Passes: []collider.Kind{"gate"}, KeepsOff: []collider.Kind{"water"}})
	require.NoError(t, err)
	_, mover := drawn(t, Panel{Space: space}, nil)
	_, anyone := drawn(t, Panel{Space: spaceOf(t, world)}, nil)
	assert.Equal(t, []color.NRGBA{solidColor, terrainColor(1)}, []color.NRGBA{anyone(2.5, 2.5), anyone(7.5, 7.5)})
	assert.Equal(t, keptOffColor, mover(7.5, 7.5))
	assert.Greater(t, mover(2.5, 2.5).G, solidColor.G)
}

func TestMarksAndPinsDoNotHideEachOther(t *testing.T) {
	c := newCanvas(image.Pt(400, 400), newTypeface(1))
	var badges []geom.Vec
	for range 4 {
		badge := c.badgeOf(geom.V(200, 200), badges)
		for _, other := range badges {
			assert.Greater(t, badge.Dist(other), 21.0)
		}
		badges = append(badges, badge)
	}
	pins := []Pin{{At: geom.V(50, 50), Text: "first"}, {At: geom.V(53, 50)}, {At: geom.V(90, 50)}}
	assert.Equal(t, []Pin{pins[0], pins[2]}, plot{c, view{xAxis: east, yAxis: south}}.pinsApart(pins))
}
