package findings

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/planners"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/scenario"
)

// A journey is a trip, or a group's way taken as one.
type journey struct {
	scenario.Trip
	// subject names it at the start of a sentence.
	subject string
	// trips holds its index among the report's trips, or nothing for a group.
	trips []int
	space *collider.Space
	best  gridless.Path
}

// gatherJourneys leaves the groups out where events change the world: a gate may yet open.
func (s *survey) gatherJourneys(ctx context.Context) error {
	for i, trip := range s.Scenario.Trips {
		s.journeys = append(s.journeys, journey{trip, s.trip(i), []int{i}, s.Space, s.Best[i]})
	}
	if len(s.Scenario.Events) > 0 {
		return nil
	}
	for i, g := range s.Scenario.Groups {
		j := journey{Trip: scenario.Trip{From: g.From, To: g.To}, subject: fmt.Sprint("Group ", i+1)}
		if g.Name != "" {
			j.subject = "Group " + report.Quote(g.Name)
		}
		var err error
		if j.best, j.space, err = s.bestPath(ctx, j.Trip, g.Radius); err != nil {
			return err
		}
		s.journeys = append(s.journeys, j)
	}
	return nil
}

// bestPath plans a trip for an agent of any radius.
func (s *survey) bestPath(ctx context.Context, trip scenario.Trip, radius float64) (path gridless.Path, _ *collider.Space, err error) {
	exact := s.exact[radius]
	if exact == nil {
		if exact, err = planners.Reference().Build(ctx, planners.Site{World: s.World.Snapshot(), Radius: radius}); err != nil {
			return path, nil, err
		}
		s.exact[radius] = exact
	}
	query, err := s.World.Query(trip)
	if err == nil {
		err = exact.FindPath(&path, query)
	}
	if err == nil {
		err = ctx.Err()
	}
	return path, exact.Space(), err
}

// trip names a trip at the start of a sentence.
func (s *survey) trip(index int) string {
	name := s.Report.Trips[index].Name
	if number, unnamed := strings.CutPrefix(name, "trip "); unnamed && number == fmt.Sprint(index+1) {
		return "Trip " + number
	}
	return "Trip " + report.Quote(name)
}
