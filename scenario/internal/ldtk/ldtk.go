// Package ldtk reads the projects of the LDtk editor.
package ldtk

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/art"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A room is one of LDtk's levels.
type room struct {
	tree.Object
	name, worldName string
	// world and depth tell apart rooms that may lie on top of each other.
	world, depth int
	// box is in the world's pixels.
	box geom.Rect
}

// Read reads the levels of a project whose name, or whose world's, fits a
// pattern, or one of several set apart by "|"; for "", all. Those at another depth than the first are storeys.
// One level has its own pixels, and several the world's.
// If scene is not nil, it also adds the art of the deck that is shown.
func Read(root tree.Value, pattern, shown string, scene *art.Scene) *level.Level {
	project := root.Object()
	r := reader{definitions: readDefinitions(project), scene: scene, shown: shown}
	r.level.Tile = geom.V(r.unit, r.unit)
	rooms := choose(root.Spot, listRooms(project, r.unit), pattern)
	var names []string
	storeys := map[int]level.Storey{}
	for _, room := range rooms {
		if len(rooms) == 1 {
			room.box = geom.Rect{Max: room.box.Size()}
		}
		names = append(names, room.name)
		box := geom.Rect{Min: r.toGround(room.box.Min), Max: r.toGround(room.box.Max)}
		r.level.Bounds = cmp.Or(r.level.Bounds, box).Union(box)
		sheet := &level.Sheet{Name: room.name, Box: box, Grid: level.Squares{Corner: box.Min, Pixels: r.level.Tile}}
		if above := room.depth - rooms[0].depth; above == 0 {
			r.level.Extent = append(r.level.Extent, collider.Box(box))
		} else {
			sheet.Deck = fmt.Sprint("depth ", room.depth)
			storeys[above] = level.Storey{Name: sheet.Deck, Above: above, Extent: append(storeys[above].Extent, collider.Box(box))}
		}
		r.level.Sheets = append(r.level.Sheets, sheet)
		r.readRoom(room, sheet)
	}
	for _, above := range slices.Sorted(maps.Keys(storeys)) {
		r.level.Storeys = append(r.level.Storeys, storeys[above])
	}
	if len(rooms) == 1 {
		r.level.Extent = nil
	}
	r.level.Notes = []string{fmt.Sprintf("%s: %s", source.Count(len(rooms), "level"), source.List(names))}
	return &r.level
}

// listRooms places every level. A linear layout gives no positions, so there
// they are set in a row, a gap apart.
func listRooms(project tree.Object, gap float64) []room {
	worlds := []tree.Object{project}
	for v := range project.Get("worlds").Items() {
		worlds = append(worlds, v.Object())
	}
	var rooms []room
	for i, world := range worlds {
		layout := world.Get("worldLayout").Choice("Free", "GridVania", "LinearHorizontal", "LinearVertical")
		var next geom.Vec
		for v := range world.Get("levels").Items() {
			v.Spend(source.Layers, 1)
			o := v.Object()
			corner, size := o.Vec("worldX", "worldY"), geom.V(o.Get("pxWid").Positive(), o.Get("pxHei").Positive())
			switch layout {
			case "LinearHorizontal":
				corner, next.X = next, next.X+size.X+gap
			case "LinearVertical":
				corner, next.Y = next, next.Y+size.Y+gap
			}
			rooms = append(rooms, room{
				Object: o, name: o.Get("identifier").Text(), worldName: world.Get("identifier").Text(),
				world: i, depth: o.Get("worldDepth").IntOr(0), box: geom.Rect{Min: corner, Max: corner.Add(size)},
			})
		}
	}
	return rooms
}

// choose returns the rooms that fit the pattern, and lie in one world with the first of them.
func choose(at source.Spot, rooms []room, pattern string) []room {
	var chosen []room
	var all, elsewhere []string
	patterns := strings.Split(source.Fold(cmp.Or(pattern, "*")), "|")
	fits := func(name string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return source.Matches(pattern, source.Fold(name)) })
	}
	for _, room := range rooms {
		switch all = append(all, room.name); {
		case !slices.ContainsFunc([]string{room.name, room.worldName, room.worldName + "/" + room.name}, fits):
		case len(chosen) > 0 && room.world != chosen[0].world:
			elsewhere = append(elsewhere, room.name)
		default:
			chosen = append(chosen, room)
		}
	}
	switch {
	case len(rooms) == 0:
		at.Fail("the LDtk project has no levels")
	case len(chosen) == 0:
		at.Fail("no level is named %s; %s", source.Quote(pattern), source.Suggest(pattern, all))
	case len(elsewhere) > 0:
		at.Job().Warn("left out the levels of another world, which can be picked by name: %s", source.List(elsewhere))
	}
	return chosen
}

// Maps parts a project's levels into those that are played as one: levels that touch, or lie over each other.
// It leaves out those for whose name wanted is false.
func Maps(root tree.Value, wanted func(name string) bool) (names [][]string) {
	rooms := slices.DeleteFunc(listRooms(root.Object(), 1), func(r room) bool { return !wanted(r.name) })
	taken := make([]bool, len(rooms))
	for first := range rooms {
		if taken[first] {
			continue
		}
		var joined []string
		taken[first] = true
		for open := []int{first}; len(open) > 0; open = open[1:] {
			own := rooms[open[0]]
			joined = append(joined, own.name)
			for i, other := range rooms {
				if !taken[i] && other.world == own.world && other.box.Intersects(own.box) {
					taken[i], open = true, append(open, i)
				}
			}
		}
		names = append(names, joined)
	}
	return names
}
