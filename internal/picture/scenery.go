package picture

import (
	"slices"

	"github.com/gridless/gridless/collider"
)

// Scenery is a world's ground as a mover finds it. The pictures and the page's map both draw from it.
type Scenery struct {
	// Solid are the colliders that block the mover, and Passed those that do not.
	Solid, Passed []collider.Shape
	Regions       []collider.Region
	Links         []collider.Link
}

// SceneryOf sorts the things on the ground of a space's world.
func SceneryOf(space *collider.Space) (s Scenery) {
	world, passes := space.Snapshot(), space.Mover().Passes
	for id, shape := range world.Colliders() {
		if kind, _ := world.Kind(id); slices.Contains(passes, kind) {
			s.Passed = append(s.Passed, shape)
		} else {
			s.Solid = append(s.Solid, shape)
		}
	}
	for _, region := range world.Regions() {
		s.Regions = append(s.Regions, region)
	}
	for _, link := range world.Links() {
		s.Links = append(s.Links, link)
	}
	return s
}

// FewLinks reports whether the links can be drawn boldly without hiding the map.
func (s Scenery) FewLinks() bool { return len(s.Links) <= 24 }
