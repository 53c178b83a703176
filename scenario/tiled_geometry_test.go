package scenario_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
	"github.com/gridless/gridless/scenario/internal/level"
)

// The pixels in these two tests follow Tiled's own renderer, libtiled.

func drawnByTiled(t *testing.T, name string) (screen []geom.Vec) {
	s, err := scenario.LoadFile("testdata/geometry/"+name+".tmx", allSolid)
	require.NoError(t, err)
	assert.Empty(t, s.Warnings)
	return level.Mapped(onlyPart(t, s).Points, s.View.ToScreen)
}

func TestCornersLieWhereTiledDrawsThem(t *testing.T) {
	for name, want := range map[string][]geom.Vec{
		"1a-rect":         points(160, 48, 224, 80, 192, 96, 128, 64),
		"1b-rect-rot90":   points(160, 48, 128, 112, 112, 80, 144, 16),
		"1c-group-offset": points(176, 55, 240, 87, 208, 103, 144, 71),
		"3a-isogrid":      points(164, 86, 196, 102, 180, 110, 148, 94),
		"5-stag-object":   points(64, 32, 128, 32, 128, 64, 64, 64),
	} {
		t.Run(name, func(t *testing.T) { assertPoints(t, want, drawnByTiled(t, name)) })
	}
}

func TestTilesLieWhereTiledDrawsThem(t *testing.T) {
	for name, want := range map[string]geom.Rect{
		"2-tile-none":      geom.R(140, 92, 160, 102),
		"2-tile-H":         geom.R(168, 92, 188, 102),
		"2-tile-V":         geom.R(140, 38, 160, 48),
		"2-tile-D":         geom.R(202, 62, 212, 82),
		"2-tile-DH":        geom.R(148, 62, 158, 82),
		"3b-isogrid-H":     geom.R(132, 86, 180, 110),
		"4a-tileobj":       geom.R(140, 92, 160, 102),
		"4b-tileobj-half":  geom.R(150, 102, 160, 107),
		"4c-tileobj-rot90": geom.R(170, 92, 180, 112),
		"4d-tileobj-H":     geom.R(168, 92, 188, 102),
		"5-stag-tileobj":   geom.R(128, 32, 192, 64),
		"5-stag-y-odd":     geom.R(224, 16, 288, 48),
		"5-stag-y-even":    geom.R(192, 16, 256, 48),
		"5-stag-x-odd":     geom.R(96, 48, 160, 80),
		"5-stag-x-even":    geom.R(96, 32, 160, 64),
	} {
		t.Run(name, func(t *testing.T) { assertRect(t, want, geom.BoundsOf(drawnByTiled(t, name)...)) })
	}
}

func TestIsometricObjectsOnTheGround(t *testing.T) {
	for name, want := range map[string]collider.Part{
		"1a-rect":       {Points: points(2, 1, 4, 1, 4, 2, 2, 2)},
		"1b-rect-rot90": {Points: points(2, 1, 3.5, 3.5, 2.25, 2.75, 0.75, 0.25)},
		"1d-ellipse":    {Form: collider.CircleForm, Points: points(3, 2), Radius: 1},
	} {
		s, err := scenario.LoadFile("testdata/geometry/"+name+".tmx", allSolid)
		require.NoError(t, err)
		assert.Equal(t, want, onlyPart(t, s), name)
		assert.Equal(t, geom.R(0, 0, 6, 4), s.Bounds)
	}
}

func TestObjectForms(t *testing.T) {
	const circle, wall = collider.CircleForm, collider.WallForm
	for object, want := range map[string]collider.Part{
		`width="20" height="10">`:                              {Points: points(1, 1, 3, 1, 3, 2, 1, 2)},
		`width="20" height="10" rotation="90">`:                {Points: points(1, 1, 1, 3, 0, 3, 0, 1)},
		`width="20" height="10" visible="0">`:                  {Points: points(1, 1, 3, 1, 3, 2, 1, 2)},
		`width="-10" height="10">`:                             {Points: points(0, 1, 1, 1, 1, 2, 0, 2)},
		`width="20">`:                                          {Form: wall, Points: points(1, 1, 3, 1)},
		`width="10" height="10"><ellipse/>`:                    {Form: circle, Points: points(1.5, 1.5), Radius: 0.5},
		`width="10" height="10" rotation="90"><ellipse/>`:      {Form: circle, Points: points(0.5, 1.5), Radius: 0.5},
		`width="10" height="10"><capsule/>`:                    {Form: circle, Points: points(1.5, 1.5), Radius: 0.5},
		`width="30" height="10"><capsule/>`:                    {Form: wall, Points: points(1.5, 1.5, 3.5, 1.5), Radius: 0.5},
		`width="20" height="10" rotation="90"><capsule/>`:      {Form: wall, Points: points(0.5, 1.5, 0.5, 2.5), Radius: 0.5},
		`><polygon points="0,0 20,0 0,10"/>`:                   {Points: points(1, 1, 3, 1, 1, 2)},
		`rotation="-90"><polygon points="0,0 10,0 0,20"/>`:     {Points: points(1, 1, 1, 0, 3, 1)},
		`><polygon points="0,0 20,0"/>`:                        {Form: wall, Points: points(1, 1, 3, 1)},
		`rotation="180"><polyline points="0,0 10,0 10,-1e1"/>`: {Form: wall, Points: points(1, 1, 0, 1, 0, 2)},
		`><polyline points="0,0 20,0 20,10 0,0"/>`:             {Form: wall, Points: points(1, 1, 3, 1, 3, 2, 1, 1)},
	} {
		s := mustParse(t, tmx(objectLayer(`<object x="10" y="10" `+object+`</object>`)), allSolid)
		assert.Equal(t, want, onlyPart(t, s), object)
	}
}

func TestEllipseIsCoveredClosely(t *testing.T) {
	s := mustParse(t, tmx(objectLayer(`<object x="15" y="0" width="24" height="10" rotation="30"><ellipse/></object>`)), allSolid)
	space := spaceOf(t, s)
	for angle := 0.0; angle < 2*math.Pi; angle += 0.01 {
		at := func(scale float64) geom.Vec {
			return geom.V(1.2+1.2*scale*math.Cos(angle), 0.5+0.5*scale*math.Sin(angle)).Turn(30).Add(geom.V(1.5, 0))
		}
		require.False(t, space.Walkable(at(0.999)), angle)
		require.True(t, space.Walkable(at(1.006)), angle)
	}
}

func TestCapsuleOnOblongTilesIsAPolygon(t *testing.T) {
	s := mustParse(t, `<map width="4" height="4" tilewidth="10" tileheight="5">`+
		objectLayer(`<object x="0" y="0" width="30" height="10"><capsule/></object>`)+`</map>`, allSolid)
	assertRect(t, geom.R(0, 0, 3, 2), geom.BoundsOf(onlyPart(t, s).Points...))
	space := spaceOf(t, s)
	assert.False(t, space.Walkable(geom.V(0.6, 0.01)), "on the straight side")
	assert.True(t, space.Walkable(geom.V(0.1, 0.2)), "off the round end")
}

func TestTileShapePlacement(t *testing.T) {
	const shape = `<objectgroup><object x="0" y="0" width="4" height="2"/></objectgroup>`
	const tall = `tilewidth="10" tileheight="20"><tile id="0">` + shape + `</tile>`
	inCell := func(flags uint32) string { return tileLayer("l", 0, 0, 0, 0, 0, 1|flags<<28) }
	asObject := func(more string) string { return objectLayer(`<object gid="1" x="20" y="20" ` + more + `/>`) }
	for _, c := range []struct {
		name, set, layer string
		want             geom.Rect
	}{
		{"a tall tile grows up", tall, inCell(0), geom.R(1, 0, 1.4, 0.2)},
		{"flipped both ways", tall, inCell(0b1100), geom.R(1.6, 1.8, 2, 2)},
		{"all three flips", tall, inCell(0b1110), geom.R(2.8, 1.6, 3, 2)},
		{"the hexagons' bit is ignored", tall, inCell(0b0001), geom.R(1, 0, 1.4, 0.2)},
		{"the offset is not flipped", tall + `<tileoffset x="3" y="1"/>`, inCell(0b1000), geom.R(1.9, 0.1, 2.3, 0.3)},
		{"scaled to the cell", `tilerendersize="grid" ` + tall, inCell(0), geom.R(1, 1, 1.4, 1.1)},
		{"fitted to the cell", `tilerendersize="grid" fillmode="preserve-aspect-fit" ` + tall, inCell(0), geom.R(1.25, 1, 1.45, 1.1)},
		{"its own image's size", `tilewidth="99" tileheight="99"><tile id="0"><image width="10" height="15"/>` + shape + `</tile>`, inCell(0), geom.R(1, 0.5, 1.4, 0.7)},
		{"a part of its image", `tilewidth="99" tileheight="99"><tile id="0" width="10" height="15"><image width="64" height="64"/>` + shape + `</tile>`, inCell(0), geom.R(1, 0.5, 1.4, 0.7)},
		{"a turned shape", `tilewidth="10" tileheight="10"><tile id="0"><objectgroup><object x="5" width="4" height="2" rotation="90"/></objectgroup></tile>`, inCell(0), geom.R(1.3, 1, 1.5, 1.4)},
		{"an object with no size", tall, asObject(``), geom.R(2, 0, 2.4, 0.2)},
		{"a stretched object", tall, asObject(`width="20" height="10"`), geom.R(2, 1, 2.8, 1.1)},
		{"anchored at its centre", `objectalignment="center" ` + tall, asObject(``), geom.R(1.5, 1, 1.9, 1.2)},
		{"anchored at its top right", `objectalignment="topright" ` + tall, asObject(``), geom.R(1, 2, 1.4, 2.2)},
		{"an object with no shapes is its box", `tilewidth="10" tileheight="20">`, asObject(`rotation="90"`), geom.R(2, 2, 4, 3)},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := mustParse(t, tmx(`<tileset firstgid="1" `+c.set+`</tileset>`+c.layer), allSolid)
			assertRect(t, c.want, geom.BoundsOf(onlyPart(t, s).Points...))
		})
	}
}

func TestShapelessTileObjectStandsOnItsDiamond(t *testing.T) {
	s := mustParse(t, `<map orientation="isometric" width="6" height="4" tilewidth="111" tileheight="64">
		<tileset firstgid="1" tilewidth="111" tileheight="200"/>`+objectLayer(`<object gid="1" x="192" y="128"/>`)+`</map>`, allSolid)
	assertPoints(t, points(2, 1, 3, 1, 3, 2, 2, 2), onlyPart(t, s).Points)
}

func TestHexagonalTilesTurn(t *testing.T) {
	for flags, degrees := range map[uint32]float64{0: 0, 0b0010: 60, 0b0001: 120, 0b0011: 180} {
		s := mustParse(t, `<map orientation="hexagonal" width="4" height="3" tilewidth="10" tileheight="10" hexsidelength="4">`+
			tileset(`<tile id="0"><objectgroup><object x="5" y="5"><polyline points="0,0 4,0"/></object></objectgroup></tile>`)+
			tileLayer("l", 1|flags<<28)+`</map>`, allSolid)
		middle := geom.V(0.5, 0.5)
		assertPoints(t, []geom.Vec{middle, middle.Add(geom.V(0.4, 0).Turn(degrees))}, onlyPart(t, s).Points)
	}
}

func TestHexagonsOfOddSizesDoNotDrift(t *testing.T) {
	for attributes, want := range map[string]geom.Rect{
		`tilewidth="29" tileheight="33" hexsidelength="17"`:                 geom.R(28, 50, 56, 83),
		`tilewidth="28" tileheight="32" hexsidelength="17"`:                 geom.R(28, 48, 56, 79),
		`tilewidth="33" tileheight="29" hexsidelength="17" staggeraxis="x"`: geom.R(25, 70, 58, 98),
	} {
		s := mustParse(t, `<map orientation="hexagonal" width="4" height="3" `+attributes+`>`+tileLayer("l", 0, 0, 0, 0, 0, 0, 0, 0, 0, 1)+`</map>`, allSolid)
		assertRect(t, want, geom.BoundsOf(level.Mapped(onlyPart(t, s).Points, s.View.ToScreen)...))
	}
}

func TestShapesThatFillTheirCellsMerge(t *testing.T) {
	s := mustParse(t, tmx(tileset(`<tile id="0"><objectgroup><object width="10" height="10"/></objectgroup></tile>`)+
		tileLayer("l", 1, 1, 1|1<<31, 0, 1, 1, 1)), scenario.Options{})
	assert.ElementsMatch(t, points(0, 0, 3, 0, 3, 2, 0, 2), onlyPart(t, s).Points)
}

// A tiling says, from the editor's formulas alone, which pixels a cell covers.
type tiling struct {
	orientation   string
	width, height float64
	side          float64
	staggerX      bool
	shifted       int // the parity of the shifted rows or columns
}

const tilingSide = 7

func (g tiling) covers(x, y int, p geom.Vec) bool {
	w, h := g.width, g.height
	switch g.orientation {
	case "orthogonal":
		return math.Floor(p.X/w) == float64(x) && math.Floor(p.Y/h) == float64(y)
	case "isometric":
		return math.Abs(p.X-float64(x-y+tilingSide)*w/2)/w+math.Abs(p.Y-float64(x+y+1)*h/2)/h < 0.5
	}
	if g.staggerX {
		x, y, w, h, p = y, x, h, w, geom.V(p.Y, p.X)
	}
	middle := geom.V((float64(x)+0.5)*w, float64(y)*(h+g.side)/2+h/2)
	if y&1 == g.shifted {
		middle.X += w / 2
	}
	across := math.Abs(p.X-middle.X) / w
	return across < 0.5 && math.Abs(p.Y-middle.Y) < h/2-across*(h-g.side)
}

func TestOutlinesCoverJustTheirCells(t *testing.T) {
	tilings := []tiling{{orientation: "orthogonal", width: 16, height: 10}, {orientation: "isometric", width: 111, height: 64}}
	for _, staggerX := range []bool{false, true} {
		for shifted := range 2 {
			tilings = append(tilings, tiling{"staggered", 64, 32, 0, staggerX, shifted}, tiling{"hexagonal", 28, 32, 12, staggerX, shifted})
		}
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for _, g := range slices.Repeat(tilings, 6) {
		first, offset := -rng.IntN(4), geom.V(float64(rng.IntN(9)), float64(rng.IntN(9)))
		cells := make([]uint32, tilingSide*tilingSide)
		for i := range cells {
			cells[i] = rng.Uint32N(2)
		}
		s := mustParse(t, fmt.Sprintf(`<map orientation=%q infinite="1" width="%d" height="%[2]d" tilewidth="%g" tileheight="%g"
			hexsidelength="%g" staggeraxis=%q staggerindex=%q>%s<layer offsetx="%g" offsety="%g"><data encoding="csv">
			<chunk x="%d" y="%[11]d" width="%[2]d" height="%[2]d">%[12]s</chunk></data></layer></map>`,
			g.orientation, tilingSide, g.width, g.height, g.side, map[bool]string{true: "x", false: "y"}[g.staggerX],
			[]string{"even", "odd"}[g.shifted], tileset(""), offset.X, offset.Y, first, csv(cells)), allSolid)
		area := s.Bounds.Grow(1)
		s.Bounds, s.Floor = area, nil
		space := spaceOf(t, s)
		for range 400 {
			p := area.Min.Add(geom.V(rng.Float64()*area.Size().X, rng.Float64()*area.Size().Y))
			covered := false
			for i, cell := range cells {
				covered = covered || cell != 0 && g.covers(first+i%tilingSide, first+i/tilingSide, s.View.ToScreen(p).Sub(offset))
			}
			require.Equal(t, covered, !space.Walkable(p), "%+v at %v", g, p)
		}
	}
}

func TestZigzagEdgeOfAStaggeredMapIsItsFloor(t *testing.T) {
	s := mustParse(t, `<map orientation="staggered" staggeraxis="y" staggerindex="odd" width="2" height="2" tilewidth="65" tileheight="33"/>`, scenario.Options{})
	assert.Equal(t, scenario.View{true, geom.V(64, 32), geom.V(32, 0)}, s.View, "odd sizes are rounded down")
	assert.Equal(t, geom.R(0, -1, 3, 1), s.Bounds)
	assert.Equal(t, "#.. ..#", sketch(t, s))
}
