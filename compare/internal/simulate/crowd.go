package simulate

import (
	"context"
	"fmt"
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

const ticksPerSecond = 30

// Crowd plays a scenario with bodies that follow a planner. In each trial, build
// is called once for each mover among the groups.
//
// A trial ends when all have arrived, when the rest stand cut off with nothing
// more to happen, or at the scenario's duration.
func Crowd(ctx context.Context, s *scenario.Scenario,
	build func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error), o Options,
) (*Run, error) {
	return playTrials(s, o, func(t *trial) error {
		c, err := crowd.New(t.world.Snapshot(), crowd.Config{PlannerFor: build})
		if err != nil {
			return err
		}
		t.tick = 1.0 / ticksPerSecond
		return (&crowdTrial{trial: t, crowd: c}).play(ctx)
	})
}

type crowdTrial struct {
	*trial
	crowd   *crowd.Crowd
	walkers []walker
	// lastStir is the last tick at which anything happened.
	lastStir int
}

type walker struct {
	id    crowd.ID
	track int
}

func (t *crowdTrial) play(ctx context.Context) error {
	for ; ctx.Err() == nil; t.now++ {
		if t.hasMoreToCome() {
			t.lastStir = t.now
		}
		if err := t.catchUp(t.crowd.Sync, t.spawn); err != nil {
			return err
		}
		allArrived, err := t.observe()
		if err != nil {
			return err
		}
		if allArrived && len(t.coming) == 0 || t.now > t.lastStir+ticksPerSecond || t.isDue(t.duration) {
			stats := t.crowd.Stats()
			t.Planning, t.Replans = stats.Planning, stats.Replans
			return nil
		}
		if err := t.crowd.Step(t.tick); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (t *crowdTrial) spawn(group int) error {
	g := t.groups[group]
	ids, err := t.crowd.AddGroup(crowd.Agent{At: g.From, Radius: g.Radius, Speed: g.Speed, Mover: g.Mover, Priority: g.Priority}, g.Count)
	if err != nil {
		return err
	}
	for _, id := range ids {
		t.walkers = append(t.walkers, walker{id, t.beginTrack(group)})
	}
	goal := goalOf(g)
	if g.Target != "" {
		var stands bool
		if goal.Target, stands = t.world.ID(g.Target); !stands {
			return fmt.Errorf("its goal, %q, does not stand when it appears", g.Target)
		}
	}
	if f := g.Formation; f != nil {
		shape := map[string]crowd.Shape{"line": crowd.Line, "column": crowd.Column}[f.Shape]
		return t.crowd.March(goal, crowd.Formation{Shape: shape, Slots: f.Slots, Spacing: f.Spacing, Facing: f.Facing}, ids...)
	}
	return t.crowd.Send(goal, ids...)
}

func goalOf(g scenario.Group) crowd.Goal {
	if g.Leave {
		return crowd.Goal{To: g.To, Within: g.Radius, Leave: true}
	}
	return crowd.Goal{To: g.To, Spread: g.Radius * (2 + 2*math.Sqrt(float64(g.Count)))}
}

// observe records every agent, and takes away those that leave.
func (t *crowdTrial) observe() (allArrived bool, err error) {
	staying := t.walkers[:0]
	allArrived, t.Unreachable = true, 0
	for _, w := range t.walkers {
		body, _ := t.crowd.Body(w.id)
		track := &t.tracks[w.track]
		g, onFoot := t.groups[track.Group], body.Link == collider.ID{}
		t.record(w.track, body.At, onFoot)
		if t.keepsPoints && g.Formation != nil {
			track.Facings = append(track.Facings, t.crowd.Facing(w.id))
			t.pointsLeft--
		}

		arrived := body.State == crowd.Arrived
		if g.Leave && g.Target == "" {
			arrived = arrived || onFoot && body.At.Dist(g.To) <= 2*g.Radius
		}
		if arrived && track.Arrival == never {
			track.Arrival = t.time()
		}
		switch {
		case g.Leave && arrived:
			if err := t.crowd.Remove(w.id); err != nil {
				return false, err
			}
			continue
		case body.State == crowd.Unreachable || body.State == crowd.Crammed:
			t.Unreachable++
			track.Arrival = never
		}
		if body.Velocity != (geom.Vec{}) || body.State == crowd.Moving || body.State == crowd.Waiting {
			t.lastStir = t.now
		}
		staying, allArrived = append(staying, w), allArrived && arrived
	}
	t.walkers = staying
	return allArrived, t.endTick()
}
