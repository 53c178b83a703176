package measure

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

const defaultRandomTrips = 5

// addRandomTrips also names the trips that the file left nameless.
func (o *Outcome) addRandomTrips(earlier *report.Scenario, settings Settings) {
	s := o.Scenario
	s.Trips = slices.Clone(s.Trips)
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
		from, to, ok := randomEnds(o.Space, rng)
		if i < len(again) {
			from, to = again[i].From.Vec(), again[i].To.Vec()
		} else if !ok {
			o.warn("no ground is walkable, so there are no random trips; check the radius and what counts as solid")
			return
		}
		s.Trips = append(s.Trips, scenario.Trip{Name: fmt.Sprint("random ", i+1), From: from, To: to})
	}
}

// randomEnds picks two connected points, each piece of ground in proportion to its area.
func randomEnds(space *collider.Space, rng *rand.Rand) (from, to geom.Vec, ok bool) {
	bounds := space.Snapshot().Bounds()
	for range 200 {
		from = bounds.Min.Add(geom.V(float64(rng.Float64()*bounds.Size().X), float64(rng.Float64()*bounds.Size().Y)))
		if ok = space.Walkable(from); ok {
			break
		}
	}
	if !ok {
		if from, ok = space.Nearest(from); !ok {
			return from, to, false
		}
		from, _ = space.RandomPoint(rng, from, 0)
	}
	to, ok = space.RandomPoint(rng, from, 0)
	return from, to, ok
}
