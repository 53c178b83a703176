package simulate

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
	"github.com/gridless/gridless/virtualgrid/swarm"
)

const longestTick = 0.05

// SwarmOptions are the settings of a run on a grid.
type SwarmOptions struct {
	Options
	Spacing   float64
	Method    swarm.Method
	Diagonals bool
}

// Swarm plays a scenario with one agent to a node. All move in lockstep, at the
// speed of the slowest group, on a grid for the radius of the largest. Groups
// and events come at the first step that is due.
func Swarm(ctx context.Context, s *scenario.Scenario, o SwarmOptions) (*Run, error) {
	return playTrials(s, o.Options, func(t *trial) error {
		radius, speed := 0.0, math.Inf(1)
		for _, g := range t.groups {
			radius, speed = max(radius, g.Radius), min(speed, g.Speed)
		}
		mover, err := sharedMover(t.groups, radius)
		if err != nil {
			return err
		}
		w, err := swarm.New(t.world.Snapshot(), swarm.Config{
			Spacing: o.Spacing, Mover: &mover, Diagonals: o.Diagonals, Method: o.Method, Seed: t.seed,
		})
		if err != nil {
			return err
		}
		step := w.Spacing() / speed
		if o.Diagonals {
			step *= math.Sqrt2
		}
		// An even number of ticks has one in the middle, where agents come closest.
		ticks := 2 * math.Ceil(min(step, longestDuration)/(2*longestTick))
		t.tick = min(step/ticks, longestTick)
		return (&swarmTrial{trial: t, swarm: w, method: o.Method, ticksPerStep: int(ticks)}).play(ctx)
	})
}

// sharedMover returns the groups' mover at a radius. One grid serves them all, so they must have the same.
func sharedMover(groups []scenario.Group, radius float64) (shared collider.Mover, err error) {
	for i, g := range groups {
		var mover collider.Mover
		if g.Mover != nil {
			mover = *g.Mover
		}
		if mover.Radius = radius; i > 0 && !mover.Equal(shared) {
			return shared, fmt.Errorf("groups 1 and %d differ in what is solid to them, and a swarm has one grid for all", i+1)
		}
		shared = mover
	}
	return shared, nil
}

type swarmTrial struct {
	*trial
	swarm        *swarm.Swarm
	method       swarm.Method
	ticksPerStep int
	members      []member
	upset        bool // the world or the swarm has changed since the last step
}

type member struct {
	id    swarm.ID
	track int
	swarm.Body
	planned bool
}

func (t *swarmTrial) play(ctx context.Context) error {
	bounded := t.hasLowerBound()
	for ctx.Err() == nil {
		if err := t.catchUp(t.sync, t.spawn); err != nil {
			return err
		}
		allArrived, err := t.observe()
		if err != nil {
			return err
		}
		busy := false
		over := allArrived && len(t.coming) == 0 || t.isDue(t.duration)
		if !over {
			if busy, err = t.step(); err != nil {
				return err
			}
		}
		if over || !busy && !t.hasMoreToCome() {
			t.addUpCosts(bounded)
			return nil
		}
		if err := t.glide(); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (t *swarmTrial) hasLowerBound() bool {
	goals := map[geom.Vec]bool{}
	for _, g := range t.groups {
		if !g.Leave && (g.Count > 1 || goals[g.To]) {
			return false
		}
		goals[g.To] = true
	}
	return len(t.events) == 0
}

func (t *swarmTrial) timed(work func() error) error {
	began := time.Now()
	defer func() { t.Planning += time.Since(began) }()
	return work()
}

func (t *swarmTrial) sync(world *collider.Snapshot) error {
	t.upset = true
	return t.timed(func() error { return t.swarm.Sync(world) })
}

func (t *swarmTrial) spawn(group int) error {
	g := t.groups[group]
	ids, err := t.swarm.AddGroup(g.From, g.Count)
	if err != nil {
		return err
	}
	for _, id := range ids {
		t.members = append(t.members, member{id: id, track: t.beginTrack(group)})
	}
	t.upset = true
	if err := t.swarm.Send(swarm.Goal{To: g.To, Leave: g.Leave}, ids...); err != nil {
		return err
	}
	// The swarm keeps these distances for its search, so they count as planning.
	return t.timed(func() error {
		for _, id := range ids {
			steps, err := t.swarm.StepsToGo(id)
			if err != nil {
				return err
			}
			t.LowerBound += steps
		}
		return nil
	})
}

// observe records every agent at its node, and forgets those that leave.
func (t *swarmTrial) observe() (allArrived bool, err error) {
	staying := t.members[:0]
	allArrived, t.Unreachable = true, 0
	for _, m := range t.members {
		was := m.At
		m.Body, _ = t.swarm.Body(m.id)
		t.record(m.track, m.At, true)
		track := &t.tracks[m.track]
		if m.State != swarm.Arrived {
			track.Arrival, allArrived = never, false
		} else if track.Arrival == never || m.At != was {
			track.Arrival = t.time()
		}
		if m.State == swarm.Unreachable {
			t.Unreachable++
		}
		if m.State != swarm.Arrived || !t.groups[track.Group].Leave {
			staying = append(staying, m)
		}
	}
	t.members = staying
	return allArrived, t.endTick()
}

func (t *swarmTrial) step() (busy bool, err error) {
	for i := range t.members {
		m := &t.members[i]
		if m.planned && m.State != swarm.Arrived && (t.upset || t.method != swarm.LaCAM) {
			t.Replans++
		}
		m.planned = true
	}
	t.upset = false
	err = t.timed(func() (err error) {
		busy, err = t.swarm.Step()
		return err
	})
	return busy, err
}

// glide records the ticks within the step that the swarm has just taken.
func (t *swarmTrial) glide() error {
	start := t.now
	for i := 1; i < t.ticksPerStep; i++ {
		middle := 2*i == t.ticksPerStep
		if t.now = start + i; !middle && !t.keepsPoints {
			continue
		}
		for _, m := range t.members {
			next, _ := t.swarm.Body(m.id)
			t.record(m.track, m.At.Lerp(next.At, float64(i)/float64(t.ticksPerStep)), middle)
		}
		if err := t.endTick(); err != nil {
			return err
		}
	}
	t.now = start + t.ticksPerStep
	return nil
}

func (t *swarmTrial) addUpCosts(bounded bool) {
	for _, k := range t.tracks {
		end := t.now
		if k.Arrival != never {
			end = int(math.Round(k.Arrival / t.tick))
		}
		t.SumOfCosts += (end - k.FirstTick) / t.ticksPerStep
	}
	if !bounded {
		t.LowerBound = 0
	}
}
