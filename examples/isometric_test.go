package examples_test

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// wallOn loads a map with some attributes, whose one object is a wall.
func wallOn(t *testing.T, attributes, layer, object string) *scenario.Scenario {
	tmx := `<map width="6" height="4" ` + attributes + `><objectgroup name="Walls" ` + layer + `><object id="1" ` + object + `/></objectgroup></map>`
	level, err := scenario.Load(fstest.MapFS{"map.tmx": {Data: []byte(tmx)}}, "map.tmx", scenario.Options{})
	require.NoError(t, err)
	return level
}

// These are the figures of docs/isometric-games.md.
func TestWhatThePageOnIsometricGamesSays(t *testing.T) {
	const isometric, box = `orientation="isometric" tilewidth="64" tileheight="32"`, `x="64" y="32" width="64" height="32"`
	level := wallOn(t, isometric, "", box)
	assert.Equal(t, geom.R(2, 1, 4, 2), level.Colliders[0].Shape.Bounds())
	assert.Equal(t, geom.V(160, 48), level.View.ToScreen(geom.V(2, 1)))
	assert.Equal(t, geom.R(1, 0, 3, 1), wallOn(t, isometric, `offsety="-32"`, box).Colliders[0].Shape.Bounds(), "an offset is read as position")

	iso := geom.Iso{TileWidth: 64, TileHeight: 32}
	assert.Equal(t, geom.V(-1, -1), iso.ToGround(geom.V(0, -32)), "up")
	assert.Equal(t, geom.V(0.5, -0.5), iso.ToGround(geom.V(32, 0)), "right, and half as far")
	var rim []geom.Vec
	for degrees := 0.0; degrees < 360; degrees += 15 {
		rim = append(rim, iso.ToScreen(geom.V(0.3, 0).Turn(degrees)))
	}
	assert.InDelta(t, 0, geom.BoundsOf(rim...).Size().Dist(geom.V(64, 32).Scale(0.3*math.Sqrt2)), 1e-9, "a body's ellipse")

	staggered := wallOn(t, `orientation="staggered" staggeraxis="y" staggerindex="odd" tilewidth="65" tileheight="33"`, "", box)
	assert.Equal(t, geom.V(64, 32), staggered.View.Tile)
	assert.Equal(t, geom.V(32, 16), staggered.View.ToScreen(geom.V(0.5, 0.5)), "the middle of cell (0, 0)")
	assert.Negative(t, staggered.Bounds.Min.Y)
	assert.Equal(t, geom.V(96, 48), staggered.View.ToScreen(staggered.Colliders[0].Shape.Centroid()), "objects are in pixels")
}
