package simulate

import (
	"context"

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
		return (&crowdTrial{trial: t, crowd: c, members: map[int][]crowd.ID{}, passes: map[crowd.ID]int{}}).play(ctx)
	})
}

type crowdTrial struct {
	*trial
	crowd   *crowd.Crowd
	walkers []walker
	members map[int][]crowd.ID // by group
	passes  map[crowd.ID]int   // how many goals each has passed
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
		more, err := t.affect()
		if err != nil {
			return err
		} else if more {
			t.lastStir = t.now
		}
		allArrived, err := t.observe()
		if err != nil {
			return err
		}
		if allArrived && len(t.coming) == 0 && !more || t.now > t.lastStir+ticksPerSecond || t.isDue(t.duration) {
			stats := t.crowd.Stats()
			t.Planning, t.Replans = stats.Planning, stats.Replans
			return nil
		}
		if err := t.crowd.Step(t.tick); err != nil {
			return err
		}
		t.countPasses()
	}
	return ctx.Err()
}

// observe records every agent, and takes away those that leave.
func (t *crowdTrial) observe() (allArrived bool, err error) {
	staying := t.walkers[:0]
	allArrived, t.Unreachable = true, 0
	for _, w := range t.walkers {
		body, _ := t.crowd.Body(w.id)
		track := &t.tracks[w.track]
		g, onFoot := &t.groups[track.Group], body.Link == collider.ID{}
		orders := ordersOf(g)
		t.record(w.track, body.At, onFoot && orders.Ignores == 0)
		t.recordDeck(w.track, body.Deck)
		if t.keepsPoints && (g.Formation != nil || g.Orders != nil) {
			track.Facings = append(track.Facings, t.crowd.Facing(w.id))
			t.pointsLeft--
		}

		// A patrol has arrived once it has come to its goal.
		passes := t.passes[w.id] - len(orders.Via)
		arrived := body.State == crowd.Arrived || passes > 0
		if g.Leave && g.Target == "" && orders.Chase == "" && passes == 0 {
			arrived = arrived || onFoot && body.Deck == t.deckOf(g.ToDeck) && body.At.Dist(g.To) <= 2*g.Radius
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
