package planners

import (
	"encoding"
	"fmt"

	"github.com/gridless/gridless/virtualgrid"
)

// Options are a planner's choices beyond its spacing.
type Options = virtualgrid.Config

// OptionWords lists what may follow the name of a grid search.
const OptionWords = "a spacing; octile, euclidean, manhattan or chebyshev; four, eight, hexagonal or triangular; " +
	"raycast or nearest; smooth, exact-end or points-only"

func (s *Spec) set(word string) error {
	if s.option == nil {
		return fmt.Errorf("%s takes no option %q", s.Name, word)
	}
	return s.option(s, word)
}

func gridOption(s *Spec, word string) error {
	switches := map[string]*bool{"smooth": &s.Options.Smooth, "exact-end": &s.Options.ExactEnd, "points-only": &s.Options.PointsOnly}
	if on := switches[word]; on != nil {
		*on = true
		return nil
	}
	for _, choice := range []encoding.TextUnmarshaler{&s.Options.Heuristic, &s.Options.Lattice, &s.Options.EndNode} {
		if choice.UnmarshalText([]byte(word)) == nil {
			return nil
		}
	}
	return fmt.Errorf("%s takes no option %q; it takes %s", s.Name, word, OptionWords)
}
