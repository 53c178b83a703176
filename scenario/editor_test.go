package scenario_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

func TestMoversAndGroups(t *testing.T) {
	s, v := version1(t, "movers.json"), geom.V
	gate, water := []collider.Kind{"Blue Gate"}, []collider.Kind{"water"}
	assert.True(t, s.ExpectReachable)
	assert.Equal(t, collider.Mover{Radius: 0.2, Passes: gate, KeepsOff: water}, s.Mover())
	assert.Equal(t, []scenario.Group{
		{
			Count: 4, From: v(1, 5), To: v(10, 6), Target: "keep", Speed: 1, Radius: 0.2, Priority: 2,
			Mover: new(s.Mover()), Formation: &scenario.Formation{Shape: "box", Spacing: 0.5, Facing: v(0, 1)},
		},
		{
			Count: 2, From: v(1, 7), To: v(7, 7), Speed: 1, Radius: 0.3,
			Mover: &collider.Mover{Radius: 0.3, KeepsTo: water}, Formation: &scenario.Formation{Slots: points(0, 0, -1, 0), Facing: v(1, 1)},
		},
		{Count: 1, From: v(1, 5), To: v(8, 5), Speed: 1, Radius: 0.2, Formation: &scenario.Formation{Shape: "line"}},
	}, s.Groups)
	assert.Equal(t, []scenario.Link{{Name: "", Link: collider.Link{From: v(1.5, 1.5), To: v(6.5, 1.5), Cost: 2, Kind: "magic"}}}, s.Links)

	world, err := s.World()
	require.NoError(t, err)
	space, err := world.Snapshot().SpaceFor(s.Mover())
	require.NoError(t, err)
	assert.True(t, space.Walkable(v(4.5, 3)), "in the gate")
	assert.False(t, space.Walkable(v(4.5, 1)), "in the wall")
	assert.False(t, space.Walkable(v(4, 5.9)), "by the water")
	assertWarns(t, mustParse(t, `{"passes": "gaet"}`, scenario.Options{}), `"passes" names the "kind" "gaet", which no collider has`)
}

func TestObjectsKeepTheirIdentity(t *testing.T) {
	s := samples(t).mustLoad(t, "warps.tmx", scenario.Options{})
	var got []string
	for _, c := range s.Colliders {
		got = append(got, fmt.Sprint(c.Object, " ", c.Role))
	}
	for _, p := range s.Places {
		got = append(got, fmt.Sprint(label(p), " ", p.Role))
	}
	assert.Equal(t, []string{
		`#1, layer "Walls" `, `"portcullis" (Gate, #2, layer "Walls") `, `Chest, #3, layer "Walls" destination`,
		"Player 1 spawn", "Warp destination", "landing destination", "EnemySpawn destination", "camera limit scenery",
	}, got)
	assert.Equal(t, geom.R(1, 1, 2, 2), s.Places[1].Area)

	for name, want := range map[string]geom.Vec{"player 1": geom.V(0.5, 0.5), "#6": geom.V(6.5, 1.5), "chest": geom.V(10.5, 0.5)} {
		at, index, err := s.Find(name)
		require.NoError(t, err)
		assert.Equal(t, want, at)
		assert.Equal(t, name == "chest", index == 2)
	}
	_, _, err := s.Find("landnig")
	assert.ErrorContains(t, err, `did you mean "landing"?`)
}

func TestLinksBetweenObjects(t *testing.T) {
	warp := func(id, x int, name, inside string) string {
		return fmt.Sprintf(`<object id="%d" name=%q class="warp" x="%d" y="0">%s</object>`, id, name, 10*x, inside)
	}
	to := func(name, kind, value string) string {
		return fmt.Sprintf(`<properties><property name=%q type=%q value=%q/></properties>`, name, kind, value)
	}
	for _, c := range []struct{ selector, objects, want string }{
		{"", warp(1, 1, "", to("other", "object", "2")) + warp(2, 2, "", ""), "1>2"},
		{"", warp(1, 1, "", to("other", "object", "2")) + warp(2, 2, "", to("other", "object", "1")), "1=2"},
		{"", warp(1, 1, "", to("Destination", "string", "Cave")) + warp(2, 2, "cave", ""), "1>2"},
		{"", warp(1, 1, "pipe", "") + warp(2, 2, "pipe", "") + warp(3, 3, "odd", ""), "1=2 lone"},
		{"", warp(1, 1, "", `<polyline points="0,0 5,5 20,0"/>`), "1=3"},
		{"", warp(1, 1, "door", to("target", "file", "b.tmx")) + warp(2, 2, "door", to("target", "file", "b.tmx")), "lone"},
		{",to=channel", warp(1, 1, "", to("channel", "string", "red")) + warp(2, 2, "", to("channel", "string", "red")), "1=2"},
		{",to=channel", warp(1, 1, "", to("channel", "int", "2")) + warp(2, 2, "", to("channel", "int", "2")), "1>2"},
		{",both_ways=true", warp(1, 1, "", to("to", "int", "2")) + warp(2, 2, "", ""), "1=2"},
	} {
		links, err := scenario.ParseLinkSelectors("class=warp" + c.selector)
		require.NoError(t, err)
		again, err := scenario.ParseLinkSelectors(links[0].String())
		require.NoError(t, err)
		assert.Equal(t, links, again)
		s, got := mustParse(t, tmx(objectLayer(c.objects)), scenario.Options{Solid: []scenario.Selector{}, Links: links}), ""
		for _, link := range s.Links {
			assert.True(t, link.Free)
			got += fmt.Sprintf(" %g%s%g", link.From.X, map[bool]string{true: ">", false: "="}[link.OneWay], link.To.X)
		}
		if len(s.Warnings) > 0 {
			got += " lone"
		}
		assert.Equal(t, " "+c.want, got, c.objects)
	}
}

func TestLinksToPositions(t *testing.T) {
	warp := func(properties ...string) string {
		text := ""
		for pair := range slices.Chunk(properties, 2) {
			text += fmt.Sprintf(`<property name=%q value=%q/>`, pair[0], pair[1])
		}
		return `<object name="To first floor" class="warp" x="5" y="5"><properties>` + text + `</properties></object>`
	}
	options := scenario.Options{Solid: []scenario.Selector{}, Links: []scenario.LinkSelector{{Selector: scenario.Selector{Class: []string{"warp"}}}}}
	ends := func(s *scenario.Scenario) (to []geom.Vec) {
		assert.Empty(t, s.Warnings)
		for _, link := range s.Links {
			assert.True(t, link.OneWay)
			to = append(to, link.To)
		}
		return to
	}
	inn := func(objects string) *scenario.Scenario {
		return files{"inn.tmx": tmx(objectLayer(objects))}.mustLoad(t, "inn.tmx", options)
	}
	out := warp("dest_map", "town", "dest_x", "90", "dest_y", "1")
	s := inn(warp("dest_map", `maps\Inn.tmx`, "dest_x", "2", "dest_y", "1") + out + out)
	assert.Equal(t, []geom.Vec{{X: 2.5, Y: 1.5}}, ends(s), "two doors to one other map are no pair")
	assert.Contains(t, s.Notes, "links: 1 link, by class=warp; the positions to which they lead were taken as cells; left out 2 ways to other maps")
	assert.Equal(t, scenario.Destination, s.Places[0].Role, "a warp is no floor")
	assert.Equal(t, []geom.Vec{{X: 0.2, Y: 0.1}, {X: 3, Y: 2}}, ends(inn(warp("targetX", "2", "targetY", "1")+warp("x", "30", "y", "20"))))

	// Whatever the orientation, and in another map of a world, a warp lands where the editor has that cell or pixel.
	for _, orientation := range []string{"orthogonal", "isometric", "staggered", "hexagonal"} {
		head := fmt.Sprintf(`<map orientation=%q hexsidelength="6" width="4" height="4" tilewidth="20" tileheight="14">`, orientation)
		for _, x := range []string{"3", "30"} {
			s := files{
				"a.tmx": head + objectLayer(warp("map", "b", "to_x", x, "to_y", "1")) + "</map>", "b.tmx": head + "</map>",
				"w.world": `{"type": "world", "maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 400, "y": 0}]}`,
			}.mustLoad(t, "w.world", options)
			want := map[string]string{"3": `cell (3, 1) of "b"`, "30": "pixel (30, 1), "}[x]
			assert.Contains(t, s.Editor.Locate(ends(s)[0]).String(), want, orientation)
		}
	}
}

func TestALinksEndsGetAFooting(t *testing.T) {
	const walls = `<objectgroup name="Collision"><object x="20" y="0" width="10" height="30"/></objectgroup>`
	// The wall spans x from 2 to 3.
	for x, want := range map[int]float64{10: 1, 19: 1.7, 22: 1.7, 28: 3.3, 25: 2.5} {
		warps := fmt.Sprintf(`<object class="warp" name="a" x="%d" y="15"/><object class="warp" name="a" x="5" y="15"/>`, x)
		s := mustParse(t, tmx(walls+objectLayer(warps)), scenario.Options{Radius: new(0.3), Links: []scenario.LinkSelector{{Selector: scenario.Selector{Class: []string{"warp"}}}}})
		assert.Equal(t, 0.3, s.Radius)
		assert.InDelta(t, want, s.Links[0].From.X, 1e-4, x)
	}
	_, err := parse(`{}`, scenario.Options{Radius: new(-1.0)})
	assert.ErrorContains(t, err, "the radius can't be -1")
}

func TestTheNotesOfManyMapsAreSummed(t *testing.T) {
	world := `{"type": "world", "maps": [` + numbered(`{"fileName": "%[1]d.tmx", "x": %[1]de2, "y": 0},`, 3) + `]}`
	walls := tmx(tileset("") + tileLayer("Collision", 1, 1))
	s := files{"w.world": world, "0.tmx": walls, "1.tmx": walls, "2.tmx": walls}.mustLoad(t, "w.world", scenario.Options{})
	assert.Equal(t, []string{`3 maps: "0", "1", "2"`, `solid (guessed): 6 cells of layer "*/Collision", by the name "Collision"`}, s.Notes)
}

func TestLocate(t *testing.T) {
	for name, want := range map[string]string{
		"warps.tmx":      "pixel (40, 24), cell (2, 1)",
		"isle.png":       "position (2.5, 1.5)",
		"town.tmx":       "pixel (80, 48), cell (2, 1)",
		"keep.ldtk":      `pixel (40, 24), cell (2, 1) of "Hall"`,
		"square.geojson": "longitude 10.000045, latitude 60.001187",
	} {
		assert.Equal(t, want, samples(t).mustLoad(t, name, scenario.Options{}).Editor.Locate(geom.V(2.5, 1.5)).String())
	}
}

// Each point of a lone solid cell is located in that cell, and no other point is.
func TestLocateFindsShiftedCells(t *testing.T) {
	for _, orientation := range []string{"staggered", "hexagonal"} {
		for _, stagger := range []string{`"x" staggerindex="odd"`, `"x" staggerindex="even"`, `"y" staggerindex="odd"`, `"y" staggerindex="even"`} {
			s := mustParse(t, fmt.Sprintf(`<map orientation=%q staggeraxis=%s hexsidelength="6" width="4" height="3" tilewidth="20" tileheight="14">%s</map>`,
				orientation, stagger, tileset("")+tileLayer("l", 0, 0, 0, 0, 0, 1)), allSolid)
			s.Floor, s.Bounds = nil, s.Bounds.Grow(1)
			space := spaceOf(t, s)
			for i := range 900 {
				p := s.Colliders[0].Shape.Centroid().Add(geom.V(float64(i%30)*0.0473-0.7, float64(i/30)*0.0471-0.703))
				require.Equal(t, !space.Walkable(p), s.Editor.Locate(p).Cell == [2]int{1, 1}, "%s %s %v", orientation, stagger, p)
			}
		}
	}
}

func TestPaintedTellsTheVoid(t *testing.T) {
	walls := tileset("") + tileLayer("Collision", 1)
	s := mustParse(t, tmx(walls+tileLayer("Ground", 0, 1)), scenario.Options{})
	assert.True(t, design.Of(s).Paint.Painted(geom.V(1.5, 0.5)))
	assert.False(t, design.Of(s).Paint.Painted(geom.V(2.5, 0.5)))
	assert.True(t, design.Of(mustParse(t, tmx(walls), scenario.Options{})).Paint.Painted(geom.V(2.5, 0.5)), "no ground is painted at all")
}

func TestAFailedLoadListsWhatItTried(t *testing.T) {
	_, err := files{"s.json": `{"level": "town.tmx"}`, "town.tmx": samples(t)["town.tmx"]}.load("s.json", scenario.Options{})
	failure, ok := errors.AsType[*scenario.LoadError](err)
	require.True(t, ok)
	assert.Equal(t, []string{"s.json", "town.tmx", "town.tsx"}, failure.Files)
}

func TestOnlyTheSurestSpawnsCount(t *testing.T) {
	spawns := func(layers string) (labels []string) {
		for _, place := range mustParse(t, tmx(layers), scenario.Options{}).Places {
			if place.Role == scenario.Spawn {
				labels = append(labels, label(place))
			}
		}
		return labels
	}
	const unsure = `<objectgroup name="Spawn points"><object name="north"/><object class="ENEMY"/></objectgroup>`
	assert.Equal(t, []string{"north"}, spawns(unsure))
	assert.Equal(t, []string{"Players"}, spawns(unsure+`<objectgroup name="Players"><object/></objectgroup>`))
	assert.Equal(t, []string{"Starting Point"}, spawns(objectLayer(`<object name="SlimeSpawn"/><object name="Starting Point"/><object name="player house"/>`)))
	assert.Equal(t, []string{"default"}, spawns(objectLayer(`<object class="spawn" name="Slime"/><object class="spawn" name="default"/>`)))
	assert.Equal(t, []string{"north", "south"}, spawns(objectLayer(`<object class="spawn" name="north"/><object class="spawn" name="south"/>`)))
	assert.Empty(t, spawns(objectLayer(`<object class="spawn" name="Bat"><properties><property name="monster_id" value="7"/></properties></object>`)))
	assert.Empty(t, spawns(objectLayer(`<object class="event" name="Start the anthem"/>`)))
	assert.Empty(t, spawns(`<objectgroup name="Monsters"><object name="spawn"/></objectgroup>`))
}
