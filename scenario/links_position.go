package scenario

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// positionStems begin the names of the properties in which a warp says where it leads: dest_x, targetY, to_map, or just x.
var positionStems = []string{"dest", "destination", "target", "to", "warp", "teleport", "exit", ""}

// A landing is the position to which a warp's properties say that it leads.
type landing struct {
	at geom.Vec
	// sheet is the map in whose cells or pixels that is; nil for one that the level lacks.
	sheet *level.Sheet
}

// findLandings reads the positions of the warps that have one. They are cells if all can be, and else pixels.
func (k *linker) findLandings(im *importer, ends []candidate) (unit string) {
	cells := true
	landings := map[*level.Thing]landing{}
	for _, c := range ends {
		if found, ok := k.landingOf(im, c); ok {
			landings[c.thing], cells = found, cells && found.canBeCell()
		}
	}
	for thing, found := range landings {
		if found.sheet == nil {
			k.leaving[thing] = true
		} else if grid := found.sheet.Grid.(level.TileGrid); cells {
			k.landings[thing], unit = grid.AtCell(level.Floor(found.at)), "cells"
		} else if at := grid.AtPixel(found.at); level.InRange(at) {
			k.landings[thing], unit = at, "pixels"
		}
	}
	return unit
}

func (l landing) canBeCell() bool {
	if l.sheet == nil {
		return true
	}
	whole := l.at == geom.V(math.Floor(l.at.X), math.Floor(l.at.Y))
	return whole && l.sheet.Box.Contains(l.sheet.Grid.(level.TileGrid).AtCell(level.Floor(l.at)))
}

func (k *linker) landingOf(im *importer, c candidate) (landing, bool) {
	own := im.sheetAt(c.thing.At)
	if _, tiled := own.Grid.(level.TileGrid); !tiled {
		return landing{}, false
	}
	texts := map[string]string{}
	for set := range c.properties {
		for _, name := range set.Names() {
			key := strings.ReplaceAll(source.Squash(name), ".", "")
			texts[key] = cmp.Or(texts[key], set.Text(source.Fold(name)))
		}
	}
	stems := positionStems
	if k.To != "" {
		stems = []string{source.Squash(k.To)}
	}
	for _, stem := range stems {
		x, errX := strconv.ParseFloat(texts[stem+"x"], 64)
		y, errY := strconv.ParseFloat(texts[stem+"y"], 64)
		if errX != nil || errY != nil {
			continue
		}
		if name := cmp.Or(texts[stem+"map"], texts[stem+"level"], texts["map"], texts[stem]); name != "" {
			own = im.sheetNamed(name)
		}
		return landing{geom.V(x, y), own}, true
	}
	return landing{}, false
}

// sheetAt returns the sheet that is nearest to a point.
func (im *importer) sheetAt(p geom.Vec) *level.Sheet {
	return slices.MinFunc(im.Sheets, func(a, b *level.Sheet) int { return cmp.Compare(a.Box.Nearest(p).Dist(p), b.Box.Nearest(p).Dist(p)) })
}

// sheetNamed takes a map's name, with or without its folder and extension. It returns nil if the level has no such map.
func (im *importer) sheetNamed(name string) *level.Sheet {
	name = source.Fold(path.Base(strings.ReplaceAll(name, `\`, "/")))
	bare := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
	for _, sheet := range im.Sheets {
		if own := source.Fold(cmp.Or(sheet.Name, bare(path.Base(im.at.File.Name)))); own == name || own == bare(name) {
			return sheet
		}
	}
	return nil
}
