package scenario

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// A candidate is one piece of a level, with what it is part of.
type candidate struct {
	layer *level.Layer
	thing *level.Thing
	piece *level.Piece
}

// candidates yields every piece of a layer.
func candidates(layer *level.Layer) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		for i := range layer.Things {
			thing := &layer.Things[i]
			for j := range thing.Pieces {
				if !yield(candidate{layer, thing, &thing.Pieces[j]}) {
					return
				}
			}
		}
	}
}

// ownClasses returns the classes of the piece and its thing.
func (c candidate) ownClasses() []string {
	if c.piece.Class == "" {
		return c.thing.Classes
	}
	return append([]string{c.piece.Class}, c.thing.Classes...)
}

// classes returns the candidate's own classes or, if it has none, its layer's.
func (c candidate) classes() []string {
	classes := c.ownClasses()
	for layer := c.layer; layer != nil && len(classes) == 0; layer = layer.Group {
		if layer.Class != "" {
			classes = []string{layer.Class}
		}
	}
	return classes
}

// properties yields the candidate's sets of properties, the nearest first.
func (c candidate) properties(yield func(*level.Properties) bool) {
	for _, sets := range [][]*level.Properties{c.piece.Properties, c.thing.Properties, c.piece.Inherited} {
		for _, set := range sets {
			if !yield(set) {
				return
			}
		}
	}
	for layer := c.layer; layer != nil && !c.thing.Veneer && yield(layer.Properties); {
		layer = layer.Group
	}
}

func (c candidate) hasProperty(term string) bool {
	name, want, hasValue := strings.Cut(term, "=")
	for set := range c.properties {
		if property, ok := set.Get(strings.TrimSpace(name)); ok && hasValue {
			return slices.ContainsFunc(property.Values, func(value string) bool { return sameValue(strings.TrimSpace(want), source.Fold(value)) })
		} else if ok {
			return property.IsTrue()
		}
	}
	return false
}

func sameValue(pattern, value string) bool {
	a, errA := strconv.ParseFloat(pattern, 64)
	b, errB := strconv.ParseFloat(value, 64)
	return errA == nil && errB == nil && a == b || source.Matches(pattern, value)
}

// folded returns the selector with its names ready for matching.
func (s Selector) folded() Selector {
	for _, names := range []*[]string{&s.Layer, &s.Class, &s.Name, &s.Property, &s.Tileset, &s.Value, &s.Color} {
		*names = slices.Clone(*names)
		for i, name := range *names {
			(*names)[i] = source.Fold(name)
		}
	}
	s.Except = slices.Clone(s.Except)
	for i, except := range s.Except {
		s.Except[i] = except.folded()
	}
	return s
}

// allows reports whether any name fits any of the folded patterns, or there are none.
func allows(patterns []string, names ...string) bool {
	return len(patterns) == 0 || slices.ContainsFunc(names, func(name string) bool {
		name = source.Fold(name)
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			return source.Matches(pattern, name)
		})
	})
}

func layerAllowed(patterns []string, layer *level.Layer) bool {
	for ; layer != nil; layer = layer.Group {
		if allows(patterns, layer.Name, layer.Path(), strings.TrimPrefix(layer.Path(), layer.IDPrefix)) {
			return true
		}
	}
	return false
}

// matcher returns the test of a folded selector for the pieces of one layer,
// or nil if none can match.
func (s Selector) matcher(layer *level.Layer) func(candidate) bool {
	if !layerAllowed(s.Layer, layer) {
		return nil
	}
	var exceptions []func(candidate) bool
	for _, except := range s.Except {
		if matches := except.matcher(layer); matches != nil {
			exceptions = append(exceptions, matches)
		}
	}
	asksWhat := len(s.Class)+len(s.Property)+len(s.Tileset)+len(s.Tile) > 0
	return func(c candidate) bool {
		return s.matchesTile(c.thing.Tile) && (!s.Shapes || c.piece.IsTileShape) &&
			(asksWhat || !c.thing.Veneer) && allows(s.Color, c.thing.Colors...) &&
			(allows(s.Class, c.classes()...) || allows(s.Class, c.piece.Terrains...)) && allows(s.Name, c.names()...) && s.matchesValues(c) &&
			!slices.ContainsFunc(exceptions, func(matches func(candidate) bool) bool { return matches(c) })
	}
}

// matchesValues takes Value for an IntGrid's where there is one, and else for the property's.
func (s Selector) matchesValues(c candidate) bool {
	if len(s.Property) > 0 && len(s.Value) > 0 && c.thing.Values == nil {
		return slices.ContainsFunc(s.Property, func(name string) bool {
			return slices.ContainsFunc(s.Value, func(value string) bool { return c.hasProperty(name + "=" + value) })
		})
	}
	return allows(s.Value, c.thing.Values...) && (len(s.Property) == 0 || slices.ContainsFunc(s.Property, c.hasProperty))
}

func (c candidate) names() []string {
	return slices.DeleteFunc([]string{c.thing.Name, c.piece.Name}, func(name string) bool { return name == "" })
}

func (s Selector) matchesTile(tile *level.Tile) bool {
	if tile == nil {
		return len(s.Tileset)+len(s.Tile) == 0
	}
	return allows(s.Tileset, tile.Tileset) &&
		(len(s.Tile) == 0 || slices.ContainsFunc(s.Tile, func(r TileRange) bool { return r.First <= tile.ID && tile.ID <= r.Last }))
}
