package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

func TestGuessByLayerName(t *testing.T) {
	for want, names := range map[int][]string{
		1: {"Collision", "collisions2", "mapcolliders", "SOLID_tiles", "Walls", "outerWall", "Obstacles", "not walkable", "Impassable"},
		0: {"Ground", "Wallpaper", "wall shadows", "Wall Tops", "NoCollision", "non-solid", "Walkable", "Consolidated", "Objects"},
	} {
		for _, name := range names {
			assert.Len(t, mustParse(t, tmx(tileset("")+tileLayer(name, 1)), scenario.Options{}).Colliders, want, name)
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
				assert.Len(t, mustParse(t, tmx(body), scenario.Options{}).Colliders, want, body)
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
		assert.Equal(t, want+" .... ....", sketch(t, mustParse(t, tmx(set+tileLayer(layer, 1, 2, 3, 4)), scenario.Options{})), layer)
	}
}

func TestGuessKeepsWhatIsMarkedSolidOnTheFloor(t *testing.T) {
	onFloor := samples(t).mustLoad(t, "town.tmx", scenario.Options{Floor: selectors(t, "Ground")})
	assert.False(t, spaceOf(t, onFloor).Walkable(geom.V(7, 2)))
	asRegion := samples(t).mustLoad(t, "town.tmx", scenario.Options{Regions: []scenario.RegionSelector{{Selector: selectors(t, "class=pond")[0], Cost: 4}}})
	assert.Equal(t, 4.0, spaceOf(t, asRegion).CostAt(geom.V(7, 2), nil))
}

func TestGuessSaysWhatItTook(t *testing.T) {
	s := samples(t).mustLoad(t, "town.tmx", scenario.Options{})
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
		<object name="spawn"><point/></object></objectgroup>`), scenario.Options{})
	assert.Len(t, s.Colliders, 1)
	assertWarns(t, s, `left out 1 object of layer "Collision" with no area`)
}

func TestGuessThatFindsNothingListsWhatThereIs(t *testing.T) {
	s := mustParse(t, tmx(objectLayer(cellObject(0, 0, `class="Haus"`, ""))), scenario.Options{})
	assert.Empty(t, s.Colliders)
	assertWarns(t, s, `nothing in the level looks solid; pick the obstacles with a "solid" selector; the level has the layers: "o"; classes: "Haus"`)
}

func TestNotesAndWarningsAreFew(t *testing.T) {
	layers := ""
	for i := range 100 {
		layers += fmt.Sprintf(`<objectgroup name="walls %d"><object width="1"/><object/></objectgroup>`, i)
	}
	s := mustParse(t, tmx(layers), scenario.Options{})
	assert.Len(t, s.Colliders, 100)
	assert.Equal(t, []string{"solid (guessed): and 60 more like these"}, s.Notes[40:])
	assert.Equal(t, []string{"there are more warnings, which are not shown"}, s.Warnings[50:])
}

func TestExplicitCollidersOutrankAName(t *testing.T) {
	const marked = `<object x="0" y="0" width="10" height="10"><properties><property name="collides" value="true"/></properties></object>`
	for _, c := range []struct{ others, want, warning string }{
		{"", "#### ....", ""},
		{`<objectgroup name="Collision">` + cellObject(0, 1, "", "") + `</objectgroup>`, ".... #...", `since the layer "Collision" holds colliders`},
		{tileLayer("Collisions", 1), "#... ....", `the tiles of layer "Walls" were not taken as solid for the name "Walls"`},
		{objectLayer(cellObject(0, 1, `class="BoxCollider"`, "")), ".... #...", "holds colliders"},
		{objectLayer(marked), "#... ....", "since solid objects lie over them"},
		{objectLayer(strings.Replace(marked, `y="0"`, `y="10"`, 1)), "#### #...", ""},
		{`<objectgroup name="Collision"/>`, "#### ....", ""},
	} {
		s := mustParse(t, tmx(tileset("")+tileLayer("Walls", 1, 1, 1, 1)+c.others), scenario.Options{})
		assert.Equal(t, c.want+" ....", sketch(t, s), c.others)
		if assertWarns(t, s, c.warning); c.warning == "" {
			assert.Empty(t, s.Warnings)
		}
	}
}

func TestEventsAreNotSolidForTheirNames(t *testing.T) {
	for body, want := range map[string]int{
		objectLayer(cellObject(0, 0, `name="guard stops blocking" class="event"`, "")):                    0,
		`<objectgroup name="Collision">` + cellObject(0, 0, `name="trigger area"`, "") + `</objectgroup>`: 0,
		objectLayer(cellObject(0, 0, `name="wall trigger"`, "")):                                          0,
		objectLayer(cellObject(0, 0, `name="trigger the falling wall"`, "")):                              0,
		objectLayer(cellObject(0, 0, "", property("onCollide", "open"))):                                  0,
		`<objectgroup name="Events">` + cellObject(0, 0, `name="path blocked"`, "") + `</objectgroup>`:    0,
		`<objectgroup name="Collision triggers">` + cellObject(0, 0, "", "") + `</objectgroup>`:           0,
		objectLayer(cellObject(0, 0, `class="event"`, property("collides", "true"))):                      1,
		objectLayer(cellObject(0, 0, "", property("bodyType", "Static"))):                                 1,
		objectLayer(cellObject(0, 0, "", property("bodyType", "dynamic"))):                                0,
		objectLayer(cellObject(0, 0, "", property("bodyType", "static")+property("sensor", "true"))):      0,
	} {
		body = strings.ReplaceAll(body, "</properties><properties>", "")
		assert.Len(t, mustParse(t, tmx(body), scenario.Options{}).Colliders, want, body)
	}
}

func TestNotesAndWarningsNameWhatTheyCount(t *testing.T) {
	s := samples(t).edited(t, keep, "Terrain", "Collisions").mustLoad(t, keep, scenario.Options{})
	assert.Contains(t, s.Notes, `solid (guessed): 1 cell of layer "Hall/Collisions", by the name "Collisions", with the values "marsh"`)
	s = mustParse(t, tmx(objectLayer(`<object id="4" name="far" x="400" width="9" height="9"/><object id="5"><point/></object>`)), allSolid)
	assertWarns(t, s, `1 collider: "far #4"`)
	assertWarns(t, s, `size 0): "#5"`)
}
