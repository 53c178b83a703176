package tiled

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// IsWorld reports whether a file lays out maps.
func IsWorld(o tree.Object) bool {
	return source.Fold(o.Get("type").Raw) == "world" || o.File.Extension() == ".world" && (o.Has("maps") || o.Has("patterns"))
}

// An entry is a map of a world, and the pixel at which it lies.
type entry struct {
	at     source.Spot
	file   string
	corner geom.Vec
}

// readWorld takes the ground to be that of the first map, were it at the world's (0, 0).
func (a *atlas) readWorld(o tree.Object) {
	var entries []entry
	for v := range o.Get("maps").Items() {
		listed := v.Object()
		if listed.Get("fileName").Text() == "" {
			listed.Get("fileName").Want("the path of a map")
		}
		v.Spend(source.Layers, 1)
		entries = append(entries, entry{v.Spot, listed.Get("fileName").Text(), listed.Vec("x", "y")})
	}
	for v := range o.Get("patterns").Items() {
		entries = append(entries, matching(v.Object())...)
	}
	if len(entries) == 0 {
		o.Fail("the world has no maps")
	}
	var ground *layout
	var names []string
	uses := map[string]int{}
	for _, e := range entries {
		root := Parse(e.at.Open(e.file)).Object()
		if kind := source.Fold(root.Get("type").Raw); kind != "map" && (kind != "" || !root.Has("layers")) {
			e.at.Fail("%s is not a Tiled map", source.Quote(e.file))
		}
		l := readLayout(root)
		if o.Job().Failed() {
			return
		} else if ground == nil {
			ground = new(l)
		}
		l.world, l.corner = ground, e.corner

		name := path.Base(strings.ReplaceAll(e.file, `\`, "/"))
		name = strings.TrimSuffix(name, path.Ext(name))
		if uses[name]++; uses[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, uses[name])
		}
		group := &level.Layer{Name: name, Decor: true}
		a.level.Layers, names = append(a.level.Layers, group), append(names, name)
		a.readMap(root, l, group)
	}
	a.level.Notes = append(a.level.Notes, fmt.Sprintf("%s: %s", source.Count(len(names), "map"), source.List(names)))
}

// matching returns the maps beside a world whose names fit a pattern, which captures their column and row.
func matching(o tree.Object) (entries []entry) {
	text := o.Get("regexp")
	pattern, err := regexp.Compile(text.Text())
	if err != nil {
		text.Fail("can't use this pattern: %w", err)
	} else if pattern.NumSubexp() != 2 {
		text.Fail("the pattern needs two groups in ( ), for x and y, but has %d", pattern.NumSubexp())
	}
	if !o.Spend(source.Files, 1) {
		return nil
	}
	step := geom.V(o.Get("multiplierX").FloatOr(1), o.Get("multiplierY").FloatOr(1))
	for _, name := range o.Scan(".") {
		if found := pattern.FindStringSubmatch(name); found != nil && !isSidecar(name, found[0]) && o.Spend(source.Layers, 1) {
			number := func(digits string) float64 {
				return tree.Value{Spot: text.Spot, Kind: tree.String, Key: name, Raw: digits}.Float()
			}
			entries = append(entries, entry{o.Spot, name, times(geom.V(number(found[1]), number(found[2])), step).Add(o.Vec("offsetX", "offsetY"))})
		}
	}
	if len(entries) == 0 {
		o.Job().Warn("no file beside the world fits the pattern %s", source.Quote(text.Text()))
	}
	return entries
}

// isSidecar reports whether a file is only named after a map, as "cave.tmx.meta" and "._cave.tmx" are.
func isSidecar(name, match string) bool {
	isMap := slices.Contains([]string{".tmx", ".tmj", ".json", ".xml"}, strings.ToLower(path.Ext(name)))
	return strings.HasPrefix(name, ".") || !isMap && !strings.HasSuffix(name, match)
}
