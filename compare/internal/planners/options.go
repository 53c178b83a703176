package planners

import (
	"encoding"
	"fmt"

	"github.com/gridless/gridless/virtualgrid"
	"github.com/gridless/gridless/waypoint"
)

// Options are a planner's choices beyond its spacing.
type Options struct {
	virtualgrid.Config
	// LatticeChosen is set if the lattice was asked for. If not, a swarm has four neighbours.
	LatticeChosen bool
	// GraphSearch is the waypoint planner's search.
	GraphSearch waypoint.Search
	// Slack is that of navmesh:quick.
	Slack float64
}

// Words lists the choices that are not the default.
func (o Options) Words() (words []string) {
	add := func(chosen bool, word string) {
		if chosen {
			words = append(words, word)
		}
	}
	add(o.Lattice != virtualgrid.Eight, o.Lattice.String()+" neighbours")
	add(o.Heuristic != virtualgrid.Tightest, o.Heuristic.String()+" heuristic")
	add(o.EndNode != virtualgrid.RayCast, o.EndNode.String()+" end node")
	add(o.Smooth, "smooth")
	add(o.ExactEnd, "exact end")
	add(o.PointsOnly, "points only")
	return words
}

// An option takes a word that follows a planner's name, and reports whether it knows it.
type option struct {
	words string
	take  func(o *Options, word string) bool
}

var (
	heuristicOption = option{"octile, euclidean, manhattan, chebyshev", func(o *Options, word string) bool { return reads(&o.Heuristic, word) }}
	endNodeOption   = option{"raycast, nearest", func(o *Options, word string) bool { return reads(&o.EndNode, word) }}
	latticeOption   = option{"four, eight, hexagonal, triangular", func(o *Options, word string) bool {
		known := reads(&o.Lattice, word)
		o.LatticeChosen = o.LatticeChosen || known
		return known
	}}
	switchOption = option{"smooth, exact-end, points-only", func(o *Options, word string) bool {
		on := map[string]*bool{"smooth": &o.Smooth, "exact-end": &o.ExactEnd, "points-only": &o.PointsOnly}[word]
		if on != nil {
			*on = true
		}
		return on != nil
	}}
)

func reads(choice encoding.TextUnmarshaler, word string) bool {
	return choice.UnmarshalText([]byte(word)) == nil
}

func (s *Spec) set(word string) error {
	known := ""
	for _, option := range s.options {
		if option.take(&s.Options, word) {
			return nil
		}
		known += "; " + option.words
	}
	if s.OnGrid {
		known = "; a spacing" + known
	}
	if known == "" {
		return fmt.Errorf("%s takes no options", s.Name)
	}
	return fmt.Errorf("%s has no option %q. It takes: %s", s.Name, word, known[2:])
}
