package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// inventory lists what a selector could name.
func (im *importer) inventory() string {
	if im.listing != "" {
		return im.listing
	}
	if im.Palette != nil {
		return "the mask's commonest colours are: " + source.List(im.Palette)
	}
	im.listing = "the level has the " + strings.Join(inventoryOf(im.Layers, source.List), "; ")
	return im.listing
}

// inventoryOf lists the layers, the classes, and whatever else there is of properties, tilesets and IntGrid values.
func inventoryOf(all []*level.Layer, list func([]string) string) []string {
	var layers []string
	classes, properties, tilesets, values := nameSet{}, nameSet{}, nameSet{}, nameSet{}
	seen := map[*level.Properties]bool{}
	for _, layer := range all {
		layers = append(layers, layer.Path())
		for c := range candidates(layer) {
			classes.add(c.classes()...)
			classes.add(c.piece.Terrains...)
			values.add(c.thing.Values...)
			if c.thing.Tile != nil {
				tilesets.add(c.thing.Tile.Tileset)
			}
			for set := range c.properties {
				if !seen[set] {
					seen[set] = true
					properties.add(set.Names()...)
				}
			}
		}
	}
	lists := []string{"layers: " + list(layers), "classes: " + list(classes.sorted())}
	for i, set := range []nameSet{properties, tilesets, values} {
		if len(set) > 0 {
			lists = append(lists, [...]string{"properties", "tilesets", "IntGrid values"}[i]+": "+list(set.sorted()))
		}
	}
	return lists
}

type nameSet map[string]bool

func (s nameSet) add(names ...string) {
	for _, name := range names {
		s[name] = true
	}
}

func (s nameSet) sorted() []string { return slices.Sorted(maps.Keys(s)) }

// A tally counts what was taken from each layer, for each reason.
type tally struct {
	rows  []*tallyRow
	rowOf map[[2]string]*tallyRow
	paths map[*level.Layer]string
}

type tallyRow struct {
	layer, why, caveat string
	objects, cells     int
	// values are those of an IntGrid, and arealess names the objects that could not be drawn.
	values, arealess []string
}

func (t *tally) add(layer *level.Layer, why string, thing *level.Thing, drawn bool) {
	if t.rowOf == nil {
		t.rowOf, t.paths = map[[2]string]*tallyRow{}, map[*level.Layer]string{}
	}
	if _, known := t.paths[layer]; !known {
		t.paths[layer] = layer.Path()
	}
	key := [2]string{t.paths[layer], why}
	row := t.rowOf[key]
	if row == nil {
		row = &tallyRow{layer: key[0], why: why, caveat: layer.Caveat}
		t.rowOf[key], t.rows = row, append(t.rows, row)
	}
	switch {
	case thing.Cells != nil:
		row.cells += cells.Count(thing.Cells)
		if len(thing.Values) > 1 && thing.Values[1] != "" {
			row.values = append(row.values, thing.Values[1])
		} else if len(thing.Values) > 0 {
			row.values = append(row.values, thing.Values[0])
		}
	case drawn:
		row.objects++
	default:
		row.arealess = append(row.arealess, handle(thing.Name, thing.ID))
	}
}

// mergeLevels makes one row of those that differ only in their level, which is the first part of a layer's path.
func (t *tally) mergeLevels() {
	first := map[[3]string]*tallyRow{}
	t.rows = slices.DeleteFunc(t.rows, func(row *tallyRow) bool {
		_, within, _ := strings.Cut(row.layer, "/")
		key := [3]string{within, row.why, row.caveat}
		sum, merges := first[key]
		if !merges {
			first[key] = row
			return false
		}
		sum.layer, sum.objects, sum.cells = "*/"+within, sum.objects+row.objects, sum.cells+row.cells
		sum.values, sum.arealess = append(sum.values, row.values...), append(sum.arealess, row.arealess...)
		return true
	})
}

func (t *tally) report(im *importer, role string) {
	const mostNotes, mostLevelsApart = 40, 2
	if len(im.Sheets) > mostLevelsApart {
		t.mergeLevels()
	}
	for i, row := range t.rows {
		where := "the file"
		if row.layer != "" {
			where = "layer " + source.Quote(row.layer)
		}
		var counts []string
		if row.objects > 0 {
			counts = append(counts, source.Count(row.objects, "object"))
		}
		if row.cells > 0 {
			counts = append(counts, source.Count(row.cells, map[bool]string{false: "cell", true: "pixel"}[im.Palette != nil]))
		}
		if len(row.values) > 0 && !strings.HasSuffix(row.why, "value "+source.List(row.values)) {
			row.why += ", with the values " + source.List(row.values)
		}
		if i == mostNotes {
			im.took("%s: and %d more like these", role, len(t.rows)-i)
		} else if i < mostNotes && len(counts) > 0 {
			im.took("%s: %s of %s, by %s", role, strings.Join(counts, " and "), where, row.why)
		}
		if len(row.arealess) > 0 {
			im.at.Job().Warn("%s: left out %s of %s with no area (a point, a text, or a shape of size 0)%s", role, source.Count(len(row.arealess), "object"), where, naming(row.arealess))
		}
		if row.caveat != "" {
			im.at.Job().Warn("%s %s", where, row.caveat)
		}
	}
}

// took notes what was taken from the level.
func (im *importer) took(format string, args ...any) {
	note := source.Printable(fmt.Sprintf(format, args...))
	im.Notes, im.taken = append(im.Notes, note), append(im.taken, note)
}

// handle returns what finds an object in its editor, as "mill #12"; "" if nothing does.
func handle(name, id string) string {
	if id == "" {
		return name
	}
	return strings.TrimSpace(name + " #" + id)
}

// naming returns the end of a message that counts things: a colon and those names that they have.
func naming(names []string) string {
	if slices.Max(names) == "" {
		return ""
	}
	return ": " + source.List(names)
}
