package tiled

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A terrain is a colour of a Wang set.
type terrain struct {
	// names are its own name and class, and those of its set.
	names      []string
	properties []*level.Properties
}

// A terrainMark is a Wang ID: the terrains round a tile, clockwise from its top edge. Corners are at the odd places.
type terrainMark [8]*terrain

var (
	wangPlaces = [...]int{0, 1, 2, 3, 4, 5, 6, 7}
	// wangCorners are the places of the corners in reading order.
	wangCorners = [...]int{7, 1, 5, 3}
)

func (r *reader) readTerrains(list tree.Value) (terrains []*terrain) {
	for v := range list.Items() {
		v.Spend(source.Objects, 1)
		o := v.Object()
		terrains = append(terrains, &terrain{
			[]string{o.Get("name").Text(), o.Get("class").Text()}, []*level.Properties{r.types.resolved(o, "wangcolor")},
		})
	}
	return terrains
}

func (r *reader) readWangSets(set *tileset, tileset tree.Object) {
	for v := range tileset.Get("wangsets").Items() {
		o := v.Object()
		names, properties := []string{o.Get("name").Text(), o.Get("class").Text()}, r.types.resolved(o, "wangset")
		// Before version 1.5, edges and corners had colours of their own.
		colors := [2][]*terrain{r.readTerrains(o.Get("edgecolors")), r.readTerrains(o.Get("cornercolors"))}
		shared := r.readTerrains(o.Get("colors"))
		for _, color := range slices.Concat(colors[0], colors[1], shared) {
			color.names, color.properties = append(color.names, names...), append(color.properties, properties)
		}
		if len(shared) > 0 {
			colors = [2][]*terrain{shared, shared}
		}
		for v := range o.Get("wangtiles").Items() {
			v.Spend(source.Objects, 1)
			marked := v.Object()
			var mark terrainMark
			for place, number := range readWangID(marked.Get("wangid"), len(mark)) {
				mark[place] = numbered(v.Spot, colors[place&1], number-1)
			}
			t := set.tile(marked.Get("tileid").Int())
			t.terrains = append(t.terrains, mark)
		}
	}
}

// readCorners reads a tile's terrains as versions before 1.5 have them.
func (t *tile) readCorners(v tree.Value, terrains []*terrain) {
	if v.Given() && v.Raw != "" {
		var mark terrainMark
		for i, number := range readWangID(v, len(wangCorners)) {
			mark[wangCorners[i]] = numbered(v.Spot, terrains, number)
		}
		t.terrains = append(t.terrains, mark)
	}
}

func numbered(at source.Spot, terrains []*terrain, i int) *terrain {
	if i >= len(terrains) {
		at.Job().Warn("some tiles are marked with a terrain that their tileset lacks")
	} else if i >= 0 {
		return terrains[i]
	}
	return nil
}

// readWangID takes a list, text with commas in which a blank is −1, or hexadecimal digits from the right.
func readWangID(v tree.Value, count int) (numbers []int) {
	if packed, err := strconv.ParseUint(strings.TrimPrefix(v.Raw, "0x"), 16, 32); err == nil {
		for i := range count {
			numbers = append(numbers, int(packed>>(4*i)&0xf))
		}
	} else if v.Kind == tree.String {
		for _, text := range strings.SplitN(v.Raw, ",", count+1) {
			number := v
			if number.Raw = text; strings.TrimSpace(text) == "" {
				number.Kind = tree.Absent
			}
			numbers = append(numbers, number.IntOr(-1))
		}
	} else {
		for item := range v.Items() {
			numbers = append(numbers, item.IntOr(-1))
		}
	}
	if len(numbers) != count {
		v.Want(source.Count(count, "number"))
		return nil
	}
	return numbers
}

// markTerrains gives a piece the terrains at some places round the tile.
func (t *tile) markTerrains(thing *level.Thing, i int, places ...int) {
	var found []*terrain
	for _, mark := range t.terrains {
		for _, place := range places {
			if mark[place] != nil && !slices.Contains(found, mark[place]) {
				found = append(found, mark[place])
			}
		}
	}
	piece := &thing.Pieces[i]
	for _, terrain := range found {
		piece.Terrains = append(piece.Terrains, slices.DeleteFunc(slices.Clone(terrain.names), func(name string) bool { return name == "" })...)
		piece.Inherited = append(piece.Inherited, terrain.properties...)
	}
}

// quarter parts a cell whose corners differ in terrain, so that a shore lies where it is drawn.
// A quarter has the terrain of its corner or, if that has none, those of the two edges beside it.
func (t *tile) quarter(thing *level.Thing, flags gid) {
	if !slices.ContainsFunc(t.terrains, func(mark terrainMark) bool {
		return slices.ContainsFunc(wangCorners[:], func(place int) bool { return mark[place] != mark[wangCorners[0]] })
	}) {
		return
	}
	thing.Pieces = make([]level.Piece, len(wangCorners))
	for i := range thing.Pieces {
		x, y := i&1, i>>1
		if flags&flipHorizontal != 0 {
			x = 1 - x
		}
		if flags&flipVertical != 0 {
			y = 1 - y
		}
		if flags&flipDiagonal != 0 {
			x, y = y, x
		}
		thing.Pieces[i].IsQuarter = true
		corner := wangCorners[2*y+x]
		if t.markTerrains(thing, i, corner); thing.Pieces[i].Inherited == nil {
			t.markTerrains(thing, i, corner-1, (corner+1)%len(wangPlaces))
		}
	}
}
