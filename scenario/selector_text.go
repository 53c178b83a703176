package scenario

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless/scenario/internal/keys"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// String returns the selector as [ParseSelectors] reads it. That form has no
// way to write an exception to an exception.
func (s Selector) String() string { return strings.Join(s.terms(), ",") }

// String returns the selector as [ParseRegionSelectors] reads it.
func (r RegionSelector) String() string {
	r.Kind, r.Selector.Kind = cmp.Or(r.Kind, r.Selector.Kind), ""
	text := fmt.Sprintf("%v,cost=%g", r.Selector, cmp.Or(r.Cost, 1))
	if r.Kind != "" {
		text += ",kind=" + escaper.Replace(string(r.Kind))
	}
	return text
}

func (s Selector) terms() []string {
	var tiles, terms []string
	for _, r := range s.Tile {
		tiles = append(tiles, r.text())
	}
	for i, names := range [][]string{s.Layer, s.Class, s.Name, s.Property, s.Tileset, tiles, s.Value, s.Color} {
		if len(names) > 0 {
			escaped := make([]string, len(names))
			for j, name := range names {
				escaped[j] = escaper.Replace(name)
			}
			terms = append(terms, keys.Selector[i]+"="+strings.Join(escaped, "|"))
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
	if s.Kind != "" {
		terms = append(terms, "kind="+escaper.Replace(string(s.Kind)))
	}
	return terms
}

var escaper = strings.NewReplacer(`\`, `\\`, ",", `\,`, "|", `\|`)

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
//	class=Gate,kind=blue gate
//
// Values are set apart by "," or "|", and a backslash takes the next character
// as it is. No texts give nil. The text "none" gives no selector, so that alone
// it makes an empty list.
func ParseSelectors(texts ...string) ([]Selector, error) {
	return parseEach(texts, readSolidSelectors)
}

// ParseRegionSelectors is [ParseSelectors] with the further key cost,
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
	var settings []tree.Value
	for _, word := range splitWords(text.Raw) {
		clause := &clauses[len(clauses)-1]
		item := tree.Value{Spot: text.Spot, Kind: tree.String, Key: "layer", Raw: word.value}
		if word.hasKey {
			item.Key = source.Fold(word.key)
		}
		switch {
		case !word.hasKey && !word.afterBar && source.Fold(word.value) == "except":
			clauses = append(clauses, nil)
		case slices.Contains([]string{"cost", "kind", "to", "map", "entry", "bothways"}, source.Squash(item.Key)):
			settings = append(settings, item)
		case word.hasKey || len(*clause) == 0:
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
	whole.Children = append(whole.Children, settings...)
	if len(objects) > 1 {
		whole.Children = append(whole.Children, tree.Value{Spot: text.Spot, Kind: tree.List, Key: "except", Children: objects[1:]})
	}
	return whole
}

// A selectorWord is what stands between two separators. After a bar it has no key.
type selectorWord struct {
	key, value       string
	hasKey, afterBar bool
}

func splitWords(text string) []selectorWord {
	var words []selectorWord
	var word selectorWord
	var value []byte
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text) || text[i] == ',' || text[i] == '|':
			word.value, value = string(value), value[:0]
			words, word = append(words, word), selectorWord{afterBar: i < len(text) && text[i] == '|'}
		case text[i] == '=' && !word.hasKey && !word.afterBar:
			word.key, word.hasKey, value = string(value), true, value[:0]
		case text[i] == '\\' && i+1 < len(text):
			i++
			fallthrough
		default:
			value = append(value, text[i])
		}
	}
	return words
}
