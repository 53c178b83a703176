package scenario

import (
	"iter"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// mostSamples is how many of a doubt's things are looked at.
const mostSamples = 200

// doubts lists what has no role, yet looks as if it stood in the way. Whether anyone walks through it is for the review to find.
func (im *importer) doubts() []design.Doubt {
	if im.format != Tiled && im.format != LDtk {
		return nil
	}
	r, g := im.roles, newGuesser(nil, nil)
	cast := slices.Concat([]picking{r.solid, r.floor, r.walkable, r.stairs, r.decks, r.seams, r.spawns}, r.regions, r.links)
	hasRole := map[*level.Thing]bool{}
	for c := range im.all {
		if slices.ContainsFunc(cast, func(picked picking) bool { return picked[c.piece] != "" }) {
			hasRole[c.thing] = true
		}
	}
	var doubts []design.Doubt
	indexOf, wordsOf := map[string]int{}, memo(words)
	for c := range im.all {
		if hasRole[c.thing] || c.thing.Veneer || c.thing.Cells == nil && c.piece.Draw == nil {
			continue
		}
		selector, unread, doubtful := g.doubt(c, wordsOf)
		if !doubtful {
			continue
		}
		hasRole[c.thing] = true
		i, known := indexOf[selector.String()]
		if !known {
			i, doubts = len(doubts), append(doubts, design.Doubt{Selector: selector.String(), Unread: unread})
			indexOf[selector.String()] = i
		}
		d, noun := &doubts[i], "cell"
		if d.Count += cells.Count(c.thing.Cells); c.thing.Cells == nil {
			d.Count, noun = d.Count+1, "object"
		}
		d.What = source.Printable(source.Count(d.Count, noun) + " of " + describe(selector))
		for at := range im.spotsOf(c, mostSamples/10) {
			d.Samples = append(d.Samples, design.Spot{At: at, Deck: deckOf(c.layer, c.thing)})
		}
	}
	for i := range doubts {
		doubts[i].Samples = spread(doubts[i].Samples, mostSamples)
	}
	return doubts
}

// doubt says whether a piece might block, and gives a selector for all its like.
func (g guesser) doubt(c candidate, wordsOf func(string) []string) (like Selector, unread string, doubtful bool) {
	like.Layer = []string{c.layer.Name}
	for set := range c.properties {
		for _, name := range set.Names() {
			if property, _ := set.Get(source.Fold(name)); isOneSided(wordsOf(name)) && property.IsTrue() {
				return Selector{Property: []string{name}}, "the property " + source.Quote(name), true
			}
		}
	}
	own, ofLayer := g.ownClue(c).verdict, wordsOf(c.layer.Name)
	for _, class := range c.ownClasses() {
		if isOneSided(wordsOf(class)) {
			return Selector{Class: []string{class}}, "the class " + source.Quote(class), true
		}
	}
	if own == passable || own == harmless || artWords.holdsAny(ofLayer) || overheadWords.holdsAny(ofLayer) {
		return like, "", false
	}
	bulky := func(name string) bool {
		found := wordsOf(name)
		return (bulkyWords.holdsAny(found) || judgeName(name) >= likely) && !artWords.holdsAny(found) && !lightWords.holdsAny(found)
	}
	if i := slices.IndexFunc(c.ownClasses(), bulky); i >= 0 {
		return Selector{Class: c.ownClasses()[i : i+1]}, "", true
	} else if i := slices.IndexFunc(c.thing.Values, bulky); i >= 0 {
		return Selector{Layer: like.Layer, Value: c.thing.Values[i : i+1]}, "", true
	}
	// A picture that is placed by hand, and says nothing of itself, is mostly a house or a tree.
	isProp := c.thing.Tile != nil && c.thing.Cells == nil && len(c.thing.Classes) == 0 && !actorWords.holdsAny(ofLayer) && !itemWords.holdsAny(ofLayer) && !actorWords.holdsAny(wordsOf(c.thing.Name))
	if like.Shapes = c.piece.IsTileShape; like.Shapes || isProp || bulky(c.layer.Name) && len(c.thing.Classes) == 0 {
		return like, "", true
	}
	like.Name = []string{c.thing.Name}
	return like, "", bulky(noun(c.thing.Name))
}

// describe words a selector of doubt's making.
func describe(s Selector) string {
	var parts []string
	for i, names := range [][]string{s.Layer, s.Class, s.Value, s.Name, s.Property} {
		if len(names) > 0 {
			parts = append(parts, [...]string{"layer", "class", "value", "name", "property"}[i]+" "+source.Quote(names[0]))
		}
	}
	if s.Shapes {
		return strings.Join(parts, ", ") + " with collision shapes"
	}
	return strings.Join(parts, ", ")
}

// spotsOf yields where an object stands, or the middles of up to so many of a thing's cells.
func (im *importer) spotsOf(c candidate, most int) iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		if c.thing.Cells == nil {
			yield(c.thing.At)
			return
		}
		step, passed := 1+(cells.Count(c.thing.Cells)-1)/most, 0
		for _, run := range c.thing.Cells {
			for x := run.From; x < run.To; x++ {
				if passed++; (passed-1)%step != 0 {
					continue
				}
				var shapes []collider.Shape
				if c.piece.Draw != nil {
					shapes = append(shapes, c.piece.Draw(int(x), int(run.Y)))
				} else {
					shapes = c.layer.Outline([]cells.Run{{Y: run.Y, From: x, To: x + 1}})
				}
				if !yield(collider.Union(shapes...).Bounds().Center()) {
					return
				}
			}
		}
	}
}

// spread returns at most so many of some items, evenly.
func spread[T any](items []T, most int) (kept []T) {
	for i := range min(most, len(items)) {
		kept = append(kept, items[i*len(items)/min(most, len(items))])
	}
	return kept
}
