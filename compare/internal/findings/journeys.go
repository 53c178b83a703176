package findings

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/planners"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/scenario"
)

// A journey is a trip that somebody asked for, or a group's way taken as one.
type journey struct {
	scenario.Trip
	// subject names it at the start of a sentence.
	subject string
	// trips holds its index among the report's trips, or nothing for a group.
	trips []int
	// bare is space without the body.
	space, bare *collider.Space
	best        gridless.Path
}

// gatherJourneys leaves the groups out where events change the world: a gate may yet open.
// One sheet can't explain a way over decks, so with those there are none.
func (q *inquiry) gatherJourneys(ctx context.Context) error {
	if len(q.Level.Decks) > 0 {
		return nil
	}
	for i, trip := range q.Report.Trips {
		if !trip.Random {
			q.journeys = append(q.journeys, journey{q.Scenario.Trips[i], q.trip(i), []int{i}, q.Space, q.Bare, q.Best[i]})
		}
	}
	if len(q.Scenario.Events) > 0 {
		return nil
	}
	for i, g := range q.Scenario.Groups {
		j := journey{Trip: scenario.Trip{From: g.From, To: g.To, Target: g.Target}, subject: fmt.Sprint("Group ", i+1)}
		if g.Name != "" {
			j.subject = "Group " + report.Quote(g.Name)
		}
		var err error
		if j.space, err = q.World.Snapshot().SpaceFor(planners.MoverOf(g)); err != nil {
			return err
		}
		if j.bare, err = survey.WithoutBody(j.space); err != nil {
			return err
		}
		if j.best, err = q.bestPath(ctx, j.Trip, j.space); err != nil {
			return err
		}
		q.journeys = append(q.journeys, j)
	}
	return nil
}

// bestPath plans a trip in any space of the world.
func (q *inquiry) bestPath(ctx context.Context, trip scenario.Trip, space *collider.Space) (path gridless.Path, err error) {
	exact, err := q.Planner(space)
	if err != nil {
		return path, err
	}
	query, err := q.World.Query(trip)
	if err != nil {
		return path, err
	}
	err = cmp.Or(exact.FindPath(&path, query), ctx.Err())
	return path, err
}

// trip names a trip at the start of a sentence.
func (q *inquiry) trip(index int) string {
	name := q.Report.Trips[index].Name
	if number, unnamed := strings.CutPrefix(name, "trip "); unnamed && number == fmt.Sprint(index+1) {
		return "Trip " + number
	}
	return "Trip " + report.Quote(name)
}

// badEnds finds the starts that are blocked, and the goals that are blocked or cut off.
func (q *inquiry) badEnds() {
	for _, j := range q.journeys {
		say := func(kind report.FindingKind, at geom.Vec, text string) {
			q.add(kind, graveIf(kind == report.UnreachableGoal), at, j.subject+" "+text, j.trips...)
		}
		if len(j.best.Points) == 0 {
			say(report.BlockedStart, j.From, "has no ground to start on.")
			continue
		}
		start := j.best.Points[0]
		if !j.space.Walkable(j.From) {
			say(report.BlockedStart, j.From, fmt.Sprintf("starts %s, at %s, so it sets out from %s.", q.whatBlocks(j.From, j.space, j.bare), q.place(j.From), q.place(start)))
		}
		if j.best.Status == gridless.Reached {
			continue
		}
		nearest := " The nearest one can get is " + q.place(j.best.Points[len(j.best.Points)-1]) + "."
		switch {
		case j.Target != "":
			say(report.UnreachableGoal, j.To, "can't reach "+report.Quote(j.Target)+": no way leads up to it."+nearest)
		case !j.space.Walkable(j.To):
			say(report.BlockedGoal, j.To, fmt.Sprintf("ends %s, at %s.%s", q.whatBlocks(j.To, j.space, j.bare), q.place(j.To), nearest))
		case access.Forbids(j.Rules) && j.space.Reachable(start, j.To):
			say(report.UnreachableGoal, j.To, "can't reach "+q.place(j.To)+": its rules forbid every way there."+nearest)
		default:
			say(report.UnreachableGoal, j.To, "can't reach "+q.place(j.To)+": that ground is cut off from its start."+nearest)
		}
	}
}

// badEndsOnDecks is badEnds for the trips of a world with decks.
func (q *inquiry) badEndsOnDecks() {
	for i, trip := range q.Level.Trips {
		if len(q.Level.Decks) == 0 || i >= len(q.Report.Trips) || q.Report.Trips[i].Random {
			continue
		}
		say := func(kind report.FindingKind, at geom.Vec, deck, text string) {
			q.add(kind, graveIf(kind == report.UnreachableGoal), at, q.trip(i)+" "+text, i).Deck = deck
		}
		from, to := inquiry{Outcome: q.On(q.Level.On(trip.FromDeck))}, inquiry{Outcome: q.On(q.Level.On(trip.ToDeck))}
		best := q.Best[i]
		if len(best.Points) == 0 || best.Points[0].Dist(trip.From) > q.Report.Tolerance() {
			say(report.BlockedStart, trip.From, trip.FromDeck, fmt.Sprintf("starts %s, at %s.", from.whatBlocks(trip.From, from.Space, from.Bare), q.place(trip.From)))
		}
		switch {
		case best.Status == gridless.Reached || len(best.Points) == 0:
		case trip.Target == "" && !to.Space.Walkable(trip.To):
			say(report.BlockedGoal, trip.To, trip.ToDeck, fmt.Sprintf("ends %s, at %s.", to.whatBlocks(trip.To, to.Space, to.Bare), q.place(trip.To)))
		default:
			say(report.UnreachableGoal, trip.To, trip.ToDeck, fmt.Sprintf("can't reach %s on %s: no way leads there.", q.place(trip.To), report.Quote(to.Title())))
		}
	}
}

// whatBlocks says why a point is not walkable.
func (q *inquiry) whatBlocks(p geom.Vec, space, bare *collider.Space) string {
	world := q.World.Snapshot()
	if bare.Walkable(p) {
		return "too near an edge for radius " + report.Number(space.Radius(), 4)
	}
	solids := slices.DeleteFunc(world.CollidersAt(p), func(id collider.ID) bool { return slices.Contains(space.Mover().Passes, q.ColliderOf(id).Kind) })
	for _, id := range solids {
		if name := q.ColliderOf(id).Name; name != "" {
			return "inside " + report.Quote(name)
		}
	}
	switch {
	case len(solids) > 0:
		return "inside an obstacle"
	case !world.Bounds().Contains(p):
		return "outside the bounds"
	case q.isKeptOff(p, space.Mover()):
		return "on ground that the agent keeps off"
	case len(world.Floor()) > 0:
		return "off the floor"
	}
	return "inside an obstacle"
}

// isKeptOff reports whether a blocked point would be free if the mover cared for no kind of ground.
func (q *inquiry) isKeptOff(p geom.Vec, mover collider.Mover) bool {
	if len(mover.KeepsOff)+len(mover.KeepsTo) == 0 {
		return false
	}
	anywhere, err := q.World.Snapshot().SpaceFor(collider.Mover{Passes: mover.Passes})
	return err == nil && anywhere.Walkable(p)
}
