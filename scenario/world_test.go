package scenario_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

func TestEventsEditTheWorld(t *testing.T) {
	s := version1(t, "everything.json")
	world, err := s.World()
	require.NoError(t, err)
	var towers []geom.Rect
	for _, event := range s.Events {
		require.NoError(t, world.Apply(event))
		if id, ok := world.ID("tower"); ok {
			shape, _ := world.Snapshot().Collider(id)
			towers = append(towers, shape.Bounds())
		}
	}
	built := geom.R(19, 14, 21, 16)
	assert.Equal(t, []geom.Rect{built, built, built, geom.R(19, 13, 21, 15)}, towers)
	flood, _ := world.ID("flood")
	region, _ := world.Snapshot().Region(flood)
	assert.Equal(t, 5.0, region.Cost)
	plank, _ := world.ID("plank")
	link, _ := world.Snapshot().Link(plank)
	assert.Equal(t, 4.0, link.Price())

	assert.EqualError(t, world.Apply(scenario.Event{At: 10, Remove: "tower"}), `scenario: the event at 10 s: nothing is named "tower"`)
	assert.ErrorContains(t, world.Apply(scenario.Event{}), "no edit")
	_, err = world.Query(scenario.Trip{Target: "tower"})
	assert.ErrorContains(t, err, `no collider is named "tower"`)
}

func TestWorldNamesWhatIsWrongWithAScenarioMadeInCode(t *testing.T) {
	bounds := geom.R(0, 0, 9, 9)
	for want, s := range map[string]scenario.Scenario{
		"bounds":          {},
		"the floor":       {Bounds: bounds, Floor: make([]collider.Shape, 1)},
		`collider "mill"`: {Bounds: bounds, Colliders: []scenario.Collider{{Name: "mill"}}},
		"region 0":        {Bounds: bounds, Regions: make([]scenario.Region, 1)},
		"link 0":          {Bounds: bounds, Links: []scenario.Link{{Link: collider.Link{Cost: math.NaN()}}}},
	} {
		_, err := s.World()
		assert.ErrorContains(t, err, want)
	}
}

func TestWhatNoWorldCanHoldIsRefusedOnLoading(t *testing.T) {
	const cart = `"colliders": [{"name": "cart", "box": [1, 1, 2, 2]}], `
	for want, keys := range map[string]string{
		`the collider "wall" covers`:      `"colliders": [{"name": "wall", "box": [5, 5, 1e9, 6]}]`,
		`the region covers`:               `"regions": [{"circle": [5, 5, 1e9], "cost": 2}]`,
		`the floor covers`:                `"floor": [{"box": [0, 0, 1e9, 9]}]`,
		`at 1 s, the shape covers`:        `"events": [{"at": 1, "add": {"box": [5, 5, 1e9, 6]}}]`,
		`at 2 s, the shape "cart" covers`: cart + `"events": [{"at": 1, "move": "cart", "by": [1, 0]}, {"at": 2, "move": "cart", "by": [1e9, 0]}]`,
	} {
		_, err := parse(`{"bounds": [0, 0, 9, 9], `+keys+`}`, scenario.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestViewConvertsBothWays(t *testing.T) {
	ground := geom.V(3, 1)
	for view, screen := range map[scenario.View]geom.Vec{
		{}:                ground,
		{Isometric: true}: geom.V(2, 2),
		{Tile: geom.V(16, 8), Origin: geom.V(5, 5)}:                       geom.V(53, 13),
		{Isometric: true, Tile: geom.V(111, 64), Origin: geom.V(1110, 0)}: geom.V(1221, 128),
	} {
		assert.Equal(t, screen, view.ToScreen(ground))
		assertPoints(t, []geom.Vec{ground}, []geom.Vec{view.ToGround(screen)})
	}
}
