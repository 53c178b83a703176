package scenario_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

func object(attributes string, properties ...string) string {
	text := ""
	for pair := range slices.Chunk(properties, 2) {
		text += fmt.Sprintf(`<property name=%q value=%q/>`, pair[0], pair[1])
	}
	return "<object " + attributes + "><properties>" + text + "</properties></object>"
}

const bareGame = `{"level": {"maps": "maps", "start": "town"}}`

func TestWarpsFindTheirMapAndEntry(t *testing.T) {
	cave := tmx(objectLayer(object(`id="1" name="Player" x="5" y="5"`, "pos", "north") + object(`id="2" name="Player" x="25" y="5"`, "pos", "south") +
		object(`id="3" name="ledge" x="15" y="15"`) + object(`id="4" class="Warp" x="30" y="5"`, "map", "town", "entry", "well")))
	for warp, want := range map[string]geom.Vec{
		object(`class="Warp"`, "map", "../maps/deep_cave.tmx", "target", "ledge"): {X: 1.5, Y: 1.5},
		object(`class="Transition"`, "target", "deep_cave", "pos", "north"):       {X: 0.5, Y: 0.5},
		object(`class="Door"`, "to_map", "Deep Cave", "to_x", "2", "to_y", "1"):   {X: 2.5, Y: 1.5},
		object(`class="Portal"`, "scene", "deep_cave", "entry", "3"):              {X: 1.5, Y: 1.5},
		object(`class="Portal" name="DEEP_CAVE"`):                                 {X: 2.5, Y: 0.5},
	} {
		town := tmx(objectLayer(warp + object(`name="well" x="9" y="9"`)))
		s := files{"g.json": bareGame, "maps/town.tmx": town, "maps/deep_cave.tmx": cave, "maps/items.json": "[1]"}.mustLoad(t, "g.json", scenario.Options{})
		require.Len(t, s.Maps, 2)
		require.Len(t, design.Of(s).Warps, 1, warp)
		found := design.Of(s).Warps[0]
		assert.Equal(t, design.Warp{Map: 1, To: design.Spot{At: want}, Entry: found.Entry}, found, warp)
		assert.Empty(t, s.Links)
	}
}

func TestTwoExitsAreNoTeleport(t *testing.T) {
	options := scenario.Options{Solid: []scenario.Selector{}, Links: []scenario.LinkSelector{{Selector: scenario.Selector{Class: []string{"Warp"}}}}}
	for _, objects := range []string{
		object(`class="Warp"`, "map", "a.tmx") + object(`class="Warp" x="20"`, "map", "b.tmx"),
		object(`class="Warp" name="Exit"`) + object(`class="Warp" name="Exit" x="20"`),
		object(`class="Warp"`, "map", "a.tmx", "target", "door") + object(`name="door" x="20"`),
	} {
		assert.Empty(t, mustParse(t, tmx(objectLayer(objects)), options).Links, objects)
	}
}

func TestWhichMapsAGameHas(t *testing.T) {
	folder := files{"maps/town.tmx": tmx(""), "maps/a/room.tmx": tmx(""), "maps/b/room.tmx": tmx(""), "maps/test1.tmx": tmx(""), "maps/.old/x.tmx": "<"}
	for maps, want := range map[string][]string{
		`"maps"`:                           {"test1", "town", "a/room", "b/room"},
		`["maps", "!test*", "!maps/b"]`:    {"town", "room"},
		`["maps/t*.tmx", "maps/town.tmx"]`: {"test1", "town"},
	} {
		var names []string
		for _, m := range folder.with("g.json", `{"level": {"maps": `+maps+`}}`).mustLoad(t, "g.json", scenario.Options{}).Maps {
			names = append(names, m.Name)
		}
		assert.Equal(t, want, names, maps)
	}
	assert.Equal(t, "town", folder.with("g.json", bareGame).mustLoad(t, "g.json", scenario.Options{Level: "Town"}).Name)
	for text, says := range map[string]string{
		`{"level": {"maps": "mops/*"}}`:                        `no map is at "mops/*"`,
		`{"level": {"maps": "maps", "start": "twon"}}`:         `did you mean "town"?`,
		`{"level": {"maps": "maps", "solid": "Walls"}}`:        "nothing in any map matches the solid selector",
		`{"level": {"maps": "maps"}, "trips": []}`:             `"trips" belongs to one map`,
		`{"level": {"maps": "maps"}, "accept": {"name": "x"}}`: `"why" needs the reason`,
	} {
		_, err := folder.with("g.json", text).load("g.json", scenario.Options{})
		assert.ErrorContains(t, err, says)
	}
}

func TestWhatHasAHitboxOrOnlyBlocksLightIsNotSolid(t *testing.T) {
	const hitbox = `<objectgroup><object x="1" y="1" width="8" height="8"/></objectgroup>`
	property := func(name string) string {
		return `<properties><property name="` + name + `" value="true"/></properties>`
	}
	for tile, solids := range map[string]int{
		`type="Crate">` + hitbox: 1, `type="Player">` + hitbox: 0, `type="Gold coin">` + hitbox: 0, `type="Boss">` + hitbox: 0, `type="Trigger">` + hitbox: 0,
		`type="Player wall">` + hitbox: 1, `type="IsBlockingView">`: 0, `type="IsBlockingMovement">`: 1,
		`>` + property("blockingLight"): 0, `>` + property("blockingWalkAndSight"): 1, `>` + property("collide_up"): 0,
	} {
		text := tmx(tileset(`<tile id="0" `+tile+`</tile>`) + objectLayer(`<object gid="1" x="10" y="10"/>`))
		assert.Len(t, mustParse(t, text, scenario.Options{}).Colliders, solids, tile)
	}
}

func TestABridgeOpensWhatIsUnderIt(t *testing.T) {
	const bridge = `<objectgroup name="Bridges"><object x="5" y="10" width="20" height="10"/></objectgroup>`
	river := func(layer string) string {
		return `<objectgroup name="` + layer + `">` + object(`name="river" x="10" y="0" width="10" height="30"`, "collides", "true") + `</objectgroup>`
	}
	crosses := func(text string, options scenario.Options) bool {
		return spaceOf(t, mustParse(t, tmx(text), options)).Clear(geom.V(0.5, 1.5), geom.V(2.5, 1.5))
	}
	assert.True(t, crosses(river("Water")+bridge, scenario.Options{}))
	assert.False(t, crosses(bridge+river("Water"), scenario.Options{}), "it is drawn under the water")
	assert.False(t, crosses(river("Collision")+bridge, scenario.Options{}), "the game would not know of it")
	assert.True(t, crosses(river("Collision")+bridge, scenario.Options{Walkable: []scenario.Selector{{Layer: []string{"Bridges"}}}}))
	assert.Equal(t, geom.R(1, 0, 2, 3), mustParse(t, tmx(river("Water")+bridge), scenario.Options{}).Colliders[0].Shape.Bounds())
}

func TestDecksFromObjects(t *testing.T) {
	level := tmx(objectLayer(object(`name="span" class="Deck" x="10" y="10" width="20" height="10"`, "height", "3") +
		`<object class="Seam" x="10.4" y="9.7"><polyline points="0,0 -0.3,10"/></object>` +
		object(`name="toll" class="Wall" x="20" y="10" width="2" height="2"`, "deck", "span")))
	options := scenario.Options{Decks: []scenario.Selector{{Class: []string{"Deck"}}}, Seams: []scenario.Selector{{Class: []string{"Seam"}}}}
	s := mustParse(t, level, options)
	assert.Equal(t, []scenario.Deck{{Name: "span", Floor: []collider.Shape{box(1, 1, 3, 2)}, Height: collider.Flat(3), Seams: []scenario.Seam{{From: geom.V(1, 1), To: geom.V(1, 2)}}}}, s.Decks)
	assert.Equal(t, "span", s.Colliders[0].Deck)

	ramp := objectLayer(`<object name="ramp" class="Deck" x="0" y="10" width="10" height="10"/><object class="Seam" x="0" y="10"><polyline points="0,0 0,10"/></object>`)
	s = mustParse(t, strings.Replace(level, "</map>", ramp+"</map>", 1), options)
	assert.Equal(t, collider.Slope(geom.V(0, 1.5), 0, geom.V(1, 1.5), 3), s.Decks[1].Height)

	_, err := parse(strings.Replace(level, `x="10.4"`, `x="15"`, 1), options)
	assert.ErrorContains(t, err, "lies on the outline of no deck")
}

func TestSpawnsThatArePainted(t *testing.T) {
	for _, c := range []struct {
		tile, layer string
		spawns      int
	}{
		{`type="PlayerSpawn">`, "Markers", 1}, {`>`, "Player start", 1}, {`><properties><property name="spawn" value="true"/></properties>`, "Markers", 1},
		{`type="BossSpawn">`, "Markers", 0}, {`>`, "Enemy spawns", 0}, {`>`, "PlayerLevel", 0},
	} {
		s := mustParse(t, tmx(tileset(`<tile id="0" `+c.tile+`</tile>`)+tileLayer(c.layer, 0, 1)), scenario.Options{})
		require.Len(t, s.Places, c.spawns, c)
		for _, place := range s.Places {
			assert.Equal(t, scenario.Spawn, place.Role)
			assert.Equal(t, geom.V(1.5, 0.5), place.At)
		}
	}
}

func TestATileMarkedWalkableOpensTerrainAndNoWall(t *testing.T) {
	set := tileset(`<tile id="0"><properties><property name="walkable" value="false"/></properties></tile><tile id="1"><properties><property name="walkable" value="true"/></properties></tile>`)
	for layer, solids := range map[string]int{"Ground": 0, "Houses": 1} {
		assert.Len(t, mustParse(t, tmx(set+tileLayer(layer, 1)+tileLayer("Details", 2)), scenario.Options{}).Colliders, solids, layer)
	}
}
