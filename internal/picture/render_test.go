package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

var yard = geom.R(0, 0, 10, 10)

func spaceOf(t *testing.T, world *collider.World, shapes ...collider.Shape) *collider.Space {
	t.Helper()
	for _, shape := range shapes {
		_, err := world.Add(shape)
		require.NoError(t, err)
	}
	space, err := world.Snapshot().Space(0)
	require.NoError(t, err)
	return space
}

// drawn returns a panel's picture, and the colour at a point of its ground.
func drawn(t *testing.T, panel Panel, iso *geom.Iso) (*image.RGBA, func(x, y float64) color.NRGBA) {
	t.Helper()
	const width = 700
	p := painter{Config: Config{Width: width, Iso: iso}}
	page := Page{Panels: []Panel{panel}}
	img, err := p.draw(page)
	require.NoError(t, err)
	l, _, err := p.fit(page)
	require.NoError(t, err)
	corner := geom.V(pageMargin*l.unit, heightOf(l.above))
	return img, func(x, y float64) color.NRGBA {
		at := pixelSize(corner).Add(pixelSize(p.lastSeen.view.at(geom.V(x, y))))
		return color.NRGBAModel.Convert(img.At(at.X, at.Y)).(color.NRGBA)
	}
}

func TestThingsAppearWhereTheyAre(t *testing.T) {
	world := collider.NewWorld(yard)
	_, err := world.AddRegion(collider.Region{Shape: collider.Box(geom.R(6, 6, 9, 9)), Cost: 3})
	require.NoError(t, err)
	ring, hole := corners(geom.R(1, 1, 5, 5)), corners(geom.R(2, 2, 4, 4))
	panel := Panel{
		Space:  spaceOf(t, world, collider.Polygon(ring, hole), collider.Box(geom.R(9, -1e6, 1e6, 1))),
		Routes: []Route{{Path: gridless.Path{Status: gridless.Reached, Points: []geom.Vec{{X: 1, Y: 7.3}, {X: 5, Y: 7.3}}}, Style: 1}},
		Bodies: []Body{{At: geom.V(7.3, 3.3), Radius: 0.5, Style: 2}},
	}
	for _, iso := range []*geom.Iso{nil, {}, {TileWidth: 111, TileHeight: 64}} {
		_, at := drawn(t, panel, iso)
		assert.Equal(t, solidColor, at(1.5, 3.3))
		assert.Equal(t, solidColor, at(9.5, 0.5))
		assert.Equal(t, groundColor, at(3.3, 3.3))
		assert.Equal(t, terrainColor(3), at(7.3, 7.3))
		assert.Equal(t, Style(1).Color(), at(3.3, 7.3))
		assert.Equal(t, Style(2).Color(), at(7.3, 3.3))
		assert.Equal(t, paper, at(9.5, -0.15))
	}
}

func TestIsometricXRunsDownToTheRight(t *testing.T) {
	v := fitView(corners(yard), &geom.Iso{}, geom.R(0, 0, 200, 100))
	for ground, pixel := range map[geom.Vec]geom.Vec{{}: {X: 100}, {X: 10}: {X: 200, Y: 50}, {Y: 10}: {Y: 50}} {
		assert.InDelta(t, 0, v.at(ground).Dist(pixel), 1e-9)
		assert.InDelta(t, 0, v.ground(pixel).Dist(ground), 1e-9)
	}
}

func TestAStaggeredFloorFillsThePicture(t *testing.T) {
	world := collider.NewWorld(yard)
	require.NoError(t, world.SetFloor(collider.Polygon([]geom.Vec{{X: 5}, {X: 10, Y: 5}, {X: 5, Y: 10}, {Y: 5}})))
	panel := Panel{Space: spaceOf(t, world)}
	assert.False(t, panel.framing(&geom.Iso{}).whole)
	assert.True(t, panel.framing(nil).whole)
}

func TestHeatRunsFromPaleToDark(t *testing.T) {
	heat := Heat{Spacing: 2, Points: []geom.Vec{{X: 2, Y: 5}, {X: 5, Y: 5}, {X: 8, Y: 5}}, Values: []float64{0, math.Inf(1), 4}}
	_, at := drawn(t, Panel{Space: spaceOf(t, collider.NewWorld(yard)), Heat: heat}, nil)
	assert.Equal(t, heatRamp[0], at(2.3, 5.3))
	assert.Equal(t, groundColor, at(5.3, 5.3))
	assert.Equal(t, heatRamp[len(heatRamp)-1], at(8.3, 5.3))
}

func TestWorldsOfAnyScaleLookAlike(t *testing.T) {
	for _, bounds := range []geom.Rect{geom.R(0, 0, 1e-4, 1e-4), geom.R(1e7, 1e7, 1e7+10, 1e7+10), geom.R(-1e9, -1e9, 1e9, 1e9), geom.R(0, 0, 200, 4)} {
		middle := bounds.Center()
		_, at := drawn(t, Panel{Space: spaceOf(t, collider.NewWorld(bounds), collider.Circle(middle, bounds.Size().Y/3))}, nil)
		assert.Equal(t, solidColor, at(middle.X, middle.Y), bounds)
	}
}

func TestStylesDiffer(t *testing.T) {
	for a := Style(1); a <= 20; a++ {
		assert.NotEqual(t, a.pen().dashes, (a + 1).pen().dashes)
		for b := a + 1; b <= 20; b++ {
			assert.NotEqual(t, a.pen(), b.pen())
		}
	}
}

func TestText(t *testing.T) {
	face := newTypeface(1)
	assert.Equal(t, "Мельница é □ ", face.legible(bodyText, "Мельница e\u0301 水\x1b"))
	short := face.shorten(bodyText, strings.Repeat("mill", 50), 100)
	assert.True(t, strings.HasSuffix(short, "…"))
	assert.LessOrEqual(t, face.width(bodyText, short), 100.0)

	col := column{face, 1000}
	widths, _ := col.measureColumns(Table{Rows: []Row{{Cells: []string{"2.7577"}}, {Cells: []string{"2.7577"}, Bold: true}}})
	assert.Equal(t, "2.7577", face.shorten(bodyText, "2.7577", widths[0]), "no figure is cut short")
}

func TestBadPages(t *testing.T) {
	space := spaceOf(t, collider.NewWorld(yard))
	for says, panel := range map[string]Panel{
		"no Space":      {},
		"finite":        {Space: space, Area: geom.R(0, 0, math.Inf(1), 1)},
		"1 points":      {Space: space, Heat: Heat{Points: make([]geom.Vec, 1)}},
		"searched face": {Space: space, Insides: &gridless.Insides{SearchedFaces: []int{0}}},
	} {
		_, err := Draw(Page{Panels: []Panel{panel}}, Config{})
		assert.ErrorContains(t, err, says)
	}
	_, err := Draw(Page{}, Config{})
	assert.ErrorContains(t, err, "no panel")
	_, err = Draw(Page{Panels: []Panel{{Space: space}}}, Config{Width: MaxSize + 1})
	assert.ErrorContains(t, err, "limits on picture size")
}

func TestWildPointsDrawNothing(t *testing.T) {
	space := spaceOf(t, collider.NewWorld(yard))
	for _, wild := range []geom.Vec{{X: math.NaN()}, {X: math.Inf(1), Y: 5}, {X: 1e300, Y: -1e300}, {X: 1e15, Y: 5}} {
		line := []geom.Vec{{X: 9, Y: 1}, wild}
		_, at := drawn(t, Panel{
			Space: space, Routes: []Route{{Path: gridless.Path{Points: line}, Style: 2}}, Tracks: []Track{{Points: line}},
			Bodies: []Body{{At: wild, Radius: 1}}, Trips: []Trip{{From: wild, To: wild, Name: "far"}},
			Marks: []Mark{{At: wild, Tag: "1"}}, Labels: []Label{{At: wild, Text: "far"}},
			Insides: &gridless.Insides{Nodes: line, Faces: [][]geom.Vec{append(line, wild)}},
		}, nil)
		assert.Equal(t, groundColor, at(3.3, 7.3))
	}
}

func TestAnimation(t *testing.T) {
	space := spaceOf(t, collider.NewWorld(yard))
	var frames []Page
	for _, x := range []float64{2, 3, 3} {
		frames = append(frames, Page{Panels: []Panel{{Space: space, Bodies: []Body{{At: geom.V(x, 5), Radius: 0.4, Style: 1}}}}})
	}
	var file bytes.Buffer
	require.NoError(t, WriteGIF(&file, frames, 50*time.Millisecond, Config{Width: 400}))
	animation, err := gif.DecodeAll(&file)
	require.NoError(t, err)
	assert.Equal(t, []int{5, 5, 155}, animation.Delay)
	assert.Equal(t, 400, animation.Image[0].Rect.Dx())
	assert.InDelta(t, 50, animation.Image[1].Rect.Dx(), 20, "a frame holds only what moved")
	assert.Equal(t, 1, animation.Image[2].Rect.Dx())

	assert.ErrorContains(t, WriteGIF(io.Discard, slices.Repeat(frames, 2000), time.Second, Config{Width: 400}), "limit")
	assert.ErrorContains(t, WriteGIF(io.Discard, nil, time.Second, Config{}), "no frame")
}
