// Package keys lists the keys of each object of a scenario file. A test holds the JSON Schema and the manual to them.
package keys

import "slices"

var (
	Accept    = []string{"kind", "map", "name", "at", "why"}
	Collider  = slices.Concat(Floor, []string{"kind", "role"})
	Deck      = []string{"name", "floor", "height", "colliders", "regions", "seams"}
	Edge      = []string{"from", "to", "cost", "oneWay"}
	Edit      = []string{"add", "addRegion", "addLink", "remove", "move"}
	Effect    = []string{"at", "seconds", "push", "rooted"}
	Event     = slices.Concat([]string{"at", "by"}, Edit)
	Expect    = []string{"status", "maxTravel", "maxCost", "maxExcess", "planners"}
	Floor     = slices.Concat([]string{"name"}, Shape)
	Form      = []string{"polygon", "box", "circle", "wall", "parts"}
	Formation = []string{"shape", "slots", "spacing", "facing"}
	// Game has those of a scenario that hold for every map of a game.
	Game  = []string{"$schema", "version", "name", "description", "radius", "level", "passes", "keepsOff", "keepsTo", "expect", "accept"}
	Graph = []string{"nodes", "edges"}
	Group = slices.Concat([]string{"name", "count", "from", "to", "fromDeck", "toDeck", "speed", "radius", "at", "leave", "formation", "priority", "orders"}, Mover)
	Level = []string{
		"file", "solid", "floor", "regions", "links", "level", "coordinates",
		"maps", "start", "doors", "walkable", "spawns", "storeys", "stairs", "decks", "seams", "ignore",
	}
	LevelExpect    = []string{"reachable", "failOn"}
	Link           = []string{"name", "from", "to", "cost", "seconds", "oneWay", "kind", "fromDeck", "toDeck"}
	LinkSelector   = slices.Concat(Selector, []string{"to", "map", "entry", "cost", "kind", "bothWays"})
	Mover          = []string{"passes", "keepsOff", "keepsTo"}
	Node           = []string{"name", "at", "shape", "cost", "boundary", "disabled", "estimate"}
	Order          = []string{"via", "patrol", "chase", "range", "surround", "facing", "layer", "ignores", "effects"}
	Place          = []string{"name", "at", "area", "role", "shape", "deck"}
	Region         = slices.Concat(Floor, []string{"cost", "kind"})
	RegionSelector = slices.Concat(Selector, []string{"cost", "kind"})
	Scenario       = []string{
		"$schema", "version", "name", "description", "bounds", "view", "tile", "origin", "radius", "level",
		"floor", "colliders", "regions", "links", "places", "waypoints", "trips", "groups", "events", "duration",
		"passes", "keepsOff", "keepsTo", "expect", "decks", "accept",
	}
	Seam          = []string{"from", "to", "onto"}
	Selector      = []string{"layer", "class", "name", "property", "tileset", "tile", "value", "color", "shapes", "except"}
	Shape         = slices.Concat(Form, []string{"holes", "angle", "width"})
	SolidSelector = slices.Concat(Selector, []string{"kind"})
	Start         = []string{"map", "entry"}
	Trip          = []string{"name", "from", "to", "costs", "forbid", "only", "expect", "gridLength", "fromDeck", "toDeck"}
)
