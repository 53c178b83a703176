package measure

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/planners"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/simulate"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// Unless told, at most this many of a file's trips are made at once.
const defaultAgents = 100

// A Simulation is one planner's moving agents.
type Simulation struct {
	planners.Spec
	Groups []scenario.Group
	// Run is nil if it could not be played.
	*simulate.Run
}

// simulate plays the groups with each planner. A file without groups has its
// trips made at once, if agents are asked for or the planner is a swarm.
func (o *Outcome) simulate(ctx context.Context, specs []planners.Spec, settings Settings) error {
	for _, spec := range specs {
		play := *o.Level.Scenario
		var err error
		switch {
		case len(play.Groups) > 0:
			play.Groups = resized(play.Groups, settings.Agents)
		case len(play.Trips) > 0 && (settings.Agents > 0 || spec.Swarm != nil):
			if play.Groups, err = o.tripsAsGroups(spec, settings.Agents); err != nil {
				return err
			}
		default:
			continue
		}
		task := "simulating " + spec.Label()
		options := simulate.Options{
			Trials: settings.Trials, Seed: settings.Seed, Tracks: settings.Tracks || settings.KeepTracks,
			Progress: func(share float64) { settings.Progress(task, int(100*share), 100) },
		}
		run, err := o.play(ctx, &play, spec, options)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		row := report.Run{Planner: spec.Label()}
		if err != nil {
			row.Agents, row.Problem = headCount(play.Groups), err.Error()
			o.warn(fmt.Sprintf("%s can't move the agents: %v", row.Planner, err))
		} else {
			fillRun(&row, run, settings.Tracks)
		}
		o.Simulations, o.Report.Runs = append(o.Simulations, Simulation{spec, play.Groups, run}), append(o.Report.Runs, row)
	}
	return nil
}

func (o *Outcome) play(ctx context.Context, s *scenario.Scenario, spec planners.Spec, options simulate.Options) (*simulate.Run, error) {
	if spec.Swarm == nil {
		return simulate.Crowd(ctx, s, func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return spec.Build(ctx, planners.Site{World: world, Mover: mover, Waypoints: s.Waypoints})
		}, options)
	}
	run, err := simulate.Swarm(ctx, s, simulate.SwarmOptions{Options: options, Spacing: spec.Spacing, Method: *spec.Swarm, Diagonals: spec.Diagonals()})
	if err == nil && run.Closest < -o.Report.Tolerance() {
		widest := slices.MaxFunc(s.Groups, func(a, b scenario.Group) int { return cmp.Compare(a.Radius, b.Radius) })
		o.note(fmt.Sprintf("a swarm keeps one agent to a node, so at a fine spacing their bodies overlap; %s or more keeps them apart", report.Number(3*widest.Radius, 3)))
	}
	return run, err
}

func headCount(groups []scenario.Group) (count int) {
	for _, g := range groups {
		count += g.Count
	}
	return count
}

// resized shares a number of agents out among the groups, in their proportions.
func resized(groups []scenario.Group, agents int) []scenario.Group {
	if agents == 0 {
		return groups
	}
	var kept []scenario.Group
	total, before, given := headCount(groups), 0, 0
	for _, g := range groups {
		before += g.Count
		g.Count = int(math.Round(float64(agents)*float64(before)/float64(total))) - given
		if given += g.Count; g.Count > 0 {
			kept = append(kept, g)
		}
	}
	return kept
}

func (o *Outcome) tripsAsGroups(spec planners.Spec, agents int) ([]scenario.Group, error) {
	s := o.Level.Scenario
	if agents > len(s.Trips) {
		return nil, fmt.Errorf("--agents %d: there are only %s to make; add more with --trips", agents, report.Count(len(s.Trips), "trip"))
	}
	if agents == 0 && len(s.Trips) > defaultAgents {
		agents = defaultAgents
		o.note(fmt.Sprintf("the swarm makes the first %d of %d trips; choose how many with --agents", agents, len(s.Trips)))
	}
	groups := make([]scenario.Group, cmp.Or(agents, len(s.Trips)))
	for i, trip := range s.Trips[:len(groups)] {
		// The default radius suits the unit cells of a multi-agent benchmark.
		g := &groups[i]
		*g = scenario.Group{Name: trip.Name, Count: 1, From: trip.From, To: trip.To, FromDeck: trip.FromDeck, ToDeck: trip.ToDeck, Speed: 1, Radius: cmp.Or(s.Radius, 0.25)}
		if spec.Swarm != nil {
			g.Speed, g.Radius = spec.Spacing, cmp.Or(s.Radius, spec.Spacing/4)
		}
		if mover := s.Mover(); len(s.Passes)+len(s.KeepsOff)+len(s.KeepsTo) > 0 {
			mover.Radius, g.Mover = g.Radius, &mover
		}
		if trip.Target != "" {
			g.To = o.doorstep(*g)
		}
	}
	return groups, nil
}

// doorstep is where an agent can stand nearest to a goal inside a building.
func (o *Outcome) doorstep(g scenario.Group) geom.Vec {
	if space, err := o.World.Snapshot().Space(g.Radius); err == nil {
		from, _ := space.Nearest(g.From)
		if door, ok := space.NearestConnected(from, g.To); ok {
			return door
		}
	}
	return g.To
}

func fillRun(row *report.Run, run *simulate.Run, withTracks bool) {
	row.Figures, row.Tick = runFigures(run.Average()), run.Tick
	if len(run.Trials) > 1 {
		for _, trial := range run.Trials {
			row.Trials = append(row.Trials, runFigures(trial))
		}
	}
	if withTracks {
		for _, track := range run.Tracks {
			row.Tracks = append(row.Tracks, report.Track{Group: track.Group, FirstTick: track.FirstTick, Points: report.PointsOf(track.Points)})
		}
	}
}

func runFigures(f simulate.Figures) report.Figures {
	figures := report.Figures{
		Agents: f.Agents, Arrived: f.Arrived, Unreachable: f.Unreachable, First: f.First, Last: f.Last, Mean: f.Mean,
		PlanningMicros: micros(f.Planning), Replans: f.Replans, SumOfCosts: f.SumOfCosts, LowerBound: f.LowerBound,
	}
	if !math.IsInf(f.Closest, 0) {
		figures.Closest = &f.Closest
	}
	return figures
}
