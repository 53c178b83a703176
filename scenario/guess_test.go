package scenario

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridless/gridless/geom"
)

func TestGuessByLayerName(t *testing.T) {
	for want, names := range map[int][]string{
		1: {"Collision", "collisions2", "mapcolliders", "SOLID_tiles", "Walls", "outerWall", "Obstacles", "not walkable", "Impassable"},
		0: {"Ground", "Wallpaper", "wall shadows", "Wall Tops", "NoCollision", "non-solid", "Walkable", "Consolidated", "Objects"},
	} {
		for _, name := range names {
			assert.Len(t, mustParse(t, tmx(tileset("")+tileLayer(name, 1)), Options{}).Colliders, want, name)
		}
	}
}

func TestGuessByProperty(t *testing.T) {
	for want, properties := range map[int][][2]string{
		1: {{"collides", "true"}, {"is_solid", "1"}, {"hasCollider", ""}, {"walkable", "false"}, {"CollisionType", "Fixed"}, {"isWall", "true"}, {"noCollision", "false"}},
		0: {{"collides", "false"}, {"solid", "0"}, {"walkable", "true"}, {"collisionType", "Passive"}, {"collisionMask", "3"}, {"wallColor", "red"}, {"noCollision", "true"}},
	} {
		for _, p := range properties {
			mark := property(p[0], p[1])
			for _, body := range []string{
				objectLayer(cellObject(0, 0, "", mark)),
				objectLayer(mark + cellObject(0, 0, "", "")),
				`<group>` + mark + objectLayer(cellObject(0, 0, "", "")) + `</group>`,
				tileset(`<tile id="0">`+mark+`</tile>`) + tileLayer("l", 1),
			} {
				assert.Len(t, mustParse(t, tmx(body), Options{}).Colliders, want, body)
			}
		}
	}
}

func TestMostParticularClueDecides(t *testing.T) {
	set := tileset(`<tile id="1">` + property("collides", "true") + `</tile><tile id="2">` + property("collides", "false") + `</tile>
		<tile id="3"><objectgroup><object x="1" y="1" width="8" height="8"/></objectgroup></tile>`)
	for layer, want := range map[string]string{
		"Ground":    ".#.#",
		"Collision": "##.#",
		"Walls":     ".#.#", // Art, since some of its tiles are marked.
	} {
		assert.Equal(t, want+" .... ....", sketch(t, mustParse(t, tmx(set+tileLayer(layer, 1, 2, 3, 4)), Options{})), layer)
	}
}

func TestGuessKeepsWhatIsMarkedSolidOnTheFloor(t *testing.T) {
	onFloor := samples(t).mustLoad(t, "town.tmx", Options{Floor: selectors(t, "Ground")})
	assert.False(t, spaceOf(t, onFloor).Walkable(geom.V(7, 2)))
	asRegion := samples(t).mustLoad(t, "town.tmx", Options{Regions: []RegionSelector{{Selector: selectors(t, "class=pond")[0], Cost: 4}}})
	assert.Equal(t, 4.0, spaceOf(t, asRegion).CostAt(geom.V(7, 2), nil))
}

func TestGuessSaysWhatItTook(t *testing.T) {
	s := samples(t).mustLoad(t, "town.tmx", Options{})
	assert.Equal(t, []string{
		`not solid (guessed): 1 object of layer "Logic/Colliders", by the class "ROAD"`,
		`solid (guessed): 4 cells of layer "Ground", by the property "collides"`,
		`solid (guessed): 2 cells of layer "Trees", by tile collision shapes`,
		`solid (guessed): 2 objects of layer "Logic/Colliders", by the class "WALL"`,
		`solid (guessed): 1 object of layer "Logic/Colliders", by the name "Colliders"`,
	}, s.Notes)
	assert.Empty(t, s.Warnings)
}

func TestGuessNamesWhatHasNoAreaInASolidLayer(t *testing.T) {
	s := mustParse(t, tmx(`<objectgroup name="Collision"><object width="9" height="9"/><object><ellipse/></object>
		<object name="spawn"><point/></object></objectgroup>`), Options{})
	assert.Len(t, s.Colliders, 1)
	assertWarns(t, s, `left out 1 object of layer "Collision" with no area`)
}

func TestGuessThatFindsNothingListsWhatThereIs(t *testing.T) {
	s := mustParse(t, tmx(objectLayer(cellObject(0, 0, `class="Haus"`, ""))), Options{})
	assert.Empty(t, s.Colliders)
	assertWarns(t, s, `nothing in the level looks solid; pick the obstacles with a "solid" selector; the level has the layers: "o"; classes: "Haus"`)
}

func TestNotesAndWarningsAreFew(t *testing.T) {
	layers := ""
	for i := range 100 {
		layers += fmt.Sprintf(`<objectgroup name="walls %d"><object width="1"/><object/></objectgroup>`, i)
	}
	s := mustParse(t, tmx(layers), Options{})
	assert.Len(t, s.Colliders, 100)
	assert.Equal(t, []string{"solid (guessed): and 60 more like these"}, s.Notes[40:])
	assert.Equal(t, []string{"there are more warnings, which are not shown"}, s.Warnings[50:])
}
