package scenario

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/level"
)

// opened returns what is left of a solid once the walkable shapes over it are cut out. A layer that is there just to
// block may be anywhere in the stack, so a bridge that is picked by a selector opens that too, but for what stands wholly on it.
func (im *importer) opened(solid drawing, openings []drawing, guessed bool) (left collider.Shape, remains bool) {
	box := solid.shape.Bounds()
	var over []collider.Shape
	for _, opening := range openings {
		if opening.deck() != solid.deck() || !opening.shape.Bounds().Grow(-1e-6).Intersects(box) {
			continue
		}
		blocks := judgeName(solid.layer.Name) >= likely
		standsOn := opening.shape.Bounds().Union(box) == opening.shape.Bounds() && box != opening.shape.Bounds()
		if im.isOver(opening.layer, solid.layer) && !(guessed && blocks) || blocks && !guessed && !standsOn {
			over = append(over, opening.shape)
		}
	}
	isLine := func(part collider.Part) bool { return part.Form == collider.WallForm && part.Radius == 0 }
	if len(over) == 0 || slices.ContainsFunc(solid.shape.Parts(), isLine) {
		return solid.shape, true
	}
	left, err := difference(solid.shape, over)
	if err != nil {
		im.at.Fail("can't open what lies under the walkable shapes at %v: %w", box.Center(), err)
	}
	return left, len(left.Parts()) > 0
}

// isOver reports whether a layer is drawn over another. LDtk lists them from the top down.
func (im *importer) isOver(upper, lower *level.Layer) bool {
	return upper != lower && slices.Index(im.Layers, upper) > slices.Index(im.Layers, lower) == (im.format == Tiled)
}

// difference takes the free ground of a world whose floor is the shape.
func difference(shape collider.Shape, cuts []collider.Shape) (collider.Shape, error) {
	world := collider.NewWorld(shape.Bounds().Grow(1))
	err := world.SetFloor(shape)
	for _, cut := range cuts {
		_, errCut := world.Add(cut)
		err = cmp.Or(err, errCut)
	}
	space, errSpace := world.Snapshot().Space(0)
	if err = cmp.Or(err, errSpace); err != nil {
		return shape, err
	}
	// Rounding takes the skin off again, so that the rest meets its neighbours as before.
	step := 1.0
	for step > space.Tolerance() && step > shape.Bounds().Diagonal()*1e-6 {
		step /= 2
	}
	var outers, holes []orb.Ring
	for _, outline := range space.Outlines() {
		ring := orb.Ring(geom.LineString(level.Mapped(outline, func(p geom.Vec) geom.Vec {
			return geom.V(math.Round(p.X/step), math.Round(p.Y/step)).Scale(step)
		})))
		if ring.Orientation() == orb.CCW {
			outers = append(outers, ring)
		} else if ring.Orientation() == orb.CW {
			holes = append(holes, ring)
		}
	}
	var parts []collider.Shape
	for _, outer := range outers {
		var own [][]geom.Vec
		for _, hole := range holes {
			if !slices.ContainsFunc(hole, func(p orb.Point) bool { return !planar.RingContains(outer, p) }) {
				own = append(own, geom.FromPoints(hole))
			}
		}
		parts = append(parts, collider.Polygon(geom.FromPoints(outer), own...))
	}
	return collider.Union(parts...), nil
}

// guessCrossings adds the tiles that are marked walkable, and lie over solid terrain and over nothing else that is solid.
// Over a wall, such a mark only says that an ornament adds no obstacle.
func (im *importer) guessCrossings() {
	type plane struct {
		*level.Sheet
		deck string
	}
	terrain, walls, wordsOf := map[plane][]cells.Run{}, map[plane][]cells.Run{}, memo(words)
	for c := range im.things(im.roles.solid) {
		among := walls
		if terrainWords.holdsAny(wordsOf(c.layer.Name + " " + strings.Join(c.thing.Classes, " "))) {
			among = terrain
		}
		on := plane{c.layer.Sheet, c.layer.Deck}
		among[on] = append(among[on], c.thing.Cells...)
	}
	for _, among := range []map[plane][]cells.Run{terrain, walls} {
		for on, runs := range among {
			among[on] = cells.Merged(runs)
		}
	}
	for c := range im.all {
		on := plane{c.layer.Sheet, c.layer.Deck}
		if len(terrain[on]) == 0 || im.format != Tiled || !c.hasProperty("walkable") && !c.hasProperty("passable") {
			continue
		}
		if cells.CountShared(c.thing.Cells, terrain[on]) > 0 && cells.CountShared(c.thing.Cells, walls[on]) == 0 {
			im.roles.walkable[c.piece] = cmp.Or(im.roles.walkable[c.piece], "being marked walkable")
		}
	}
}
