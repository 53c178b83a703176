package report

import (
	"cmp"
	"slices"
)

// A Review sums up a level as its starts find it. It is the same for every seed.
type Review struct {
	Verdict string `json:"verdict"`
	// Taken says what was taken as solid, and in other roles. Doubts name what was not, but might be.
	Taken  []string `json:"taken,omitempty"`
	Doubts []string `json:"doubts,omitempty"`
	// InDoubt is set while the verdict rests on a guess that may be wrong.
	InDoubt bool `json:"inDoubt,omitempty"`
	// Reach is the verdict's last sentence.
	Reach string `json:"-"`
	// Facts say in words what the fields below hold.
	Facts []string `json:"facts"`
	// Hints name the flags without which the review may mislead.
	Hints []string `json:"hints,omitempty"`
	// StartsFrom is "from", "trips", "spawn", "largest" or "ways"; "" if nothing is walkable.
	StartsFrom string  `json:"startsFrom"`
	Starts     []Start `json:"starts"`

	Pieces        int     `json:"pieces"`
	ReachedPieces int     `json:"reachedPieces"`
	Area          float64 `json:"area"`
	ReachedArea   float64 `json:"reachedArea"`
	Places        int     `json:"places"`
	ReachedPlaces int     `json:"reachedPlaces"`

	// Bottleneck is the gap that limits the body which is to get everywhere, and LargestRadius
	// that of a body which is sure to pass it. They are unset if no gap does.
	Bottleneck    *Gap    `json:"bottleneck,omitempty"`
	LargestRadius float64 `json:"largestRadius,omitempty"`
	Chokepoints   []Gap   `json:"chokepoints,omitempty"`
	// GapOf holds the gap of each fact that speaks of one.
	GapOf map[string]Gap `json:"-"`
	// DeckOf holds the sheet of each fact.
	DeckOf map[string]string `json:"-"`
	// Walks are for a later run to compare. A baseline from before there were any has nil.
	Walks []Walk `json:"walks"`
}

// A Walk leads from a start to a place, or through a gap.
type Walk struct {
	// Name and ID are the place's, and Through is the gap.
	Name    string  `json:"name,omitempty"`
	ID      string  `json:"id,omitempty"`
	Through *Point  `json:"through,omitempty"`
	Deck    string  `json:"deck,omitempty"`
	Cost    float64 `json:"cost"`
	Path    []Point `json:"path"`
	Jumps   []int   `json:"jumps,omitempty"`
}

// A Start is where a review sets out.
type Start struct {
	Name string `json:"name,omitempty"`
	At   Point  `json:"at"`
	Deck string `json:"deck,omitempty"`
}

// A Gap is a narrow place that is no fault.
type Gap struct {
	At   Point  `json:"at"`
	Deck string `json:"deck,omitempty"`
	Location
	Width  float64  `json:"width"`
	Across [2]Point `json:"across"`
	// Traffic is the share of trips that go through a chokepoint, in percent.
	Traffic float64 `json:"traffic,omitempty"`
}

// A Game sums up the maps of one file.
type Game struct {
	Name    string `json:"name"`
	File    string `json:"file"`
	Verdict string `json:"verdict"`
	// Start is the map in which it starts, or "" if no warp joins its maps.
	Start string `json:"start,omitempty"`
	Ways  []Way  `json:"ways"`
	// Picture is the file that shows the maps and their ways.
	Picture string `json:"picture,omitempty"`
	// Maps are among the report's scenarios.
	Maps []*Scenario `json:"-"`
}

// A Way stands for all the warps from one map to another.
type Way struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Open is set if a start leads to any of them.
	Open bool `json:"open"`
}

// A Need says how much a scenario calls for attention. The greater comes first.
type Need int

// The needs.
const (
	Sound Need = iota
	HasMinor
	InDoubt
	HasGrave
	GotWorse
)

// Need goes by the baseline, the failures and the findings.
func (s *Scenario) Need() Need {
	switch {
	case s.Baseline != nil && slices.ContainsFunc(s.Baseline.Changes, func(c Change) bool { return c.Worse }):
		return GotWorse
	case s.Graded(Grave) > 0 || len(s.Failures) > 0:
		return HasGrave
	case s.Review != nil && s.Review.InDoubt:
		return InDoubt
	case s.Graded(Minor) > 0:
		return HasMinor
	}
	return Sound
}

// ByNeed returns the scenarios with the most in need first.
func ByNeed(scenarios []*Scenario) []*Scenario {
	return slices.SortedStableFunc(slices.Values(scenarios), func(a, b *Scenario) int {
		return cmp.Or(int(b.Need()-a.Need()), b.Graded(Grave)-a.Graded(Grave))
	})
}
