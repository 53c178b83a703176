// Package simulate plays a scenario's groups and events, and measures the run.
package simulate

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/scenario"
)

// Options are what every kind of run takes.
type Options struct {
	// Trials is how often the scenario is played; with 0, once. The first trial
	// is the scenario as written. Later ones move each spawn point by up to two radii.
	Trials int
	Seed   uint64
	// Tracks keeps the tracks of the first trial.
	Tracks bool
	// Progress, if not nil, hears at each tick how far the trials have come, from 0 to 1.
	Progress func(share float64)
}

// Figures are the measurements of one trial.
type Figures struct {
	Agents, Arrived, Unreachable int
	// First, Last and Mean are over the arrival times of those that arrived, in
	// seconds from the start of the run; 0 if none did.
	First, Last, Mean float64
	// Planning is the time taken by searches and by syncing, but not by the first build.
	Planning time.Duration
	// Replans counts the plans after each agent's first.
	Replans int
	// Closest is the least gap between the rims of two agents; +Inf if there were
	// never two. It leaves out riders of links, and the half second in which
	// agents step out from under a collider that has come or moved.
	Closest float64
	// Elapsed is when the run ended, in seconds.
	Elapsed float64
	// SumOfCosts adds up the steps that a swarm's agents took until they came to
	// rest for good. LowerBound is the same for each agent alone; it is 0 if there
	// are events, or if agents settle about a shared goal.
	SumOfCosts, LowerBound int
}

// A Run is the outcome of all trials. Its own Figures are the first trial's.
type Run struct {
	Figures
	Trials []Figures
	// Tick is the time between the points of a track, in seconds.
	Tick   float64
	Tracks []Track
	// Worlds holds the world at the start, and after each tick with events.
	Worlds []Stage
}

// A Track is where one agent was at each tick. Tracks are in order of appearance.
type Track struct {
	// Group is an index into the scenario's groups.
	Group, FirstTick int
	Points           []geom.Vec
	// Decks has the deck of each point, in a world that has decks.
	Decks []collider.ID
	// Facings has a unit vector for each point if the group is in formation or has orders, and is nil if not.
	Facings []geom.Vec
	// Arrival is in seconds from the start of the run; -1 if it never arrived.
	Arrival float64
}

// A Stage is the world from a tick on.
type Stage struct {
	Tick  int
	World *collider.Snapshot
}

// Average sums up the trials: the worst of Arrived, Unreachable and Closest, and the
// mean of the rest. Arrival times are averaged over the trials that have any.
func (r *Run) Average() Figures {
	sum, timed := Figures{Agents: r.Agents, Arrived: r.Agents, Closest: math.Inf(1)}, 0
	for _, f := range r.Trials {
		sum.Arrived, sum.Unreachable = min(sum.Arrived, f.Arrived), max(sum.Unreachable, f.Unreachable)
		sum.Closest = min(sum.Closest, f.Closest)
		sum.First, sum.Last, sum.Mean = sum.First+f.First, sum.Last+f.Last, sum.Mean+f.Mean
		sum.Planning, sum.Elapsed = sum.Planning+f.Planning, sum.Elapsed+f.Elapsed
		sum.Replans += f.Replans
		sum.SumOfCosts, sum.LowerBound = sum.SumOfCosts+f.SumOfCosts, sum.LowerBound+f.LowerBound
		timed += min(f.Arrived, 1)
	}
	n, m := max(1, len(r.Trials)), float64(max(1, timed))
	sum.First, sum.Last, sum.Mean, sum.Elapsed = sum.First/m, sum.Last/m, sum.Mean/m, sum.Elapsed/float64(n)
	sum.Planning /= time.Duration(n)
	sum.Replans, sum.SumOfCosts, sum.LowerBound = (sum.Replans+n/2)/n, (sum.SumOfCosts+n/2)/n, (sum.LowerBound+n/2)/n
	return sum
}

// playTrials sets up each trial, and has play play it.
func playTrials(s *scenario.Scenario, o Options, play func(*trial) error) (*Run, error) {
	if len(s.Groups) == 0 {
		return nil, errors.New("the scenario has no groups")
	}
	if o.Trials < 0 {
		return nil, fmt.Errorf("the number of trials is %d; it must be 0 or more", o.Trials)
	}
	run := &Run{}
	for i := range max(1, o.Trials) {
		groups, random := slices.Clone(s.Groups), rand.New(rand.NewPCG(o.Seed, uint64(i)))
		t, err := newTrial(s, groups, o.Tracks && i == 0)
		if err != nil {
			return nil, err
		}
		if t.seed = random.Uint64(); i > 0 {
			if err := shiftSpawns(groups, t.world.Snapshot(), random); err != nil {
				return nil, err
			}
		}
		if o.Progress != nil {
			t.progress = func(share float64) { o.Progress((float64(i) + share) / float64(max(1, o.Trials))) }
		}
		if err := play(t); err != nil {
			return nil, err
		}
		if run.Trials = append(run.Trials, t.figures()); i == 0 {
			run.Figures, run.Tick, run.Worlds = run.Trials[0], t.tick, t.stages
			if o.Tracks {
				run.Tracks = t.tracks
			}
		}
	}
	return run, nil
}

// shiftSpawns moves each group's spawn point by up to two radii, but not through a wall.
func shiftSpawns(groups []scenario.Group, world *collider.Snapshot, random *rand.Rand) error {
	for i := range groups {
		g := &groups[i]
		mover, err := access.Mover(g.Mover, g.Radius)
		if err != nil {
			return err
		}
		space, err := world.SpaceFor(mover)
		if err != nil {
			return err
		}
		if from, ok := space.Nearest(g.From); ok && g.FromDeck == "" {
			shifted, deck := space.Move(from, geom.V(2*g.Radius*math.Sqrt(random.Float64()), 0).Turn(360*random.Float64()))
			if deck == (collider.ID{}) {
				g.From = shifted
			}
		}
	}
	return nil
}
