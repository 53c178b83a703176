package scenario

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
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
		if len(clause) == 0 && i > 0 {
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
