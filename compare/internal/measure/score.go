package measure

import (
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// A grid planner may stop this many spacings from where it is going.
const gridReach = 3

func (o *Outcome) score(index int) report.Trip {
	trip, best := o.Scenario.Trips[index], o.Best[index]
	start := trip.From
	if len(best.Points) > 0 {
		start = best.Points[0]
	}
	scored := report.Trip{
		Name: trip.Name, From: report.PointOf(trip.From), To: report.PointOf(trip.To), Target: trip.Target,
		Actual: start.Dist(trip.To),
	}
	tolerance := o.Report.Tolerance()
	ideal := figuresOf(best, trip.To, scored.Actual)
	least := o.total(trip, ideal)

	var totals []float64
	var rivals []*Entrant
	for _, e := range o.Entrants {
		path := e.Paths[index]
		result := figuresOf(path, trip.To, scored.Actual)
		result.Planner = e.Label()
		result.Collides = len(path.Points) > 0 && path.Check(e.Planner.Space(), trip.Rules) != nil
		result.Short = result.Status == report.Failed || result.Status.Rank() < ideal.Status.Rank() ||
			result.Status == report.Nearest && result.Error > ideal.Error+gridReach*e.Spacing+3*tolerance
		total := o.total(trip, result)
		result.Excess = excess(total, least, tolerance)
		if !result.Short {
			rivals = append(rivals, e)
		}
		scored.Results, totals = append(scored.Results, result), append(totals, total)
	}
	for i, e := range o.Entrants {
		scored.Results[i].Micros, scored.Results[i].Spread = e.timeOf(index, rivals)
	}
	markBest(scored.Results, totals, tolerance)
	return scored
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
		if left := o.Space.Cost(r.Path[r.Nodes-1].Vec(), trip.To, trip.Rules); !math.IsInf(left, 0) {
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
