package scenario

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridless/gridless/scenario/internal/geojson"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/mask"
	"github.com/gridless/gridless/scenario/internal/source"
)

// A guesser finds what is solid by the conventions that games commonly use.
type guesser struct {
	ofProperties map[*level.Properties]clue
	ofName       func(string) verdict
	// spared counts what lies in a solid layer, yet was left out.
	spared  *tally
	floor   picking
	regions []picking
}

func newGuesser(floor picking, regions []picking) guesser {
	return guesser{map[*level.Properties]clue{}, memo(judgeName), &tally{}, floor, regions}
}

func (im *importer) guess(format Format, floor picking, regions []picking) picking {
	g := newGuesser(floor, regions)
	picked := picking{}
	var named []namedLayer
	for _, layer := range im.Layers {
		switch before := len(picked); format {
		case GeoJSON:
			g.guessFeatures(layer, picked, im.Globe)
		case Mask:
			g.guessPixels(layer, picked)
		default:
			found := g.guessLayer(layer, picked)
			found.holdsColliders = found.holdsColliders && len(picked) > before
			named = append(named, found)
		}
	}
	im.settleRivals(named, picked)
	g.spared.report(im, "not solid (guessed)")
	if len(picked) == 0 && len(floor) == 0 && im.game == nil {
		im.at.Job().Warn(`nothing in the level looks solid; pick the obstacles with a "solid" selector; %s`, im.inventory())
	}
	return picked
}

// isGround reports whether a selector has made the piece a region or floor.
// A pond that is marked solid stays so, though its whole layer is floor.
func (g guesser) isGround(c candidate) bool {
	return slices.ContainsFunc(g.regions, func(region picking) bool { return region[c.piece] != "" }) ||
		g.floor[c.piece] != "" && g.ownPropertyClue(c).verdict != certain
}

// guessLayer lets the most particular clue decide: the thing's own, then the layer's.
func (g guesser) guessLayer(layer *level.Layer, picked picking) namedLayer {
	whole := g.layerClue(layer)
	named := namedLayer{layer: layer, why: whole.why, holdsColliders: whole.verdict == certain && !whole.merelyNamed}
	for c := range candidates(layer) {
		own := g.ownClue(c)
		if own.verdict == silent && c.piece.IsTileShape && whole.verdict != passable {
			own = clue{verdict: certain, why: "tile collision shapes"}
		}
		switch {
		case g.isGround(c), c.thing.Veneer && own.verdict != certain:
		case own.verdict == silent && whole.merelyNamed && c.thing.Tile != nil && c.thing.Cells != nil:
			named.pieces, named.cells = append(named.pieces, c.piece), append(named.cells, c.thing.Cells...)
		case own.verdict == silent:
			if whole.verdict >= likely {
				picked[c.piece] = whole.why
			}
		case c.thing.Cells == nil && c.piece.Draw == nil: // A mere marker, such as "wall switch".
		case own.verdict >= likely:
			if picked[c.piece] = own.why; own.verdict == certain && c.thing.Cells != nil {
				named.rival = "some of them are marked solid, by " + own.why
			}
			named.holdsColliders = named.holdsColliders || c.thing.Tile == nil && slices.ContainsFunc(c.thing.Classes, isColliderClass)
		case whole.verdict >= likely:
			g.spared.add(layer, own.why, c.thing, true)
		}
	}
	return named
}

func isColliderClass(class string) bool {
	return slices.Contains(words(class), "collision") || slices.Contains(words(class), "collider")
}

// layerClue is passable only by a property: a layer named "Ground" often has solid tiles.
func (g guesser) layerClue(layer *level.Layer) clue {
	for ; layer != nil && !layer.Decor; layer = layer.Group {
		if found := g.propertyClue(layer.Properties); found.verdict != silent {
			return found
		}
		switch found := cmp.Or(g.nameClue("the layer's class", layer.Class), g.nameClue("the name", layer.Name)); {
		case found.verdict >= likely:
			found.merelyNamed = isMerelyNamed(layer.Name + " " + layer.Class)
			return found
		case found.verdict == passable:
			return clue{}
		}
	}
	return clue{}
}

func (g guesser) ownPropertyClue(c candidate) clue {
	for _, set := range slices.Concat(c.piece.Properties, c.thing.Properties, c.piece.Inherited) {
		if found := g.propertyClue(set); found.verdict != silent {
			return found
		}
	}
	return clue{}
}

func (g guesser) ownClue(c candidate) clue {
	// What moves, is picked up or is set off by a touch has a hitbox, and is in nobody's way. A patch of cells is none of these.
	for what, name := range c.labels {
		if g.ofName(name) == harmless && (c.thing.Cells == nil || c.piece.IsTileShape) && (what != "the layer's name" && actorWords[noun(name)] || g.ownPropertyClue(c).verdict == silent) {
			return clue{verdict: harmless, why: what + " " + source.Quote(name)}
		}
	}
	if found := cmp.Or(g.ownPropertyClue(c), g.nameClue("the class", c.piece.Class), g.nameClue("the name", c.piece.Name)); found.verdict != silent {
		return found
	}
	found := cmp.Or(g.nameClue("the class", c.thing.Classes...), g.nameClue("the value", c.thing.Values...))
	if byName := g.nameClue("the name", c.thing.Name); found.verdict == silent && (byName.verdict == passable || byName.verdict != silent && !isEvent(c)) {
		found = byName
	}
	if found.verdict == passable && c.piece.IsTileShape { // Someone drew a collision shape on this ground tile.
		return clue{}
	}
	return found
}

// isEvent reports whether a thing's name may tell what happens there, as "guard stops blocking" does.
func isEvent(c candidate) bool {
	return eventWords.holdsAny(words(strings.Join(c.classes(), " ") + " " + c.layer.Path()))
}

func (g guesser) nameClue(what string, names ...string) clue {
	for _, name := range names {
		found := g.ofName(name)
		if found == harmless {
			found = passable
		}
		if found != silent {
			return clue{verdict: found, why: what + " " + source.Quote(name)}
		}
	}
	return clue{}
}

func (g guesser) propertyClue(set *level.Properties) clue {
	found, known := g.ofProperties[set]
	if known {
		return found
	}
	// A sensor outranks all, and a switch outranks a static body. Else the first by name
	// counts, members before their class, so that the order in the file does not.
	rank, first := [...]int{silent: 0, likely: 1, passable: 2, certain: 2, harmless: 3}, ""
	for _, name := range set.Names() {
		property, _ := set.Get(source.Fold(name))
		says, key := judgeProperty(name, property), name+"/" // A slash sorts just after a dot.
		if rank[says] > rank[found.verdict] || says != silent && rank[says] == rank[found.verdict] && key < first {
			found, first = clue{verdict: says, why: "the property " + source.Quote(name)}, key
		}
	}
	found.verdict = [...]verdict{harmless: passable, passable: passable, likely: certain, certain: certain}[found.verdict]
	g.ofProperties[set] = found
	return found
}

func (g guesser) guessPixels(layer *level.Layer, picked picking) {
	for c := range candidates(layer) {
		if slices.Contains(c.thing.Colors, mask.Dark) && !g.isGround(c) {
			picked[c.piece] = "being darker than half"
		}
	}
}

// guessFeatures takes every polygon and line that is not marked as passable.
// OpenStreetMap holds roads and land use too, so there it takes only what is
// tagged as standing in the way, and a name is no clue.
func (g guesser) guessFeatures(layer *level.Layer, picked picking, onGlobe bool) {
	for c := range candidates(layer) {
		tags := geojson.Tags{Properties: slices.Concat(c.piece.Properties, c.thing.Properties)[0]}
		own, obstacle := g.ownClue(c), tags.Obstacle()
		fenced := len(c.thing.Pieces) > 1 && !c.piece.IsFence
		tagged := layer.OpenStreetMap || onGlobe && tags.Describe() || tags.Text("barrier") != ""
		if tagged {
			own = cmp.Or(g.markClue(tags.Properties), g.nameClue("the class", c.thing.Classes...))
		}
		switch {
		case c.piece.Draw == nil, g.isGround(c), fenced && own.verdict != certain:
		case own.verdict == certain, own.verdict == likely && !tagged:
			picked[c.piece] = own.why
		case obstacle != "" && own.verdict != passable && own.verdict != harmless:
			picked[c.piece] = "the property " + source.Quote(obstacle)
		case !tagged && own.verdict != passable && own.verdict != harmless && tags.Text("highway") == "":
			picked[c.piece] = "being a polygon or a line"
		default:
			g.spared.add(layer, cmp.Or(own.why, "the map's tags"), c.thing, true)
		}
	}
}

// markClue is propertyClue without the tags that are OpenStreetMap's own, or are empty.
func (g guesser) markClue(tags *level.Properties) clue {
	idle := []string{"wall", "obstacle"}
	for _, name := range tags.Names() {
		if property, _ := tags.Get(source.Fold(name)); strings.Contains(name, ":") || slices.Equal(property.Values, []string{""}) {
			idle = append(idle, source.Fold(name))
		}
	}
	if source.Fold(tags.Text("obstacle")) == "true" {
		idle = slices.Delete(idle, 1, 2)
	}
	return g.propertyClue(tags.Without(idle...))
}
