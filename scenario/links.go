package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A LinkSelector picks warps, teleports and the like. The Selector's Kind is the links'.
//
// An object that refers to another leads there, one way unless that one leads
// back. One with properties such as dest_x and dest_y leads to that cell or
// pixel. Of the rest, a polyline joins its own ends, and two objects that
// share the value of To, or else their name, are joined both ways.
type LinkSelector struct {
	Selector
	// To is the property that holds the other end's ID or name, or the stem of those that hold its
	// position. By default it is the first that refers to an object, or is called target, destination or the like.
	To string
	// Cost is what it costs to take a link; 0 makes it free.
	Cost float64
	// BothWays lets every link be taken back.
	BothWays bool
}

var linkSelectorKeys = slices.Concat(selectorKeys, []string{"to", "cost", "kind", "bothWays"})

func readLinkSelectors(list tree.Value) []LinkSelector {
	return readEach(list, func(v tree.Value) LinkSelector {
		o := v.Strict(linkSelectorKeys...)
		return LinkSelector{readSelector(o), o.Get("to").Text(), o.Get("cost").NonNegative(), o.Get("bothWays").Bool()}
	})
}

// ParseLinkSelectors is [ParseSelectors] with the further keys to, cost and
// bothWays, as in "class=Warp,to=target,cost=2".
func ParseLinkSelectors(texts ...string) ([]LinkSelector, error) {
	return parseEach(texts, readLinkSelectors)
}

// String returns the selector as [ParseLinkSelectors] reads it.
func (l LinkSelector) String() string {
	text := l.Selector.String()
	if l.To != "" {
		text += ",to=" + escaper.Replace(l.To)
	}
	if l.Cost != 0 {
		text += fmt.Sprintf(",cost=%g", l.Cost)
	}
	if l.BothWays {
		text += ",bothWays=true"
	}
	return text
}

var targetProperties = wordSet("target targetid targetname destination dest to link linksto exit warpto teleportto leadsto")

// A linker joins the objects that one selector has picked.
type linker struct {
	LinkSelector
	byID   map[string]candidate
	byName index[candidate]
	links  []Link
	// oneWay finds a link in links by its ends, so that the way back can merge with it.
	oneWay map[[2]geom.Vec]int
	// landings holds where the warps that give a position lead, and leaving those that lead to another level.
	landings map[*level.Thing]geom.Vec
	leaving  map[*level.Thing]bool
}

func (im *importer) link(selector LinkSelector, picked picking) []Link {
	k := linker{
		LinkSelector: selector, byID: map[string]candidate{}, oneWay: map[[2]geom.Vec]int{},
		landings: map[*level.Thing]geom.Vec{}, leaving: map[*level.Thing]bool{},
	}
	var ends []candidate
	for _, layer := range im.Layers {
		var last *level.Thing
		for c := range candidates(layer) {
			if c.thing.Cells == nil && c.piece == &c.thing.Pieces[0] {
				k.byID[c.thing.ID] = c
				k.byName.add(c.thing.Name, c)
			}
			if picked[c.piece] != "" && c.thing.Cells != nil {
				im.at.Job().Warn("links: left out the cells of layer %s; only objects can be linked", source.Quote(layer.Path()))
			} else if picked[c.piece] != "" && c.thing != last {
				ends, last = append(ends, c), c.thing
			}
		}
	}
	unit := k.findLandings(im, ends)
	if lone := k.join(ends); len(lone) > 0 {
		im.at.Job().Warn(`links: found no other end in this level for %s; "to" names the property that holds its ID or name`, source.Few(lone))
	}
	note := fmt.Sprintf("links: %s, by %v", source.Count(len(k.links), "link"), selector)
	if unit != "" {
		note += "; the positions to which they lead were taken as " + unit
	}
	if len(k.leaving) > 0 {
		note += fmt.Sprintf("; left out %s to other maps", source.Count(len(k.leaving), "way"))
	}
	im.Notes = append(im.Notes, note)
	return k.links
}

// join makes the links, and names the objects that are the end of none.
func (k *linker) join(ends []candidate) (lone []string) {
	linked, sharing := map[*level.Thing]bool{}, map[string][]candidate{}
	for _, c := range ends {
		targets, key := k.targets(c)
		for _, to := range targets {
			k.add(c.thing.Name, c.thing.At, to.At, !k.BothWays)
			linked[c.thing], linked[to] = true, true
		}
		switch landing, lands := k.landings[c.thing]; {
		case len(targets) > 0:
		case lands:
			k.add(c.thing.Name, c.thing.At, landing, !k.BothWays)
			linked[c.thing] = true
		case k.leaving[c.thing]:
			linked[c.thing] = true
		case c.thing.Ends[0] != c.thing.Ends[1]:
			k.add(c.thing.Name, c.thing.Ends[0], c.thing.Ends[1], false)
			linked[c.thing] = true
		default:
			sharing[key] = append(sharing[key], c)
		}
	}
	for _, c := range ends {
		_, key := k.targets(c)
		if pair := sharing[key]; len(pair) == 2 && pair[0] == c && !linked[c.thing] && !linked[pair[1].thing] && !strings.HasPrefix(key, elsewhere) {
			k.add(c.thing.Name, c.thing.At, pair[1].thing.At, false)
			linked[c.thing], linked[pair[1].thing] = true, true
		} else if !linked[c.thing] {
			lone = append(lone, cmp.Or(handle(c.thing.Name, c.thing.ID), "at "+c.thing.At.String()))
		}
	}
	return lone
}

// elsewhere starts the key of an object whose target is not in the level. Two doors to one other map are no pair.
const elsewhere = "\x00"

// targets returns the objects that one refers to or, if there are none, the key that it may share with its twin.
func (k *linker) targets(c candidate) (found []*level.Thing, key string) {
	property, ok := k.targetProperty(c)
	if !ok {
		return nil, source.Fold(c.thing.Name)
	}
	for _, value := range property.Values {
		to, known := k.byID[c.layer.IDPrefix+strings.TrimPrefix(value, "#")]
		if named := k.byName.find(value); !property.IsReference && len(named) == 1 {
			to, known = named[0], true
		}
		if known && value != "" && to.thing != c.thing {
			found = append(found, to.thing)
		}
	}
	if key = source.Fold(strings.Join(property.Values, ",")); k.To == "" || property.IsReference {
		key = elsewhere + key
	}
	return found, key
}

func (k *linker) targetProperty(c candidate) (level.Property, bool) {
	var first *level.Property
	for set := range c.properties {
		for _, name := range set.Names() {
			switch property, _ := set.Get(source.Fold(name)); {
			case k.To != "" || !property.IsTrue():
			case targetProperties[source.Squash(name)]:
				return property, true
			case property.IsReference:
				first = cmp.Or(first, &property)
			}
		}
		if property, ok := set.Get(source.Fold(k.To)); ok && k.To != "" {
			return property, len(property.Values) > 0
		}
	}
	if first == nil {
		return level.Property{}, false
	}
	return *first, true
}

func (k *linker) add(name string, from, to geom.Vec, oneWay bool) {
	if back, ok := k.oneWay[[2]geom.Vec{to, from}]; ok {
		k.links[back].OneWay = false
		return
	}
	k.oneWay[[2]geom.Vec{from, to}] = len(k.links)
	k.links = append(k.links, Link{name, collider.Link{From: from, To: to, Cost: k.Cost, Free: k.Cost == 0, OneWay: oneWay, Kind: k.Kind}})
}
