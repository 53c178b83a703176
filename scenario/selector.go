package scenario

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless/collider"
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
	// Class is Tiled's class or type, an LDtk entity's identifier or tag or a
	// tile's enum tag, or a GeoJSON feature's class, type or geometry type.
	Class []string
	// Name is the name of an object, or of a tile's collision shape.
	Name []string
	// Property is the name of a property that is present and not false, or
	// "name=value". What lacks it inherits it from its template, tile,
	// tileset, layer or group, in that order.
	Property []string
	// Tileset and Tile pick tiles by their tileset's name and their ID in it.
	Tileset []string
	Tile    []TileRange
	// Value is the number, name or group of an LDtk IntGrid value.
	Value []string
	// Shapes picks only the collision shapes of tiles, and no whole cells.
	Shapes bool
	// Except leaves out whatever any of these selectors picks.
	Except []Selector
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

func (r RegionSelector) validate() error {
	if !(r.Cost >= 0 && r.Cost <= source.MaxNumber) {
		return fmt.Errorf("the region %v has the cost %g; it must be finite and over 0", r.Selector, r.Cost)
	}
	return nil
}

var (
	selectorKeys       = []string{"layer", "class", "name", "property", "tileset", "tile", "value", "shapes", "except"}
	regionSelectorKeys = slices.Concat(selectorKeys, []string{"cost", "kind"})
)

// String returns the selector as [ParseSelectors] reads it.
func (s Selector) String() string { return strings.Join(s.terms(), ",") }

func (s Selector) terms() []string {
	var tiles, terms []string
	for _, r := range s.Tile {
		tiles = append(tiles, r.text())
	}
	for i, names := range [][]string{s.Layer, s.Class, s.Name, s.Property, s.Tileset, tiles, s.Value} {
		if len(names) > 0 {
			terms = append(terms, selectorKeys[i]+"="+escaper.Replace(strings.Join(names, "\x00")))
		}
	}
	if s.Shapes {
		terms = append(terms, "shapes=true")
	}
	if len(terms) == 0 {
		terms = []string{"layer=*"}
	}
	for _, except := range s.Except {
		terms = append(terms, "except", except.String())
	}
	return terms
}

var escaper = strings.NewReplacer("\x00", "|", `\`, `\\`, ",", `\,`, "|", `\|`)

func (r TileRange) text() string {
	switch r.Last {
	case r.First:
		return strconv.Itoa(r.First)
	case math.MaxInt:
		return fmt.Sprintf("%d-", r.First)
	}
	return fmt.Sprintf("%d-%d", r.First, r.Last)
}

// ParseSelectors reads selectors as they are given on a command line, one to a
// text. A text is a layer's name, or terms with the keys of a scenario file:
//
//	Walls
//	layer=Colliders,class=WALL,WATER
//	tileset=cliffs,tile=4,16-31
//	property=CollisionType=Fixed
//	layer=Colliders,except,class=ROAD
//
// Values are set apart by "," or "|", and a backslash takes the next character
// as it is. No texts give nil. The text "none" gives no selector, so that alone
// it makes an empty list.
func ParseSelectors(texts ...string) ([]Selector, error) {
	return parseEach(texts, readSelectors)
}

// ParseRegionSelectors is [ParseSelectors] with the further keys cost and kind,
// as in "class=ROAD,cost=0.5,kind=road".
func ParseRegionSelectors(texts ...string) ([]RegionSelector, error) {
	return parseEach(texts, readRegionSelectors)
}

func parseEach[S any](texts []string, read func(tree.Value) []S) ([]S, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	selectors := []S{}
	for _, text := range texts {
		at := source.Argument("the selector " + source.Quote(text))
		selectors = append(selectors, read(tree.Value{Spot: at, Kind: tree.String, Raw: text})...)
		if err := at.Job().Err(); err != nil {
			return nil, fmt.Errorf("scenario: %w", err)
		}
	}
	return selectors, nil
}

// readSelectors returns nil only if the value is absent.
func readSelectors(list tree.Value) []Selector {
	return readEach(list, func(v tree.Value) Selector { return readSelector(v.Strict(selectorKeys...)) })
}

func readRegionSelectors(list tree.Value) []RegionSelector {
	return readEach(list, func(v tree.Value) RegionSelector {
		o := v.Strict(regionSelectorKeys...)
		if !o.Has("cost") && !o.Has("kind") {
			o.Fail(`a region needs a "cost" or a "kind"`)
		}
		return RegionSelector{readSelector(o), o.Get("cost").PositiveOr(1), collider.Kind(o.Get("kind").Text())}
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
		Tileset: names("tileset"), Value: names("value"), Shapes: o.Get("shapes").Bool(), Except: readSelectors(o.Get("except")),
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

// selectorObject turns a selector's text into the object that it stands for.
func selectorObject(text tree.Value) tree.Value {
	type term struct {
		key    string
		values []tree.Value
	}
	clauses := [][]term{nil} // The selector itself, then each exception.
	var regionTerms []tree.Value
	for _, word := range splitWords(text.Raw) {
		key, value, hasKey := strings.Cut(word.text, "=")
		clause := &clauses[len(clauses)-1]
		if !hasKey || word.afterBar {
			key, value, hasKey = "layer", word.text, false
		}
		item := tree.Value{Spot: text.Spot, Kind: tree.String, Key: source.Fold(key), Raw: value}
		switch {
		case !hasKey && !word.afterBar && source.Fold(value) == "except":
			clauses = append(clauses, nil)
		case item.Key == "cost" || item.Key == "kind":
			regionTerms = append(regionTerms, item)
		case hasKey || len(*clause) == 0:
			*clause = append(*clause, term{item.Key, []tree.Value{item}})
		default:
			last := &(*clause)[len(*clause)-1]
			item.Key = last.key
			last.values = append(last.values, item)
		}
	}
	objects := make([]tree.Value, len(clauses))
	for i, clause := range clauses {
		objects[i] = tree.Value{Spot: text.Spot, Kind: tree.Map}
		if len(clause) == 0 && len(clauses) > 1 && i > 0 {
			text.Fail(`"except" needs terms after it, as in except,class=ROAD`)
		}
		for _, t := range clause {
			member := t.values[0]
			if len(t.values) > 1 {
				member.Kind, member.Raw, member.Children = tree.List, "", t.values
			}
			objects[i].Children = append(objects[i].Children, member)
		}
	}
	whole := objects[0]
	whole.Children = append(whole.Children, regionTerms...)
	if len(objects) > 1 {
		whole.Children = append(whole.Children, tree.Value{Spot: text.Spot, Kind: tree.List, Key: "except", Children: objects[1:]})
	}
	return whole
}

type selectorWord struct {
	text     string
	afterBar bool
}

func splitWords(text string) []selectorWord {
	var words []selectorWord
	var word []byte
	afterBar := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			i++
			word = append(word, text[i])
		case c == ',' || c == '|':
			words = append(words, selectorWord{string(word), afterBar})
			word, afterBar = word[:0], c == '|'
		default:
			word = append(word, c)
		}
	}
	return append(words, selectorWord{string(word), afterBar})
}
