package scenario

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// A site is what a warp can name: a map, a map of a Tiled world, or a level of LDtk.
type site struct {
	*loader
	// index is the scenario's among a game's maps.
	index int
	sheet *level.Sheet
	// objects are in the file's order.
	objects []end
	byID    map[string]end
	byName  index[end]
}

func sitesOf(l *loader, index int) (sites []*site) {
	for _, sheet := range l.level.Sheets {
		sites = append(sites, &site{loader: l, index: index, sheet: sheet, byID: map[string]end{}})
	}
	for c := range l.level.all {
		place, isPlace := l.level.placeOf[c.thing]
		if c.piece != &c.thing.Pieces[0] || c.thing.Cells != nil && !isPlace {
			continue
		}
		e := endOf(c, sites)
		if isPlace {
			e.At = l.Places[place].At
		}
		e.objects = append(e.objects, e)
		e.byName.add(c.thing.Name, e)
		if c.thing.ID != "" {
			e.byID[c.thing.ID] = e
		}
	}
	return sites
}

// endOf finds the site of an object by its outermost group, which has the name of its sheet.
func endOf(c candidate, sites []*site) end {
	top := c.layer
	for top.Group != nil {
		top = top.Group
	}
	own := max(slices.IndexFunc(sites, func(s *site) bool { return s.sheet.Name == top.Name }), 0)
	return end{c, sites[own], design.Spot{At: c.thing.At, Deck: deckOf(c.layer, c.thing)}}
}

// name is the site's in the terms of a warp.
func (s *site) name() string { return cmp.Or(s.sheet.Name, baseName(s.level.at.File.Name)) }

// text returns the value of the first of some properties that a candidate has. Their names are squashed, and without dots.
func (c candidate) text(names ...string) string {
	for _, wanted := range names {
		for set := range c.properties {
			for _, name := range set.Names() {
				if value := set.Text(source.Fold(name)); value != "" && strings.ReplaceAll(source.Squash(name), ".", "") == wanted {
					return value
				}
			}
		}
	}
	return ""
}

// stemmed returns the names of properties such as dest_x, targetY and to_map: each ending after each stem.
func stemmed(endings ...string) (names []string) {
	for _, ending := range endings {
		for _, stem := range stems {
			names = append(names, stem+ending)
		}
	}
	return names
}

var (
	stems         = []string{"dest", "destination", "target", "to", "warp", "teleport", "exit", "next", ""}
	mapProperties = stemmed("map", "mapname", "level", "scene", "room")
	// entryProperties end with the stems themselves, which may name a map or an entry.
	entryProperties = stemmed("entry", "entrance", "spawn", "spawnpoint", "door", "pos", "position", "location", "marker", "id", "")
)

// orOwn returns the property that a selector names, or else the usual ones.
func orOwn(own string, usual []string) []string {
	if own == "" {
		return usual
	}
	return []string{strings.ReplaceAll(source.Squash(own), ".", "")}
}

// findMap reads the map that a warp names: by a property for that, by its target, or by its own name.
func (k *linker) findMap(w *warp) {
	s := w.selector
	usual := mapProperties
	if s.To != "" {
		usual = append([]string{source.Squash(s.To) + "map"}, usual...)
	}
	if w.named = w.text(orOwn(s.Map, usual)...); w.named != "" {
		w.beyond = k.siteNamed(w.named, w.site)
		return
	}
	name := w.thing.Name
	property, refers := s.targetProperty(w.candidate)
	if refers && (property.IsReference || len(property.Values) != 1) {
		return
	} else if refers {
		name = property.Values[0]
	}
	if _, local := k.object(w, name, false); local && refers {
		return
	}
	beyond := cmp.Or(k.siteNamed(name, w.site), k.siteNamed(strings.TrimPrefix(source.Squash(name), "to"), w.site))
	if beyond != nil && (refers || beyond != w.site) || design.HasExtension(name) && refers && w.game != nil {
		w.named, w.beyond = name, beyond
	}
}

// siteNamed takes a map's name, with or without its folder and extension. Of namesakes it takes
// the one to which that path leads from another map, or ends as it does. It returns nil if there is none.
func (k *linker) siteNamed(name string, from *site) (found *site) {
	name = strings.ReplaceAll(name, `\`, "/")
	stem := func(file string) string { return source.Fold(path.Join(path.Dir(file), baseName(file))) }
	wanted, best := source.Squash(baseName(name)), 0
	for _, s := range k.sites {
		if source.Squash(s.name()) != wanted {
			continue
		}
		fit, own := 1, stem(s.level.at.File.Name)
		if own == stem(from.level.at.Path(name)) {
			fit = 3
		} else if strings.HasSuffix(own, stem(name)) {
			fit = 2
		}
		if fit > best {
			found, best = s, fit
		}
	}
	return found
}

// findLandings reads the positions of the warps that have one. They are cells if all can be, and else pixels.
func (k *linker) findLandings() {
	positions, cells := map[*warp]geom.Vec{}, true
	for _, w := range k.warps {
		there := cmp.Or(w.beyond, w.site)
		grid, tiled := there.sheet.Grid.(level.TileGrid)
		if at, ok := w.position(); ok && tiled && (w.named == "" || w.beyond != nil) {
			whole := at == geom.V(math.Floor(at.X), math.Floor(at.Y))
			positions[w], cells = at, cells && whole && there.sheet.Box.Contains(grid.AtCell(level.Floor(at)))
		}
	}
	for w, at := range positions {
		there := cmp.Or(w.beyond, w.site)
		if grid := there.sheet.Grid.(level.TileGrid); cells {
			at, k.unit = grid.AtCell(level.Floor(at)), "cells"
		} else {
			at, k.unit = grid.AtPixel(at), "pixels"
		}
		landing := end{site: there, Spot: design.Spot{At: at, Deck: there.sheet.Deck}}
		if there == w.site {
			landing.Deck = w.Deck
		}
		if level.InRange(at) {
			w.to = []end{landing}
		}
	}
}

// position reads properties such as dest_x and dest_y, or a point of LDtk.
func (w *warp) position() (geom.Vec, bool) {
	for _, stem := range orOwn(w.selector.To, stems) {
		x, errX := strconv.ParseFloat(w.text(stem+"x", stem+"cx"), 64)
		y, errY := strconv.ParseFloat(w.text(stem+"y", stem+"cy"), 64)
		if errX == nil && errY == nil {
			return geom.V(x, y), true
		}
	}
	// A field of LDtk's type Point may have any name.
	for set := range w.properties {
		x, errX := strconv.ParseFloat(set.Text("cx"), 64)
		y, errY := strconv.ParseFloat(set.Text("cy"), 64)
		if errX == nil && errY == nil && w.selector.To == "" {
			return geom.V(x, y), true
		}
	}
	return geom.Vec{}, false
}

// findEntry follows a warp into the map that it names. If it names no entry, one comes in at the spawn that is nearest to the way back.
func (k *linker) findEntry(w *warp) {
	there, missing := w.beyond, ""
	for _, property := range orOwn(w.selector.Entry, slices.Concat(orOwn(w.selector.To, nil), entryProperties)) {
		name := w.text(property)
		if name == "" || name == w.named && w.selector.Entry == "" && slices.Contains(append(orOwn(w.selector.To, nil), stems...), property) {
			continue
		}
		if entry, ok := there.entry(name, property, w.thing); ok {
			w.to = []end{entry}
			return
		}
		missing = cmp.Or(missing, name)
	}
	if missing != "" {
		w.problem = fmt.Sprintf("the map %s has no entry %s", source.Quote(there.name()), source.Quote(missing))
		return
	}
	spawns := slices.DeleteFunc(slices.Clone(there.objects), func(e end) bool { return !e.isSpawn() })
	back := slices.IndexFunc(k.warps, func(other *warp) bool { return other.site == there && other.beyond == w.site })
	switch {
	case back >= 0 && len(spawns) > 0:
		door := k.warps[back].At
		w.to = []end{slices.MinFunc(spawns, func(a, b end) int { return cmp.Compare(a.At.Dist(door), b.At.Dist(door)) })}
	case back >= 0:
		w.to = []end{k.warps[back].end}
	case len(spawns) > 0:
		w.to = spawns[:1]
	default:
		w.problem = fmt.Sprintf("it names no entry, and the map %s has no spawn and no way back", source.Quote(there.name()))
	}
}

func (e end) isSpawn() bool {
	place, isPlace := e.level.placeOf[e.thing]
	return isPlace && e.Places[place].Role == Spawn
}

// entry finds what has a name: as its own, as its ID, or as the value of a property. A spawn
// goes before the rest, and for a spawn any property will do.
func (s *site) entry(name, property string, except *level.Thing) (end, bool) {
	folded := source.Fold(name)
	isNamed := func(e end) bool { return source.Fold(e.thing.Name) == folded }
	hasValue := func(e end) bool {
		for set := range e.properties {
			if slices.ContainsFunc(set.Names(), func(key string) bool { return source.Fold(set.Text(source.Fold(key))) == folded }) {
				return true
			}
		}
		return false
	}
	sameProperty := func(e end) bool { return property != "" && source.Fold(e.text(property)) == folded }
	for _, fits := range []func(end) bool{
		func(e end) bool { return e.isSpawn() && (isNamed(e) || sameProperty(e)) },
		isNamed,
		func(e end) bool { return e.thing.ID == e.layer.IDPrefix+strings.TrimPrefix(name, "#") },
		func(e end) bool { return e.isSpawn() && hasValue(e) },
		func(e end) bool {
			return source.Fold(e.text("id", "name", "entry")) == folded || sameProperty(e) && e.text(mapProperties...)+e.text(stems...) == ""
		},
	} {
		if i := slices.IndexFunc(s.objects, func(e end) bool { return e.thing != except && fits(e) }); i >= 0 {
			return s.objects[i], true
		}
	}
	return end{}, false
}
