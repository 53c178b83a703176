package measure

import (
	"context"
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/picture"
	"github.com/gridless/gridless/scenario"
)

// A grid planner may stop this many spacings from where it is going.
const gridReach = 3

func (o *Outcome) score(index int) report.Trip {
	trip := o.Level.Trips[index]
	var paths []gridless.Path
	for _, e := range o.Entrants {
		paths = append(paths, e.Paths[index])
	}
	scored := o.judge(trip, o.Best[index], paths)
	var rivals []*Entrant
	for i, e := range o.Entrants {
		if !scored.Results[i].Short {
			rivals = append(rivals, e)
		}
	}
	for i, e := range o.Entrants {
		scored.Results[i].Micros, scored.Results[i].Spread = e.timeOf(index, rivals)
	}
	return scored
}

// Try runs some of the entrants on a trip to a point that is none of the report's, untimed. The others fail.
func (o *Outcome) Try(ctx context.Context, trip scenario.Trip, best gridless.Path, columns []int) ([]gridless.Path, []report.Result, error) {
	paths := make([]gridless.Path, len(o.Entrants))
	for _, i := range columns {
		if err := o.Entrants[i].Planner.FindPath(&paths[i], gridless.Query{From: trip.From, To: trip.To}); err != nil {
			paths[i] = gridless.Path{}
		}
	}
	return paths, o.judge(trip, best, paths).Results, ctx.Err()
}

// judge holds each entrant's path against the best, and against the ground of the scenario's mover.
func (o *Outcome) judge(trip scenario.Trip, best gridless.Path, paths []gridless.Path) report.Trip {
	start := trip.From
	if len(best.Points) > 0 {
		start = best.Points[0]
	}
	scored := report.Trip{
		Name: trip.Name, From: report.PointOf(trip.From), To: report.PointOf(trip.To), Target: trip.Target, FromDeck: trip.FromDeck, ToDeck: trip.ToDeck,
		Actual: start.Dist(trip.To),
	}
	tolerance := o.Report.Tolerance()
	ideal := figuresOf(best, trip.To, scored.Actual)
	least := o.total(trip, ideal)

	var totals []float64
	for i, e := range o.Entrants {
		result := figuresOf(paths[i], trip.To, scored.Actual)
		result.Planner, result.Decks = e.Label(), o.decksOf(paths[i])
		result.Collides = len(paths[i].Points) > 0 && e.check(paths[i], trip.Rules) != nil
		result.Short = result.Status == report.Failed || result.Status.Rank() < ideal.Status.Rank() ||
			result.Status == report.Nearest && result.Error > ideal.Error+gridReach*e.Spacing+3*tolerance
		total := o.total(trip, result)
		result.Excess = excess(total, least, tolerance)
		scored.Results, totals = append(scored.Results, result), append(totals, total)
	}
	markBest(scored.Results, totals, tolerance)
	return scored
}

// check takes the space from the entrant's world, whose handles its links have, and not on the planner's word.
func (e *Entrant) check(path gridless.Path, rules *collider.Rules) error {
	space, err := e.World.Snapshot().SpaceFor(e.survey.Level.Mover())
	if err != nil {
		return err
	}
	return path.Check(space, rules)
}

// figuresOf fills in what a path shows by itself. With no path, all the way is Error.
func figuresOf(path gridless.Path, goal geom.Vec, actual float64) report.Result {
	result := report.Result{
		Status: report.Failed, Error: actual, Expanded: path.Expanded,
		Nodes: len(path.Points), Path: report.PointsOf(path.Points), Jumps: []int{},
	}
	if len(path.Points) == 0 {
		return result
	}
	if path.Status == gridless.Reached || path.Status == gridless.Nearest {
		result.Status = report.Status(path.Status.String())
	}
	result.Travel, result.Cost, result.Error = path.Length, path.Cost, path.Points[len(path.Points)-1].Dist(goal)
	if math.IsInf(result.Cost, 0) {
		// Only a path that collides has no price.
		result.Cost = result.Travel
	}
	result.Difference = actual - (result.Travel + result.Error)
	for _, jump := range path.Jumps {
		result.Jumps = append(result.Jumps, jump.Index)
	}
	return result
}

// total is what results are ranked by: Travel + Error, or where ground has a
// price, Cost + Error. What is left of the way to a point is priced too, or a
// grid would gain by stopping early in mud.
func (o *Outcome) total(trip scenario.Trip, r report.Result) float64 {
	if !o.Report.Weighted {
		return r.Travel + r.Error
	}
	if r.Status == report.Reached && trip.Target == "" {
		if left := o.Level.On(trip.ToDeck).Space.Cost(r.Path[r.Nodes-1].Vec(), trip.To, trip.Rules); !math.IsInf(left, 0) {
			return r.Cost + left
		}
	}
	return r.Cost + r.Error
}

func excess(total, least, tolerance float64) float64 {
	if math.Abs(total-least) <= tolerance/100 || max(total, least) <= tolerance {
		return 0
	}
	return 100 * (total/max(least, tolerance) - 1)
}

// markBest ranks only the results of the best standing against each other,
// since giving up is the cheapest way to go. A path that collides is never best.
func markBest(results []report.Result, totals []float64, tolerance float64) {
	standing := func(r report.Result) int {
		switch {
		case r.Collides:
			return 0
		case r.Short:
			return r.Status.Rank()
		}
		return 2 * r.Status.Rank()
	}
	top, least := 1, math.Inf(1)
	for i, result := range results {
		if s := standing(result); s > top || s == top && totals[i] < least {
			top, least = s, totals[i]
		}
	}
	for i, result := range results {
		results[i].Best = standing(result) == top && totals[i] <= least+tolerance
	}
}

// decksOf names the sheet of each leg. It returns nil in a world without decks.
func (o *Outcome) decksOf(path gridless.Path) []string {
	if len(o.Level.Decks) == 0 {
		return nil
	}
	names := make([]string, max(len(path.Points)-1, 0))
	for i := range min(len(names), len(path.Decks)) {
		deck, _ := o.Level.Whole.Snapshot().Deck(path.Decks[i])
		names[i] = deck.Name
	}
	return names
}

// Stretches returns the parts of a path that lie on a sheet, each as a path on flat ground.
func (o *Outcome) Stretches(path gridless.Path, deck string) []gridless.Path {
	id, _ := o.Level.Whole.Deck(deck)
	return picture.Stretches(path, id)
}
