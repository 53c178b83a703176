package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// A specimen is a piece of some map, with the selectors that would pick it.
type specimen struct {
	candidate
	from *importer
	// terms are those selectors, as text.
	terms []string
}

// propose finds, for each role, a few selectors that pick just what the guess has picked in all the maps.
func (g *game) propose() {
	var all []specimen
	for _, m := range g.maps {
		for c := range m.level.all {
			all = append(all, specimen{c, m.level, termsOf(c)})
		}
	}
	g.Choices = map[string][]design.Choice{
		"solid": cover(all, func(s specimen) (string, bool) {
			return s.from.roles.solid[s.piece], s.thing.Cells != nil || s.piece.Draw != nil
		}),
		"doors":    cover(all, func(s specimen) (string, bool) { return s.from.roles.doors[s.piece], s.from.roles.solid[s.piece] != "" }),
		"walkable": cover(all, func(s specimen) (string, bool) { return s.from.roles.walkable[s.piece], true }),
		"links":    cover(all, func(s specimen) (string, bool) { return s.from.roles.links[0][s.piece], true }),
		"stairs":   cover(all, func(s specimen) (string, bool) { return s.from.roles.stairs[s.piece], len(s.from.Storeys) > 0 }),
	}
	spawns := map[*level.Thing]string{}
	for _, m := range g.maps {
		for thing, place := range m.level.placeOf {
			if m.Places[place].Role == Spawn {
				spawns[thing] = "its name or class"
			}
		}
	}
	g.Choices["spawns"] = cover(all, func(s specimen) (string, bool) { return spawns[s.thing], true })
	for _, group := range g.storeys {
		choice := design.Choice{Selector: Selector{Layer: []string{group.Name}}.String(), Why: "a group that is called a storey"}
		if group.Class != "" {
			choice = design.Choice{Selector: Selector{Class: []string{group.Class}}.String(), Why: "groups of that class"}
		}
		if !slices.Contains(g.Choices["storeys"], choice) {
			g.Choices["storeys"] = append(g.Choices["storeys"], choice)
		}
	}
	// A layer's own name serves in every map and storey, which its path does not.
	layers := g.layers()
	for i, layer := range layers {
		alone := *layer
		alone.Group, layers[i] = nil, &alone
	}
	g.Inventory = inventoryOf(slices.DeleteFunc(layers, func(layer *level.Layer) bool { return len(layer.Things) == 0 }), source.Many)
}

// termsOf returns the plain selectors that pick a piece, those that read best first.
func termsOf(c candidate) (terms []string) {
	term := func(key, value string) string { return key + "=" + escaper.Replace(value) }
	var what []string
	for _, class := range slices.Concat(c.classes(), c.piece.Terrains) {
		what = append(what, term("class", class))
	}
	classes := len(what)
	terms = slices.Clone(what)
	for set := range c.properties {
		for _, name := range set.Names() {
			if c.hasProperty(source.Fold(name)) {
				what = append(what, term("property", name))
			}
		}
	}
	layer := term("layer", c.layer.Name)
	if !c.thing.Veneer {
		for group := c.layer; group != nil; group = group.Group {
			terms = append(terms, term("layer", group.Name))
		}
		for _, name := range c.names() {
			what = append(what, term("name", name))
		}
		for _, value := range slices.Backward(c.thing.Values) {
			if value != "" {
				terms = append(terms, layer+","+term("value", value))
			}
		}
	}
	terms = append(terms, what[classes:]...)
	if c.piece.IsTileShape {
		terms = append(terms, "shapes=true", layer+",shapes=true")
	}
	for _, own := range what {
		if terms = append(terms, layer+","+own); c.piece.IsTileShape {
			terms = append(terms, own+",shapes=true")
		}
	}
	if tile := c.thing.Tile; tile != nil {
		own := fmt.Sprintf("%s,tile=%d", term("tileset", tile.Tileset), tile.ID)
		terms = append(terms, own, layer+","+own)
	}
	return terms
}

// cover picks greedily among the terms that select nothing unwanted, or can be made so by a few exceptions.
// judge gives the clue by which a specimen is wanted, or ""; and false if it makes no difference.
func cover(all []specimen, judge func(specimen) (why string, counts bool)) (choices []design.Choice) {
	var wanted []specimen
	unwanted, isWanted := map[string][]specimen{}, map[string]bool{}
	for _, s := range all {
		why, counts := judge(s)
		if why != "" && counts {
			wanted = append(wanted, s)
		}
		for _, term := range s.terms {
			if why != "" && counts {
				isWanted[source.Fold(term)] = true
			} else if counts {
				unwanted[source.Fold(term)] = append(unwanted[source.Fold(term)], s)
			}
		}
	}
	// pure holds each term with its exceptions, or "" if it would need too many.
	pure := memo(func(term string) string { return withExceptions(term, unwanted[source.Fold(term)], isWanted) })
	for len(wanted) > 0 {
		gains, best := map[string]int{}, ""
		for _, s := range wanted {
			for _, term := range s.terms {
				gains[term]++
			}
		}
		for _, s := range wanted {
			for _, term := range s.terms {
				if (gains[term] > gains[best] || gains[term] == gains[best] && pure(best) != best && pure(term) == term) && pure(term) != "" {
					best = term
				}
			}
		}
		if best == "" {
			// These can't be told from what is unwanted. To take too much shows in the review, which to take too little would not.
			best = wanted[0].terms[len(wanted[0].terms)-1]
		}
		var objects, tiles int
		var clues []string
		seen := map[*level.Thing]bool{}
		wanted = slices.DeleteFunc(wanted, func(s specimen) bool {
			if !slices.Contains(s.terms, best) {
				return false
			}
			if why, _ := judge(s); !slices.Contains(clues, why) {
				clues = append(clues, why)
			}
			if !seen[s.thing] && s.thing.Cells == nil {
				objects++
			} else if !seen[s.thing] {
				tiles += cells.Count(s.thing.Cells)
			}
			seen[s.thing] = true
			return true
		})
		counts := slices.DeleteFunc([]string{source.Count(objects, "object"), source.Count(tiles, "cell")}, func(count string) bool { return count[0] == '0' })
		why := strings.Join(counts, " and ") + ", by " + strings.Join(clues[:min(len(clues), 2)], " or ")
		choices = append(choices, design.Choice{Selector: cmp.Or(pure(best), best), Why: source.Printable(why)})
	}
	return choices
}

// withExceptions returns a term that leaves some specimens out, by terms that no wanted one has; or "".
func withExceptions(term string, unwanted []specimen, isWanted map[string]bool) string {
	const mostExceptions = 3
	unwanted = slices.Clone(unwanted)
	for range mostExceptions {
		if len(unwanted) == 0 {
			return term
		}
		gains, best := map[string]int{}, ""
		for _, s := range unwanted {
			for _, other := range s.terms {
				if !isWanted[source.Fold(other)] {
					if gains[other]++; gains[other] > gains[best] {
						best = other
					}
				}
			}
		}
		if best == "" {
			return ""
		}
		term += ",except," + best
		unwanted = slices.DeleteFunc(unwanted, func(s specimen) bool { return slices.Contains(s.terms, best) })
	}
	if len(unwanted) > 0 {
		return ""
	}
	return term
}
