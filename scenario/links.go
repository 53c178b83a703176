package scenario

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario/internal/keys"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A LinkSelector picks warps, teleports and the like. The Selector's Kind is the links'.
//
// An object that names a map leads to an entry or a position there. One that refers
// to another object leads to that, one way unless it leads back. Of the rest, a
// polyline joins its own ends, and two objects that share the value of To, or else
// their name, are joined both ways.
type LinkSelector struct {
	Selector
	// To is the property that holds the other end's ID or name, or the stem of those that hold its
	// position. By default it is the first that refers to an object, or is called target, destination or the like.
	To string
	// Map and Entry are the properties that name another map, and what one comes to there.
	// By default they are called map, target, entry or the like.
	Map, Entry string
	// Cost is what it costs to take a link; 0 makes it free.
	Cost float64
	// BothWays lets every link be taken back.
	BothWays bool
}

func readLinkSelectors(list tree.Value) []LinkSelector {
	return readEach(list, func(v tree.Value) LinkSelector {
		o := v.Strict(keys.LinkSelector...)
		return LinkSelector{readSelector(o), o.Get("to").Text(), o.Get("map").Text(), o.Get("entry").Text(), o.Get("cost").NonNegative(), o.Get("bothWays").Bool()}
	})
}

// ParseLinkSelectors is [ParseSelectors] with the further keys to, map, entry, cost and
// bothWays, as in "class=Warp,to=target,cost=2".
func ParseLinkSelectors(texts ...string) ([]LinkSelector, error) {
	return parseEach(texts, readLinkSelectors)
}

// String returns the selector as [ParseLinkSelectors] reads it.
func (l LinkSelector) String() string {
	text := l.Selector.String()
	for i, property := range []string{l.To, l.Map, l.Entry} {
		if property != "" {
			text += "," + [...]string{"to", "map", "entry"}[i] + "=" + escaper.Replace(property)
		}
	}
	if l.Cost != 0 {
		text += fmt.Sprintf(",cost=%g", l.Cost)
	}
	if l.BothWays {
		text += ",bothWays=true"
	}
	return text
}

// An end is an object or a point to which a link may lead. Its thing is nil for a point.
type end struct {
	candidate
	*site
	design.Spot
}

// A warp is an object that a link selector has picked.
type warp struct {
	end
	selector LinkSelector
	// to is where it leads, and bothWays is set if one can always go back.
	to       []end
	bothWays bool
	// named is the map that it names, and beyond that map if it is loaded.
	named  string
	beyond *site
	// problem says why it leads nowhere.
	problem string
}

// A linker joins the warps of some maps, within each and between them.
type linker struct {
	sites []*site
	warps []*warp
	// unit is what the positions of warps were taken for.
	unit string
}

// linkMaps makes a link of each warp that stays in its scenario, and tells the review of the others.
func linkMaps(maps []*loader) {
	var k linker
	for i, l := range maps {
		if l.level != nil && !l.job.Failed() {
			k.gather(l, i)
		}
	}
	for _, w := range k.warps {
		k.findMap(w)
	}
	k.findLandings()
	for _, w := range k.warps {
		k.findTargets(w)
	}
	k.pair()
	for _, l := range maps {
		k.deliver(l)
	}
}

func (k *linker) gather(l *loader, index int) {
	im := l.level
	if len(im.roles.links) == 0 {
		return
	}
	sites := sitesOf(l, index)
	k.sites = append(k.sites, sites...)
	for i, picked := range im.roles.links {
		var selector LinkSelector
		if l.options.Links != nil {
			selector = l.options.Links[i]
		}
		for c := range im.things(picked) {
			if c.thing.Cells != nil {
				l.job.Warn("links: left out the cells of layer %s; only objects can be linked", source.Quote(c.layer.Path()))
			} else {
				k.warps = append(k.warps, &warp{end: endOf(c, sites), selector: selector})
			}
		}
	}
}

// findTargets follows a warp to the objects that it refers to: in the map that it names, or else in its own level.
func (k *linker) findTargets(w *warp) {
	switch {
	case len(w.to) > 0:
	case w.beyond != nil:
		k.findEntry(w)
	case w.named != "":
		w.problem = "there is no map " + source.Quote(w.named)
	default:
		property, _ := w.selector.targetProperty(w.candidate)
		for _, value := range property.Values {
			if to, ok := k.object(w, value, property.IsReference); ok {
				w.to = append(w.to, to)
			}
		}
		if ends := w.thing.Ends; len(w.to) == 0 && ends[0] != ends[1] {
			w.At, w.bothWays = ends[0], true
			w.to = []end{{site: w.site, Spot: design.Spot{At: ends[1], Deck: w.Deck}}}
		}
	}
}

// object finds another than the warp by its ID or its name. Only the IDs of LDtk hold across maps.
func (k *linker) object(w *warp, value string, isID bool) (end, bool) {
	var named, numbered []end
	for _, s := range k.sites {
		if s.loader == w.loader && !isID {
			named = append(named, s.byName.find(value)...)
		}
		if to, ok := s.byID[w.layer.IDPrefix+strings.TrimPrefix(value, "#")]; ok && (s.loader == w.loader || s.level.format == LDtk) {
			numbered = append(numbered, to)
		}
	}
	if own := w.byName.find(value); len(own) == 1 && !isID {
		named = own
	}
	for _, found := range [][]end{named, numbered} {
		if len(found) == 1 && found[0].thing != w.thing {
			return found[0], true
		}
	}
	return end{}, false
}

// aimless is the problem of a warp that may be a mere landing, to which a script sends the player.
const aimless = "it names no map, entry or other end"

// pair joins two warps of one level that lead nowhere else, and share the value of the selector's To or else a name.
// Two exits are no pair: they lead out.
func (k *linker) pair() {
	type key struct {
		*loader
		selector, shared string
	}
	arrivals, sharing := map[*level.Thing]bool{}, map[key][]*warp{}
	for _, w := range k.warps {
		for _, to := range w.to {
			arrivals[to.thing] = true
		}
	}
	for _, w := range k.warps {
		if len(w.to) > 0 || w.problem != "" || arrivals[w.thing] {
			continue
		}
		shared := w.thing.Name
		property, refers := w.selector.targetProperty(w.candidate)
		if w.problem = aimless; refers {
			shared = strings.Join(property.Values, ",")
			w.problem = "there is no map or object " + source.Quote(shared)
		}
		if refers && w.selector.To != "" && !property.IsReference || !refers && !exitWords.holdsAny(words(shared)) {
			id := key{w.loader, w.selector.String(), source.Fold(shared)}
			sharing[id] = append(sharing[id], w)
		}
	}
	for _, twins := range sharing {
		if len(twins) == 2 {
			twins[0].to, twins[0].bothWays = []end{twins[1].end}, true
			twins[0].problem, twins[1].problem = "", ""
		}
	}
}

// deliver gives a scenario its links, and notes what became of its warps.
func (k *linker) deliver(l *loader) {
	var lone []string
	links, leaving := 0, 0
	oneWay, known := map[[2]design.Spot]int{}, design.Of(l)
	for _, w := range k.warps {
		if w.loader != l {
			continue
		}
		place := l.level.placeOf[w.thing]
		switch {
		case w.problem == "":
		case w.beyond == nil && (l.game == nil && w.named != "" || l.game != nil && l.game.partial):
			leaving++
		default:
			known.Warps = append(known.Warps, design.Warp{Place: place, Problem: w.problem, Unsure: w.problem == aimless || w.beyond == nil && l.game == nil})
			lone = append(lone, cmp.Or(handle(w.thing.Name, w.thing.ID), "at "+w.At.String()))
		}
		for _, to := range w.to {
			back, merges := oneWay[[2]design.Spot{to.Spot, w.Spot}]
			switch s := w.selector; {
			case to.loader != l:
				known.Warps = append(known.Warps, design.Warp{Place: place, Map: to.index, To: to.Spot, Entry: to.label()})
				if s.BothWays && to.thing != nil {
					if there, ok := to.level.placeOf[to.thing]; ok {
						design.Of(to.loader).Warps = append(design.Of(to.loader).Warps, design.Warp{Place: there, Map: w.index, To: w.Spot, Entry: w.label()})
					}
				}
			case merges:
				l.Links[back].OneWay = false
			default:
				oneWay[[2]design.Spot{w.Spot, to.Spot}], l.levelLinks = len(l.Links), append(l.levelLinks, len(l.Links))
				link := collider.Link{From: w.At, To: to.At, Cost: s.Cost, Free: s.Cost == 0, OneWay: !s.BothWays && !w.bothWays, Kind: s.Kind}
				l.Links = append(l.Links, Link{w.thing.Name, link, w.Deck, to.Deck})
				links++
			}
		}
	}
	if l.game != nil || len(l.options.Links) == 0 {
		return
	}
	if len(lone) > 0 {
		l.job.Warn(`links: found no other end in this level for %s; "to" names the property that holds its ID or name`, source.Few(lone))
	}
	var selectors []string
	for _, selector := range l.options.Links {
		selectors = append(selectors, selector.String())
	}
	note := fmt.Sprintf("links: %s, by %s", source.Count(links, "link"), strings.Join(selectors, " and "))
	if k.unit != "" {
		note += "; the positions to which they lead were taken as " + k.unit
	}
	if leaving > 0 {
		note += fmt.Sprintf("; left out %s to other maps", source.Count(leaving, "way"))
	}
	l.level.took("%s", note)
}

func (e end) label() string {
	if e.thing == nil {
		return ""
	}
	return cmp.Or(e.thing.Name, objectOf(e.layer, e.thing).Class)
}

var targetProperties = wordSet("target targetid targetname destination dest to link linksto exit warpto teleportto leadsto")

func (s LinkSelector) targetProperty(c candidate) (level.Property, bool) {
	var first *level.Property
	for set := range c.properties {
		for _, name := range set.Names() {
			switch property, _ := set.Get(source.Fold(name)); {
			case s.To != "" || !property.IsTrue():
			case targetProperties[source.Squash(name)]:
				return property, true
			case property.IsReference:
				first = cmp.Or(first, &property)
			}
		}
		if property, ok := set.Get(source.Fold(s.To)); ok && s.To != "" {
			return property, len(property.Values) > 0
		}
	}
	if first == nil {
		return level.Property{}, false
	}
	return *first, true
}
