package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario/internal/keys"
	"github.com/gridless/gridless/scenario/internal/ldtk"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A game is the load of a file that has "maps". Each map has a loader and a job of its own.
type game struct {
	design.Game
	// file is the loader of the game's own file.
	file *loader
	maps []*loader
	// partial is set if only some of the maps are asked for.
	partial bool
	// uses says of each selector whether any map has matched it.
	uses []use
	// storeys are the groups that were taken as such.
	storeys []*level.Layer
}

type use struct {
	role, selector string
	matched        bool
}

func (g *game) noteUse(role string, selector Selector, matched bool) {
	text := selector.String()
	i := slices.IndexFunc(g.uses, func(u use) bool { return u.role == role && u.selector == text })
	if i < 0 {
		i, g.uses = len(g.uses), append(g.uses, use{role: role, selector: text})
	}
	g.uses[i].matched = g.uses[i].matched || matched
}

func isGame(root tree.Value) bool {
	level := root.Object().Get("level")
	return level.Kind == tree.Map && level.Object().Has("maps")
}

// loadGame returns the map in which the game starts.
func (l *loader) loadGame(root tree.Value) (*Scenario, error) {
	checkVersion(root.Object().Get("version"))
	o := root.Strict(keys.Scenario...)
	for _, member := range o.Members {
		if member.Given() && !slices.Contains(keys.Game, member.Key) {
			member.Fail(`%q belongs to one map, and this file has "maps"; put it in a scenario that has that map as its "file"`, member.Key)
		}
	}
	given := o.Get("level").Strict(keys.Level...)
	given.OneOf(`"level"`, "file", "maps")
	l.readSelectors(given)
	l.readVerdict(o)
	l.Name, l.Radius = cmp.Or(o.Get("name").Text(), l.Name), o.Get("radius").NonNegative()
	o.Get("description").LongText()
	g := &game{Game: design.Game{Name: l.Name, File: root.File.Name}, file: l, partial: l.options.Level != ""}
	err := g.readMaps(given.Get("maps"))
	if err == nil && !l.job.Failed() {
		g.startAt(given.Get("start"))
		g.checkUses(given)
		g.setMovers(o)
		linkMaps(g.maps)
	}
	for _, m := range g.maps {
		if err == nil && !l.job.Failed() {
			err = m.finish(m.level.at)
		}
	}
	watched, files := l.job.Tried(), l.job.Files()
	for _, m := range g.maps {
		watched, files = append(watched, m.job.Tried()...), append(files, m.job.Files()...)
	}
	if failed, ok := errors.AsType[*LoadError](cmp.Or(failure(l.job), err)); ok {
		failed.Files = append(watched, failed.Files...)
		return nil, failed
	}
	if design.Of(&l.options).Draft != "" && l.options.Links == nil {
		g.propose()
	}
	return g.assemble(watched, files), nil
}

func (g *game) assemble(watched, files []string) *Scenario {
	own, start := design.Of(g.file), g.maps[0].Scenario
	var all []*Scenario
	for _, m := range g.maps {
		all = append(all, m.Scenario)
		known := design.Of(m)
		known.Game, known.FailOn, known.Accepted, m.ExpectReachable = &g.Game, own.FailOn, own.Accepted, g.file.ExpectReachable
		if g.partial {
			known.Accepted = slices.DeleteFunc(slices.Clone(own.Accepted), func(a design.Acceptance) bool { return !design.Fits(a.Maps, m.Name) })
			known.Partial = true
		}
	}
	start.Maps, start.Files, design.Of(start).Watched = all, files, watched
	start.Warnings = append(g.file.job.Warnings(), start.Warnings...)
	return start
}

// readMaps loads what the patterns name: a file, a folder, or paths with * in them. One that begins with "!" leaves maps out.
func (g *game) readMaps(list tree.Value) error {
	var excluded, paths []string
	scanned := map[string]bool{}
	for v := range list.OneOrMore() {
		pattern := path.Clean(strings.ReplaceAll(v.Text(), `\`, "/"))
		if rest, negated := strings.CutPrefix(pattern, "!"); negated {
			excluded = append(excluded, rest, rest+"/*")
			continue
		}
		fixed, _, wild := strings.Cut(pattern, "*")
		if _, isFolder := v.Beside(pattern); !wild && !isFolder {
			paths = append(paths, pattern)
			continue
		}
		if wild {
			fixed = path.Dir(fixed + "x")
		}
		before := len(paths)
		for _, name := range v.ScanBelow(fixed) {
			if design.HasExtension(name) && (!wild || design.Fits([]string{pattern}, source.Clean(name))) && v.Path(name) != path.Clean(g.File) {
				paths, scanned[name] = append(paths, name), true
			}
		}
		if len(paths) == before {
			v.Fail("no map is at %s", source.Quote(v.Text()))
		}
	}
	// A world goes first, so that its maps are not taken again.
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(rankOfPath(a), rankOfPath(b)) })
	wanted := func(names ...string) bool { return len(excluded) == 0 || !design.Fits(excluded, names...) }
	read := map[string]bool{}
	var names []string
	for _, name := range paths {
		if read[list.Path(name)] || !wanted(source.Clean(name), baseName(name)) || list.Job().Failed() {
			continue
		}
		found, err := g.readFile(list.Spot, name, scanned[name], wanted)
		if names = append(names, found...); err != nil {
			return err
		}
		for _, m := range g.maps {
			for _, file := range m.job.Files() {
				read[path.Clean(file)] = true
			}
		}
	}
	switch {
	case len(g.maps) == 0 && g.partial:
		list.Fail("no map is named %s; %s", source.Quote(g.file.options.Level), source.Suggest(g.file.options.Level, names))
	case len(g.maps) == 0:
		list.Fail(`"maps" names no map of Tiled or LDtk`)
	}
	g.tellNamesakesApart()
	return nil
}

func rankOfPath(name string) int {
	if strings.EqualFold(path.Ext(name), ".world") {
		return 0
	}
	return 1
}

// readFile adds the maps of one file, and returns the names of all that it has. One that was only met in a folder may be something else.
func (g *game) readFile(at source.Spot, name string, scanned bool, wanted func(...string) bool) (names []string, err error) {
	file := source.Open(at.Job().FS(), at.Path(name))
	format, root, other := identify(file)
	switch isMap := format != JSON && format != MovingAI; {
	case file.Job().Failed() && scanned && strings.HasPrefix(file.Extension(), ".json") && !strings.Contains(file.Text, "tilewidth"):
		return nil, nil // A game's folder has other data too.
	case file.Job().Failed() && len(file.Job().Files()) == 0:
		at.Open(name) // That names the place in the game's file.
		return nil, cmp.Or(failure(at.Job()), failure(file.Job()))
	case file.Job().Failed():
		return nil, failure(file.Job())
	case !isMap && !scanned:
		at.Fail("%q is not a map, but %s", name, cmp.Or(other, "a scenario or some other file"))
		fallthrough
	case !isMap:
		return nil, nil
	}
	parts := [][]string{{baseName(name)}}
	if format == LDtk {
		parts = ldtk.Maps(root, func(level string) bool { return wanted(level) })
	}
	for i, levels := range parts {
		if names = append(names, levels...); g.partial && !design.Fits([]string{g.file.options.Level}, append(levels, name)...) {
			continue
		}
		if i > 0 {
			file = file.Again()
			root.Spot = file.At(root.Offset)
		}
		m := &loader{Scenario: &Scenario{Name: levels[0], Format: format, Radius: g.file.Radius}, job: file.Job(), options: g.file.options, game: g}
		if m.options.Level = ""; format == LDtk {
			m.options.Level = strings.Join(levels, "|")
		}
		if m.readLevel(file, format, root); m.job.Failed() {
			return nil, failure(m.job)
		} else if !m.level.Rules {
			g.maps = append(g.maps, m)
		}
	}
	return names, nil
}

// tellNamesakesApart names maps of one name by their folders too.
func (g *game) tellNamesakesApart() {
	count := map[string]int{}
	for _, m := range g.maps {
		count[m.Name]++
	}
	for _, m := range g.maps {
		if count[m.Name] > 1 {
			m.Name = path.Join(path.Base(path.Dir(m.Editor.File)), m.Name)
		}
	}
}

// startAt puts the map in which the game starts first.
func (g *game) startAt(v tree.Value) {
	if !v.Given() || g.partial {
		return
	}
	o := longForm(v, "map").Strict(keys.Start...)
	name := o.Get("map").Text()
	var names []string
	for i, m := range g.maps {
		for _, s := range sitesOf(m, i) {
			if names = append(names, s.name()); source.Fold(s.name()) != source.Fold(name) && source.Fold(m.Name) != source.Fold(name) {
				continue
			}
			if entry, ok := s.entry(o.Get("entry").Text(), "", nil); o.Has("entry") && ok {
				g.Start = &entry.Spot
			} else if o.Has("entry") {
				o.Get("entry").Fail("the map %s has no entry %s; give an object's name, or \"#\" and its ID", source.Quote(name), source.Quote(o.Get("entry").Text()))
			}
			g.maps, g.Started = slices.Insert(slices.Delete(g.maps, i, i+1), 0, m), true
			return
		}
	}
	o.Get("map").Fail("no map is named %s; %s", source.Quote(name), source.Suggest(name, names))
}

func (g *game) layers() (all []*level.Layer) {
	for _, m := range g.maps {
		all = append(all, m.level.Layers...)
	}
	return all
}

// checkUses speaks of the selectors that no map matches. As with one level, it is an error if no solid or no floor does.
func (g *game) checkUses(at tree.Object) {
	for _, u := range g.uses {
		if u.matched || g.partial {
			continue
		}
		text := fmt.Sprintf("nothing in any map matches the %s selector %s", u.role, u.selector)
		anyMatched := slices.ContainsFunc(g.uses, func(other use) bool { return other.role == u.role && other.matched })
		if !anyMatched && (u.role == "solid" || u.role == "floor") {
			at.Get(u.role).Fail("%s; they have the %s", text, strings.Join(inventoryOf(g.layers(), source.List), "; "))
		}
		at.Job().Warn("%s", text)
	}
}

// setMovers knows the kinds of all the maps.
func (g *game) setMovers(o tree.Object) {
	solid, ground := kindBook{}, kindBook{}
	for _, m := range g.maps {
		ownSolid, ownGround := m.kinds()
		maps.Copy(solid, ownSolid)
		maps.Copy(ground, ownGround)
	}
	mover := readMover(o, collider.Mover{}, solid, ground)
	for _, m := range g.maps {
		m.setMover(mover)
	}
}
