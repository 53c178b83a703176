package measure

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/scenario"
)

const defaultRandomTrips = 5

// askedTrips returns a trip to each place that a text stands for. They have no start yet.
func askedTrips(s *scenario.Scenario, texts []string) (trips []scenario.Trip, err error) {
	for _, text := range texts {
		spots, err := survey.Find(s, text)
		if err != nil {
			return nil, fmt.Errorf("--to: %w", err)
		}
		for i, spot := range spots {
			trip := scenario.Trip{Name: "to " + cmp.Or(spot.Name, text), To: spot.At, ToDeck: spot.Deck}
			if len(spots) > 1 {
				trip.Name += fmt.Sprint(" ", i+1)
			}
			if spot.Collider >= 0 {
				trip.Target = ownName(s, spot.Collider)
			}
			trips = append(trips, trip)
		}
	}
	return trips, nil
}

// ownName gives a collider a name that no other has, as a trip's target needs.
func ownName(s *scenario.Scenario, index int) string {
	name := s.Colliders[index].Name
	if name == "" || slices.IndexFunc(s.Colliders, func(c scenario.Collider) bool { return c.Name == name }) != index {
		s.Colliders = slices.Clone(s.Colliders)
		s.Colliders[index].Name = "#" + cmp.Or(s.Colliders[index].Object.ID, fmt.Sprint(index))
	}
	return s.Colliders[index].Name
}

// addRandomTrips also names the trips that the file left nameless.
func (o *Outcome) addRandomTrips(earlier *report.Scenario, settings Settings) {
	s := o.Level.Scenario
	for i := range s.Trips {
		if s.Trips[i].Name == "" {
			s.Trips[i].Name = fmt.Sprint("trip ", i+1)
		}
	}
	var again []report.Trip
	if earlier != nil {
		again = slices.DeleteFunc(slices.Clone(earlier.Trips), func(t report.Trip) bool { return !t.Random })
	}
	count := len(again)
	if settings.RandomTrips != nil {
		count = *settings.RandomTrips
	} else if count == 0 && len(s.Trips)+len(s.Groups) == 0 {
		count = cmp.Or(settings.Agents, defaultRandomTrips)
	}
	rng := rand.New(rand.NewPCG(settings.Seed, 0))
	for i := range count {
		from, to, ok := o.RandomEnds(rng)
		if i < len(again) {
			from, to = again[i].From.Vec(), again[i].To.Vec()
		} else if !ok {
			o.warn("no ground is walkable, so there are no random trips; check the radius and what counts as solid")
			return
		}
		s.Trips = append(s.Trips, scenario.Trip{Name: fmt.Sprint("random ", i+1), From: from, To: to})
	}
}
