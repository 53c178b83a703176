// Package tree reads a document as values that know their place in the file.
//
// Asking a value for the wrong type fails the job with a message that says
// what belongs there, and gives a zero value. Loops over a failed job's values
// end at once.
package tree

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/source"
)

// Kind is the type of a value.
type Kind uint8

// The kinds. A null counts as absent.
const (
	Absent Kind = iota
	Bool
	Number
	String
	List
	Map
)

// A Value is one value of a document.
type Value struct {
	source.Spot
	Kind Kind
	// Key is the key under which the value, or the list that holds it, stands.
	Key string
	// Raw is a scalar's text. For a list or map from JSON it is the source,
	// which is split only on demand: a tile layer then needs no node per cell.
	Raw string
	// Children are the items or members of a list or map that is not from JSON.
	Children []Value
}

// Given reports whether the value is there, and not null.
func (v Value) Given() bool { return v.Kind != Absent }

// Or returns v if it is given, and else the other.
func (v Value) Or(other Value) Value {
	if v.Given() {
		return v
	}
	return other
}

// Want fails the job because the value is not what belongs there.
func (v Value) Want(what string) {
	found := [...]string{Absent: "nothing", Bool: v.Raw, Number: v.Raw, List: "a list", Map: "an object"}[v.Kind]
	if v.Kind == String || len(found) > 60 {
		found = source.Quote(v.Raw)
	}
	if v.Key == "" {
		v.Fail("expected %s, but found %s", what, found)
	} else {
		v.Fail("%s needs %s, but has %s", source.Quote(v.Key), what, found)
	}
}

// Items yields the items of a list. An absent value has none.
func (v Value) Items() iter.Seq[Value] {
	if v.Kind != List && v.Given() {
		v.Want("a list in [ ]")
	}
	return v.children()
}

// OneOrMore yields the items of a list, or else the value itself if it is given.
func (v Value) OneOrMore() iter.Seq[Value] {
	if v.Kind != List && v.Given() {
		v = Value{Spot: v.Spot, Kind: List, Children: []Value{v}}
	}
	return v.children()
}

func (v Value) children() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Kind < List {
			return
		}
		for _, child := range v.Children {
			if v.Job().Failed() || !yield(child) {
				return
			}
		}
		if v.Raw != "" {
			v.split(yield)
		}
	}
}

// Text returns a string or a number as a clean name, or "" if the value is absent.
func (v Value) Text() string {
	text := v.LongText()
	if len(text) > source.MaxName {
		v.Want(fmt.Sprintf("text within the limit of %d bytes", source.MaxName))
		return ""
	}
	return text
}

// LongText is Text of any length.
func (v Value) LongText() string {
	if v.Kind != String && v.Kind != Number && v.Given() {
		v.Want("text in quotes")
		return ""
	}
	return source.Clean(v.Raw)
}

// ID is Text in which each number has one spelling.
func (v Value) ID() string {
	if number, err := strconv.ParseFloat(v.Raw, 64); err == nil && v.Kind == Number && math.Abs(number) <= source.MaxNumber {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return v.Text()
}

// Texts returns one text, or a list of them. None may be empty.
func (v Value) Texts() []string {
	var texts []string
	for item := range v.OneOrMore() {
		if texts = append(texts, item.Text()); item.Text() == "" {
			item.Want("a name")
		}
	}
	return texts
}

// Choice returns which of the words the value is, in any letter case; "" if it is absent.
func (v Value) Choice(words ...string) string {
	if !v.Given() {
		return ""
	}
	text := v.Text()
	for _, word := range words {
		if source.Squash(word) == source.Squash(text) {
			return word
		}
	}
	v.Fail("%q can't be %s; %s", v.Key, source.Quote(text), source.Suggest(text, words))
	return ""
}

// Float returns a finite number, which may stand in quotes.
func (v Value) Float() float64 {
	if v.Kind != Number && v.Kind != String {
		v.Want("a number")
		return 0
	}
	text := strings.TrimSpace(v.Raw)
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil && strings.Contains(text, ","):
		v.Want("a number with a point for decimals and no comma")
	case err != nil && !errors.Is(err, strconv.ErrRange), strings.ContainsAny(text, "_xX"):
		v.Want("a number")
	case math.IsNaN(number) || math.IsInf(number, 0):
		v.Want("a finite number")
	case math.Abs(number) > source.MaxNumber:
		v.Want("a finite number within the limit of ±1e15")
	default:
		return number
	}
	return 0
}

// FloatOr returns a number, or the fallback if the value is absent.
func (v Value) FloatOr(fallback float64) float64 {
	if !v.Given() {
		return fallback
	}
	return v.Float()
}

// NonNegative returns a number that is 0 or more; 0 if the value is absent.
func (v Value) NonNegative() float64 {
	number := v.FloatOr(0)
	if number < 0 {
		v.Want("a number that is 0 or more")
		return 0
	}
	return number
}

// Positive returns a number over 0.
func (v Value) Positive() float64 {
	number := v.Float()
	if number <= 0 {
		v.Want("a number over 0")
		return 1
	}
	return number
}

// PositiveOr returns a number over 0, or the fallback if the value is absent.
func (v Value) PositiveOr(fallback float64) float64 {
	if !v.Given() {
		return fallback
	}
	return v.Positive()
}

// Int returns a whole number, small enough that a few of them add up in 32 bits.
func (v Value) Int() int {
	number := v.Float()
	if number != math.Trunc(number) {
		v.Want("a whole number")
	} else if math.Abs(number) > 1<<28 {
		v.Want("a whole number within the limit of ±268435456")
	} else {
		return int(number)
	}
	return 0
}

// IntOr returns a whole number, or the fallback if the value is absent.
func (v Value) IntOr(fallback int) int {
	if !v.Given() {
		return fallback
	}
	return v.Int()
}

// Bool returns true or false, which may stand in quotes or be 1 or 0. Absent is false.
func (v Value) Bool() bool {
	switch source.Fold(v.Raw) {
	case "true", "1":
		return true
	case "false", "0":
		return false
	}
	if v.Given() {
		v.Want("true or false")
	}
	return false
}

// BoolOr returns true or false, or the fallback if the value is absent.
func (v Value) BoolOr(fallback bool) bool {
	if !v.Given() {
		return fallback
	}
	return v.Bool()
}

// Floats returns a list of exactly as many numbers as there are names.
func (v Value) Floats(names ...string) []float64 {
	numbers, count := make([]float64, len(names)), 0
	if v.Kind != List {
		v.Want("[" + strings.Join(names, ", ") + "]")
		return numbers
	}
	for item := range v.Items() {
		if count < len(numbers) {
			numbers[count] = item.Float()
		}
		count++
	}
	if count != len(numbers) {
		v.Fail("%q needs [%s], but has %s", v.Key, strings.Join(names, ", "), source.Count(count, "number"))
	}
	return numbers
}

// Point returns [x, y] or {"x": x, "y": y}.
func (v Value) Point() geom.Vec {
	if v.Kind == Map {
		point := v.Strict("x", "y")
		return geom.V(point.Get("x").Float(), point.Get("y").Float())
	}
	xy := v.Floats("x", "y")
	return geom.V(xy[0], xy[1])
}

// Points returns a list of points, and counts them as vertices.
func (v Value) Points() []geom.Vec {
	var points []geom.Vec
	for item := range v.Items() {
		item.Spend(source.Vertices, 1)
		points = append(points, item.Point())
	}
	return points
}
