package scenario

import (
	"iter"
	"maps"
	"slices"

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
	if o.Walkable == nil && o.guesses(im) {
		im.guessCrossings()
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
