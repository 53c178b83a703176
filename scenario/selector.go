package scenario

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/scenario/internal/keys"
	"github.com/gridless/gridless/scenario/internal/mask"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A Selector picks objects, tiles and cells of a level. Every field that is
// set must match, and a list matches if any of its items does; so the zero
// Selector picks everything. Names match in any letter case, and * in one
// stands for any text.
type Selector struct {
	// Layer is the name of a layer or of a group that holds it, or its path, as "Town/Walls".
	Layer []string
	// Class is Tiled's class, type, terrain or Wang set, an LDtk entity's identifier or tag or a
	// tile's enum tag, or a GeoJSON feature's class, type or geometry type.
	Class []string
	// Name is the name of an object, or of a tile's collision shape.
	Name []string
	// Property is the name of a property that is present and neither false, 0 nor an
	// empty list, or "name=value", which any item of a list can match. What lacks it
	// inherits it from its template, tile, class, tileset, terrain,
	// layer or group, in that order.
	Property []string
	// Tileset and Tile pick tiles by their tileset's name and their ID in it.
	Tileset []string
	Tile    []TileRange
	// Value is the number, name or group of an LDtk IntGrid value. Elsewhere,
	// beside Property, it is that property's value.
	Value []string
	// Color picks the pixels of a painted mask: "dark", "light", "transparent", or
	// those near a colour, as "#3050c8". Near is within 8 in each channel, or
	// within 40 for "#3050c8~40".
	Color []string
	// Shapes picks only the collision shapes of tiles, and no whole cells.
	Shapes bool
	// Except leaves out whatever any of these selectors picks.
	Except []Selector
	// Kind is no test: it is given to the colliders or links that are picked. Where
	// several selectors pick one thing, the last that has a kind counts.
	Kind collider.Kind
}

// A TileRange is the tile IDs from First to Last, both included.
type TileRange struct{ First, Last int }

// A RegionSelector picks ground that has a cost of its own.
type RegionSelector struct {
	Selector
	// Cost is the cost of a unit of length; 0 stands for 1.
	Cost float64
	Kind collider.Kind
}

const colorForms = `"dark", "light", "transparent", or one such as "#3050c8" or "#3050c8~40"`

// readSelectors returns nil only if the value is absent.
func readSelectors(list tree.Value) []Selector {
	return readEach(list, func(v tree.Value) Selector { return readSelector(v.Strict(keys.Selector...)) })
}

func readSolidSelectors(list tree.Value) []Selector {
	return readEach(list, func(v tree.Value) Selector { return readSelector(v.Strict(keys.SolidSelector...)) })
}

func readRegionSelectors(list tree.Value) []RegionSelector {
	return readEach(list, func(v tree.Value) RegionSelector {
		o := v.Strict(keys.RegionSelector...)
		if !o.Has("cost") && !o.Has("kind") {
			o.Fail(`a region needs a "cost" or a "kind"`)
		}
		region := RegionSelector{Selector: readSelector(o), Cost: o.Get("cost").PositiveOr(1)}
		region.Kind, region.Selector.Kind = region.Selector.Kind, ""
		return region
	})
}

func readEach[S any](list tree.Value, read func(tree.Value) S) []S {
	if !list.Given() {
		return nil
	}
	selectors := []S{}
	for v := range list.OneOrMore() {
		if v.Kind == tree.String && source.Fold(v.Raw) == "none" {
			continue
		} else if v.Kind == tree.String {
			v = selectorObject(v)
		}
		selectors = append(selectors, read(v))
	}
	return selectors
}

func readSelector(o tree.Object) Selector {
	names := func(key string) []string {
		texts := o.Get(key).Texts()
		if o.Has(key) && len(texts) == 0 {
			o.Get(key).Fail("%q is an empty list, which nothing matches; give a name, or leave the key out", key)
		}
		o.Spend(source.Selectors, len(texts))
		return texts
	}
	o.Spend(source.Selectors, 1)
	s := Selector{
		Layer: names("layer"), Class: names("class"), Name: names("name"), Property: names("property"),
		Tileset: names("tileset"), Value: names("value"), Color: names("color"), Shapes: o.Get("shapes").Bool(), Except: readSelectors(o.Get("except")),
		Kind: collider.Kind(o.Get("kind").Text()),
	}
	for _, color := range s.Color {
		if !mask.IsColor(source.Fold(color)) {
			o.Get("color").Fail(`"color" needs %s, but has %s`, colorForms, source.Quote(color))
		}
	}
	for _, text := range names("tile") {
		tiles, err := parseTileRange(text)
		if err != nil {
			o.Get("tile").Fail(`"tile" needs IDs such as 7, "4-9" or "16-", but has %s`, source.Quote(text))
		}
		s.Tile = append(s.Tile, tiles)
	}
	return s
}

func parseTileRange(text string) (TileRange, error) {
	from, to, isRange := strings.Cut(text, "-")
	first, err := strconv.Atoi(strings.TrimSpace(from))
	if !isRange {
		return TileRange{first, first}, err
	} else if to == "" {
		return TileRange{first, math.MaxInt}, err
	}
	last, lastErr := strconv.Atoi(strings.TrimSpace(to))
	if last < first {
		lastErr = strconv.ErrRange
	}
	return TileRange{first, last}, errors.Join(err, lastErr)
}
