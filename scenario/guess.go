package scenario

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// A verdict is what a name or a property says about being solid.
type verdict uint8

const (
	silent verdict = iota
	passable
	// likely is for words such as "wall", which also name mere art.
	likely
	certain
)

// A clue is a verdict and what it rests on.
type clue struct {
	verdict
	why string
}

func wordSet(words string) nameSet {
	set := nameSet{}
	set.add(strings.Fields(words)...)
	return set
}

var (
	certainWords = wordSet(`collision collider collide collidable colliding solid obstacle obstruction
		blocked blocking blocker impassable unpassable unwalkable nonwalkable`)
	likelyWords  = wordSet("wall barrier")
	walkingWords = wordSet("walkable passable")
	// passableWords name what is walked on or through, though it often shares a layer with obstacles.
	passableWords = wordSet("road path floor ground bridge ladder stair sensor trigger spawn navmesh highway")
	fillerWords   = wordSet("area zone point layer tile")
	// artWords take away the meaning of "wall", as in "wall shadows".
	artWords    = wordSet("top shadow decor decoration deco detail background bg")
	denialWords = wordSet("no non not without prevent ignore disable disabled")
	// offValues switch a property off.
	offValues = wordSet("false 0 no off none passive sensor trigger preventcollision")
	// tuningWords make a property a setting of collisions, such as collisionMask, and no mark of them.
	tuningWords = wordSet("mask offset color colour sound damage")
)

// compounds frees the words that are sure enough to be found inside others.
var compounds = strings.NewReplacer("collisions", " collision ", "collision", " collision ", "colliders", " collider ", "collider", " collider ")

// words splits a name such as "hasCollider2" or "NON_SOLID tiles" into lower-case singulars.
func words(name string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range name {
		if !unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		if last = r; unicode.IsLetter(r) {
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	found := strings.Fields(compounds.Replace(spaced.String()))
	for i, word := range found {
		found[i] = strings.TrimSuffix(word, "s")
	}
	return found
}

func (s nameSet) holdsAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return s[word] })
}

func judgeName(name string) verdict {
	found := words(name)
	denied := denialWords.holdsAny(found)
	switch {
	case walkingWords.holdsAny(found) && denied:
		return certain
	case walkingWords.holdsAny(found), denied && (certainWords.holdsAny(found) || likelyWords.holdsAny(found)):
		return passable
	case certainWords.holdsAny(found):
		return certain
	case likelyWords.holdsAny(found) && !artWords.holdsAny(found):
		return likely
	}
	// The last word says what a thing is: a "dirt road" is passable, a "bridge rail" is not.
	found = slices.DeleteFunc(found, func(word string) bool { return fillerWords[word] })
	if len(found) > 0 && passableWords[found[len(found)-1]] {
		return passable
	}
	return silent
}

// judgeProperty knows switches such as collides, is_solid and walkable.
func judgeProperty(name, value string) verdict {
	found := words(name)
	isWall := slices.Equal(found, []string{"wall"}) || slices.Equal(found, []string{"i", "wall"})
	solid := certainWords.holdsAny(found) || isWall
	if !solid && !walkingWords.holdsAny(found) || tuningWords.holdsAny(found) {
		return silent
	}
	if on := offValues[source.Fold(value)] == denialWords.holdsAny(found); on == solid {
		return certain
	}
	return passable
}

// A guesser finds what is solid by the conventions that games commonly use.
type guesser struct {
	ofProperties map[*level.Properties]clue
	ofName       map[string]verdict
	// spared counts what lies in a solid layer, yet was left out.
	spared  *tally
	floor   picking
	regions []picking
}

func (im *importer) guess(format Format, floor picking, regions []picking) picking {
	g := guesser{map[*level.Properties]clue{}, map[string]verdict{}, &tally{}, floor, regions}
	picked := picking{}
	for _, layer := range im.Layers {
		if format == GeoJSON {
			g.guessFeatures(layer, picked)
		} else {
			g.guessLayer(layer, picked)
		}
	}
	g.spared.report(im, "not solid (guessed)")
	if len(picked) == 0 && len(floor) == 0 {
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

// guessLayer lets the most particular clue decide: the thing's own, then the
// layer's. A layer named as walls counts whole only where nothing in it is
// marked more finely.
func (g guesser) guessLayer(layer *level.Layer, picked picking) {
	whole, marked := g.layerClue(layer), false
	var undecided []*level.Piece
	for c := range candidates(layer) {
		own := g.ownClue(c)
		if own.verdict == silent && c.piece.IsTileShape && whole.verdict != passable {
			own = clue{certain, "tile collision shapes"}
		}
		switch {
		case g.isGround(c):
		case own.verdict == silent:
			undecided = append(undecided, c.piece)
		case c.thing.Cells == nil && c.piece.Draw == nil: // A mere marker, such as "wall switch".
		case own.verdict >= likely:
			picked[c.piece], marked = own.why, marked || own.verdict == certain && c.thing.Cells != nil
		case whole.verdict >= likely:
			g.spared.add(layer, own.why, c.thing, true)
		}
	}
	if whole.verdict == certain || whole.verdict == likely && !marked {
		for _, piece := range undecided {
			picked[piece] = whole.why
		}
	}
}

// layerClue is passable only by a property: a layer named "Ground" often has solid tiles.
func (g guesser) layerClue(layer *level.Layer) clue {
	for ; layer != nil && !layer.Decor; layer = layer.Group {
		if found := g.propertyClue(layer.Properties); found.verdict != silent {
			return found
		}
		switch found := cmp.Or(g.nameClue("the layer's class", layer.Class), g.nameClue("the name", layer.Name)); {
		case found.verdict >= likely:
			return found
		case found.verdict == passable:
			return clue{}
		}
	}
	return clue{}
}

func (g guesser) ownPropertyClue(c candidate) clue {
	for _, set := range slices.Concat(c.piece.Properties, c.thing.Properties) {
		if found := g.propertyClue(set); found.verdict != silent {
			return found
		}
	}
	return clue{}
}

func (g guesser) ownClue(c candidate) clue {
	if found := cmp.Or(g.ownPropertyClue(c), g.nameClue("the class", c.piece.Class), g.nameClue("the name", c.piece.Name)); found.verdict != silent {
		return found
	}
	found := cmp.Or(g.nameClue("the class", c.thing.Classes...), g.nameClue("the value", c.thing.Values...), g.nameClue("the name", c.thing.Name))
	if found.verdict == passable && c.piece.IsTileShape { // Someone drew a collision shape on this ground tile.
		return clue{}
	}
	return found
}

func (g guesser) nameClue(what string, names ...string) clue {
	for _, name := range names {
		found, known := g.ofName[name]
		if !known {
			found = judgeName(name)
			g.ofName[name] = found
		}
		if found != silent {
			return clue{found, what + " " + source.Quote(name)}
		}
	}
	return clue{}
}

func (g guesser) propertyClue(set *level.Properties) clue {
	found, known := g.ofProperties[set]
	if known {
		return found
	}
	for _, name := range set.Names() {
		value := set.Text(source.Fold(name))
		if says := judgeProperty(name, value); says != silent {
			found = clue{says, "the property " + source.Quote(name)}
			break
		}
	}
	g.ofProperties[set] = found
	return found
}

// guessFeatures takes every polygon and line that is not marked as passable.
// A map with OpenStreetMap's building tags holds roads and land use too, so
// there it takes only what is tagged as standing in the way.
func (g guesser) guessFeatures(layer *level.Layer, picked picking) {
	tagged := false
	for c := range candidates(layer) {
		tagged = tagged || mapTag(c) == "building"
	}
	for c := range candidates(layer) {
		switch own, tag := g.ownClue(c), mapTag(c); {
		case c.piece.Draw == nil, g.isGround(c):
		case own.verdict == certain, own.verdict == likely && !tagged:
			picked[c.piece] = own.why
		case tag != "":
			picked[c.piece] = "the property " + source.Quote(tag)
		case !tagged && own.verdict != passable && !c.hasProperty("highway"):
			picked[c.piece] = "being a polygon or a line"
		default:
			g.spared.add(layer, cmp.Or(own.why, "the map's tags"), c.thing, true)
		}
	}
}

// mapTag returns the OpenStreetMap tag by which a feature blocks the way, or "".
func mapTag(c candidate) string {
	for _, tag := range []string{"building", "barrier", "natural=water"} {
		if c.hasProperty(tag) && !c.hasProperty(tag+"=no") {
			return tag
		}
	}
	return ""
}
