package crowd_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/flowfield"
)

const tick = 1.0 / 30

var byField = crowd.Config{PlannerFor: func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
	return flowfield.New(world, flowfield.Config{Mover: &mover, Spacing: 0.2})
}}

// A stage is a world, as a rule of 30 × 20, with boxes in it, a crowd, and a referee that
// shares no geometry with either.
type stage struct {
	t     testing.TB
	world *collider.World
	*crowd.Crowd
	boxes  []box
	actors []*actor
	events []crowd.Event
	size   geom.Vec
	dt     float64
	now    float64
	// calmFrom is when agents have stepped out from under the last new box.
	calmFrom float64
}

type box struct {
	id collider.ID
	geom.Rect
}

type actor struct {
	id    crowd.ID
	speed float64
	goal  crowd.Goal
	// near is how far from its goal it may end.
	near float64
	crowd.Body
	gone bool
}

func newStage(t testing.TB, config crowd.Config, boxes ...geom.Rect) *stage {
	return newStageOf(t, geom.V(30, 20), config, boxes...)
}

func newStageOf(t testing.TB, size geom.Vec, config crowd.Config, boxes ...geom.Rect) *stage {
	s := &stage{t: t, size: size, world: collider.NewWorld(geom.Rect{Max: size}), dt: tick}
	var err error
	s.Crowd, err = crowd.New(s.world.Snapshot(), config)
	require.NoError(t, err)
	for _, box := range boxes {
		s.build(box)
	}
	s.calmFrom = 0
	return s
}

func (s *stage) sync() { require.NoError(s.t, s.Sync(s.world.Snapshot())) }

func (s *stage) build(r geom.Rect) collider.ID {
	id, err := s.world.Add(collider.Box(r))
	require.NoError(s.t, err)
	s.boxes, s.calmFrom = append(s.boxes, box{id, r}), s.now+0.6
	s.sync()
	return id
}

func (s *stage) raze(id collider.ID) {
	require.NoError(s.t, s.world.Remove(id))
	s.boxes = slices.DeleteFunc(s.boxes, func(b box) bool { return b.id == id })
	s.sync()
}

func (s *stage) add(count int, a crowd.Agent) []*actor {
	ids, err := s.AddGroup(a, count)
	require.NoError(s.t, err)
	for _, id := range ids {
		body, _ := s.Body(id)
		s.actors = append(s.actors, &actor{id: id, speed: a.Speed, Body: body, near: math.Inf(1)})
	}
	return s.actors[len(s.actors)-count:]
}

// send adds a group and gives it a goal.
func (s *stage) send(count int, a crowd.Agent, goal crowd.Goal) []*actor {
	near := a.Radius * (2 + 2*math.Sqrt(float64(count)))
	if goal.Leave {
		goal.Within, near = 2*a.Radius, 2.01*a.Radius
	} else {
		goal.Spread = near
	}
	group := s.add(count, a)
	for _, member := range group {
		require.NoError(s.t, s.Send(goal, member.id))
		member.goal, member.near = goal, near
	}
	return group
}

// step reports whether all have arrived, and any breach of the rules of bodies.
func (s *stage) step() (done bool, err error) {
	if err := s.Step(s.dt); err != nil {
		return false, err
	}
	s.now, s.events, done = s.now+s.dt, append(s.events, s.Events()...), true
	for i, a := range s.actors {
		was := a.Body
		body, present := s.Body(a.id)
		if a.gone = !present; a.gone {
			continue
		}
		a.Body, done = body, done && body.State == crowd.Arrived && !a.goal.Leave
		if s.now < s.calmFrom || a.Link != (collider.ID{}) || was.Link != (collider.ID{}) || a.State == crowd.Crammed || was.State == crowd.Crammed {
			continue
		}
		if was.At.Dist(a.At) > 1.0001*a.speed*s.dt {
			return false, fmt.Errorf("agent %d outruns its speed at %.2f s", i, s.now)
		}
		room := min(a.At.X, s.size.X-a.At.X, a.At.Y, s.size.Y-a.At.Y)
		for _, box := range s.boxes {
			room = min(room, distanceToBox(box.Rect, a.At))
		}
		if room < 0.999*a.Radius {
			return false, fmt.Errorf("agent %d is in a wall at %.2f s", i, s.now)
		}
		for k, b := range s.actors[:i] {
			if !b.gone && b.State != crowd.Crammed && math.Abs(a.At.X-b.At.X) < a.Radius+b.Radius && b.Link == (collider.ID{}) && a.At.Dist(b.At) < 0.999*(a.Radius+b.Radius) {
				return false, fmt.Errorf("agents %d and %d overlap at %.2f s", k, i, s.now)
			}
		}
	}
	return done, nil
}

func (s *stage) wait(seconds float64) {
	s.t.Helper()
	for until := s.now + seconds; s.now < until; {
		_, err := s.step()
		require.NoError(s.t, err)
	}
}

// finish plays until all have arrived, which must be within some seconds from the start.
func (s *stage) finish(seconds float64) error {
	for done := false; !done; {
		var err error
		if done, err = s.step(); err != nil {
			return err
		}
		if s.now > seconds {
			return fmt.Errorf("%d of %d agents are still under way after %g s", len(s.actors)-s.count(crowd.Arrived), len(s.actors), seconds)
		}
	}
	for i, a := range s.actors {
		if a.At.Dist(a.goal.To) > a.near {
			return fmt.Errorf("agent %d ends at %v, too far from %v", i, a.At, a.goal.To)
		}
	}
	return nil
}

func (s *stage) count(state crowd.State) (n int) {
	for _, a := range s.actors {
		if a.State == state {
			n++
		}
	}
	return n
}

func walker(x, y float64) crowd.Agent { return crowd.Agent{At: geom.V(x, y), Radius: 0.25, Speed: 2} }
func stayAt(x, y float64) crowd.Goal  { return crowd.Goal{To: geom.V(x, y)} }
func leaveAt(x, y float64) crowd.Goal { return crowd.Goal{To: geom.V(x, y), Leave: true} }

// passage is a wall across the middle of the stage, with one way through.
func passage(length, width float64) []geom.Rect {
	return []geom.Rect{geom.R(15-length/2, -1, 15+length/2, 10-width/2), geom.R(15-length/2, 10+width/2, 15+length/2, 21)}
}

// deadEnd is a passage that is shut at x = 19.
func deadEnd(width float64) []geom.Rect { return append(passage(8, width), geom.R(19, 0, 20, 20)) }

func idsOf(group []*actor) (ids []crowd.ID) {
	for _, a := range group {
		ids = append(ids, a.id)
	}
	return ids
}

func (s *stage) order(goal crowd.Goal, group ...*actor) {
	require.NoError(s.t, s.Send(goal, idsOf(group)...))
}

func (s *stage) zone(r geom.Rect, cost float64, kind collider.Kind) {
	_, err := s.world.AddRegion(collider.Region{Shape: collider.Box(r), Cost: cost, Kind: kind})
	require.NoError(s.t, err)
	s.sync()
}

func (s *stage) link(from, to geom.Vec) collider.ID {
	id, err := s.world.AddLink(collider.Link{From: from, To: to})
	require.NoError(s.t, err)
	s.sync()
	return id
}

func (s *stage) change(a *actor, edit func(*crowd.Agent)) {
	settings, _ := s.Agent(a.id)
	edit(&settings)
	require.NoError(s.t, s.Set(a.id, settings))
	a.Body, _ = s.Body(a.id)
	a.speed = settings.Speed
}

// rest plays until nobody has stirred for a second, which must be within some seconds from the start.
func (s *stage) rest(seconds float64) error {
	for still := 0.0; still < 1; still += s.dt {
		if _, err := s.step(); err != nil {
			return err
		}
		if slices.ContainsFunc(s.actors, func(a *actor) bool {
			return !a.gone && (a.Velocity != geom.Vec{} || a.State == crowd.Moving || a.State == crowd.Waiting)
		}) {
			if still = 0; s.now > seconds {
				return fmt.Errorf("some are not at rest after %g s", seconds)
			}
		}
	}
	return nil
}

// told returns the kinds of an agent's events so far, with their reasons.
func (s *stage) told(a *actor) (told []string) {
	for _, e := range s.events {
		if e.Agent == a.id && e.Kind == crowd.GaveUp {
			told = append(told, e.Reason.String())
		} else if e.Agent == a.id {
			told = append(told, e.Kind.String())
		}
	}
	return told
}
