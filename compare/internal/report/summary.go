package report

// A Summary sums up one planner's results over a scenario's trips.
type Summary struct {
	Planner
	Trips, Reached, Collided, Best int
	// Sound counts the results that the two figures of Excess are taken over.
	Sound                               int
	MeanExcess, WorstExcess             float64
	MeanNodes, MeanExpanded, MeanMicros float64
	// Quickest counts the rounds won, over all trips.
	Quickest int
}

// Summaries has one entry for each planner, or none if there are no trips.
func (s *Scenario) Summaries() []Summary {
	if len(s.Trips) == 0 {
		return nil
	}
	summaries := make([]Summary, len(s.Planners))
	for i, planner := range s.Planners {
		sum := Summary{Planner: planner, Trips: len(s.Trips)}
		for _, trip := range s.Trips {
			sum.add(trip.Results[i])
		}
		sum.MeanExcess /= float64(max(sum.Sound, 1))
		summaries[i] = sum
	}
	return summaries
}

func (sum *Summary) add(r Result) {
	if r.Status == Reached {
		sum.Reached++
	}
	if r.Collides {
		sum.Collided++
	}
	if r.Best {
		sum.Best++
	}
	if r.Sound() {
		sum.Sound++
		sum.MeanExcess += r.Excess
		sum.WorstExcess = max(sum.WorstExcess, r.Excess)
	}
	if r.Spread != nil {
		sum.Quickest += r.Spread.Quickest
	}
	trips := float64(sum.Trips)
	sum.MeanNodes += float64(r.Nodes) / trips
	sum.MeanExpanded += float64(r.Expanded) / trips
	sum.MeanMicros += r.Micros / trips
}

// Failures counts the failures of all scenarios.
func (r *Report) Failures() int {
	count := 0
	for _, s := range r.Scenarios {
		count += len(s.Failures)
	}
	return count
}
