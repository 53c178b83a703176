package scenario

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// roles holds what each piece of a level is to the game.
type roles struct {
	ignored, solid, floor, doors, walkable, stairs, decks, seams picking
	// spawns is nil if they are left to the words of each place.
	spawns         picking
	regions, links []picking
}

// guesses reports whether what the options leave out is guessed. Outside a game's file, whoever says what is solid has said it all.
func (o Options) guesses(im *importer) bool { return o.Solid == nil || im.game != nil }

// cast gives out the roles: by the selectors where there are any, and else by the guess.
func (im *importer) cast(o Options) {
	r := &im.roles
	r.ignored = im.pick("ignore", o.Ignore)
	r.solid, r.floor = im.pickSome("solid", o.Solid), im.pickSome("floor", o.Floor)
	r.decks, r.seams = im.pick("decks", o.Decks), im.pick("seams", o.Seams)
	im.standOnDecks()
	for _, region := range o.Regions {
		r.regions = append(r.regions, im.pick("region", []Selector{region.Selector}))
	}
	for _, link := range o.Links {
		r.links = append(r.links, im.pick("link", []Selector{link.Selector}))
	}
	if o.Spawns != nil {
		r.spawns = im.pick("spawns", o.Spawns)
	}
	orGuess := func(role string, selectors []Selector, nouns nameSet) picking {
		if selectors == nil && o.guesses(im) && (im.format == Tiled || im.format == LDtk) {
			return im.called(nouns)
		}
		return im.pick(role, selectors)
	}
	r.doors, r.walkable = orGuess("doors", o.Doors, doorWords), orGuess("walkable", o.Walkable, bridgeWords)
	if len(im.Storeys) > 0 || o.Stairs != nil {
		r.stairs = orGuess("stairs", o.Stairs, stairWords)
	}
	if o.Links == nil && im.game != nil {
		r.links = []picking{im.guessWarps()}
	}
	if o.Solid == nil {
		ground := slices.Concat(r.regions, r.links, []picking{r.ignored, r.spawns, r.stairs, r.decks, r.seams})
		if o.Walkable != nil {
			ground = append(ground, r.walkable)
		}
		r.solid = im.guess(im.format, r.floor, ground)
	}
	maps.DeleteFunc(r.doors, func(piece *level.Piece, _ string) bool { return r.solid[piece] == "" })
	maps.DeleteFunc(r.walkable, func(piece *level.Piece, _ string) bool { return r.solid[piece] != "" && o.Walkable == nil })
}

// all yields every piece of the level that is not ignored.
func (im *importer) all(yield func(candidate) bool) {
	for _, layer := range im.Layers {
		for c := range candidates(layer) {
			if im.roles.ignored[c.piece] == "" && !yield(c) {
				return
			}
		}
	}
}

// things yields each thing of which a piece is picked, once.
func (im *importer) things(picked picking) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		var last *level.Thing
		for c := range im.all {
			if picked[c.piece] == "" || c.thing == last {
				continue
			}
			if last = c.thing; !yield(c) {
				return
			}
		}
	}
}

// called picks what is called by one of some nouns: by its class, value or name or, if it has no class, by its layer's name.
func (im *importer) called(nouns nameSet) picking {
	picked, nounOf := picking{}, memo(noun)
	for c := range im.all {
		for what, name := range c.labels {
			if nouns[nounOf(name)] && !c.thing.Veneer {
				picked[c.piece] = what + " " + source.Quote(name)
				break
			}
		}
	}
	return picked
}

// labels yields what a piece is called, and in which way, the most particular first.
func (c candidate) labels(yield func(what, name string) bool) {
	for i, names := range [][]string{c.classes(), c.thing.Values, c.names()} {
		for _, name := range names {
			if !yield([...]string{"the class", "the value", "the name"}[i], name) {
				return
			}
		}
	}
	if len(c.thing.Classes) == 0 && c.thing.Values == nil {
		yield("the layer's name", c.layer.Name)
	}
}

func memo[T any](of func(string) T) func(string) T {
	known := map[string]T{}
	return func(key string) T {
		value, ok := known[key]
		if !ok {
			value = of(key)
			known[key] = value
		}
		return value
	}
}

// guessWarps picks the objects that are called warps; and doors and exits, if they say where they lead.
func (im *importer) guessWarps() picking {
	picked, exits := im.called(warpWords), im.called(exitWords)
	for c := range im.all {
		if _, leads := (LinkSelector{}).targetProperty(c); exits[c.piece] != "" && (leads || c.text(mapProperties...) != "") {
			picked[c.piece] = exits[c.piece]
		}
		if c.thing.Cells != nil {
			delete(picked, c.piece)
		}
	}
	return picked
}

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
