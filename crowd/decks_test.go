package crowd_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid"
)

// A flyover is a world of 100 × 100 with a bridge from west to east over a road from north to south, which runs between two walls.
type flyover struct {
	*crowd.Crowd
	t      testing.TB
	world  *collider.World
	bridge collider.ID
	span   geom.Rect
	events []crowd.Event
	now    float64
}

func newFlyover(t testing.TB, config crowd.Config, width float64) *flyover {
	f := &flyover{t: t, world: collider.NewWorld(geom.R(0, 0, 100, 100)), span: geom.R(42, 50-width/2, 58, 50+width/2)}
	for _, wall := range []geom.Rect{geom.R(43, -1, 44, 101), geom.R(56, -1, 57, 101)} {
		_, err := f.world.Add(collider.Box(wall))
		require.NoError(t, err)
	}
	seam := func(x float64) collider.Seam {
		return collider.Seam{From: geom.V(x, f.span.Min.Y), To: geom.V(x, f.span.Max.Y)}
	}
	var err error
	f.bridge, err = f.world.AddDeck(collider.Deck{Floor: collider.Box(f.span), Height: collider.Flat(3), Seams: []collider.Seam{seam(42), seam(58)}})
	require.NoError(t, err)
	f.Crowd, err = crowd.New(f.world.Snapshot(), config)
	require.NoError(t, err)
	return f
}

func (f *flyover) send(count int, a crowd.Agent, goal crowd.Goal) []crowd.ID {
	ids, err := f.AddGroup(a, count)
	require.NoError(f.t, err)
	require.NoError(f.t, f.Send(goal, ids...))
	return ids
}

// step plays a tick, and holds the bodies to the rules of this world.
func (f *flyover) step() (underWay int) {
	require.NoError(f.t, f.Step(tick))
	f.now, f.events = f.now+tick, append(f.events, f.Events()...)
	var near []crowd.ID
	for id, a := range f.Bodies() {
		if a.State != crowd.Arrived {
			underWay++
		}
		isOnRoad := func(b crowd.Body) bool { return b.Deck != f.bridge && b.At.X > 44 && b.At.X < 56 }
		inWall := min(distanceToBox(geom.R(43, 0, 44, 100), a.At), distanceToBox(geom.R(56, 0, 57, 100), a.At)) < 0.999*a.Radius
		if a.Deck == f.bridge && (a.Height != 3 || !f.span.Grow(1e-4).Contains(a.At) || math.Abs(a.At.Y-50) > f.span.Size().Y/2-0.97*a.Radius && a.At.X > 42.1 && a.At.X < 57.9) ||
			a.Deck != f.bridge && inWall {
			f.t.Fatalf("at %.2f s, %+v has left its sheet", f.now, a)
		}
		for _, other := range f.AppendInCircle(near[:0], a.At, 0.99*a.Radius) {
			b, _ := f.Body(other)
			isBeside := func(b crowd.Body) bool { return b.Deck != f.bridge && b.At.X > 42 && b.At.X < 58 && !isOnRoad(b) }
			if other != id && isOnRoad(a) == isOnRoad(b) && (a.Deck == b.Deck || !isBeside(a) && !isBeside(b)) && isBeside(a) == isBeside(b) {
				f.t.Fatalf("at %.2f s, %+v overlaps %+v", f.now, a, b)
			}
		}
	}
	return underWay
}

// finish returns when all have arrived, which must be within some seconds.
func (f *flyover) finish(seconds float64) float64 {
	f.t.Helper()
	for f.step() > 0 {
		require.Less(f.t, f.now, seconds, "some are still under way")
	}
	return f.now
}

func soldier(x, y float64) crowd.Agent { return crowd.Agent{At: geom.V(x, y), Radius: 0.3, Speed: 3} }

func TestStreamsOverAndUnderABridgeDontMeet(t *testing.T) {
	count := min(40**soak, 200)
	took := func(over, under int) float64 {
		f := newFlyover(t, crowd.Config{}, 4)
		f.send(over, soldier(32, 50), crowd.Goal{To: geom.V(68, 50), Leave: true, Within: 1})
		f.send(under, soldier(50, 32), crowd.Goal{To: geom.V(50, 68), Leave: true, Within: 1})
		return f.finish(120)
	}
	over, under, both := took(count, 0), took(0, count), took(count, count)

	flat := newStageOf(t, geom.V(100, 100), crowd.Config{}, geom.R(42, -1, 58, 48), geom.R(42, 52, 58, 101))
	flat.order(crowd.Goal{To: geom.V(68, 50), Leave: true, Within: 1}, flat.add(count, soldier(32, 50))...)
	require.NoError(t, flat.finish(120))
	t.Logf("%d over: %.1f s; under: %.1f s; both: %.1f s; over a flat bridge: %.1f s", count, over, under, both, flat.now)
	assert.Less(t, both, 1.1*max(over, under))
	assert.Less(t, over, 1.1*flat.now)
}

func TestOpposedStreamsAndFormationsCrossADeck(t *testing.T) {
	for _, width := range []float64{0.9, 2, 6} {
		f := newFlyover(t, crowd.Config{}, width)
		f.send(10, soldier(66, 46), crowd.Goal{To: geom.V(30, 44)})
		squad, err := f.AddGroup(soldier(34, 56), 9)
		require.NoError(t, err)
		require.NoError(t, f.March(crowd.Goal{To: geom.V(72, 54)}, crowd.Formation{}, squad...))
		f.finish(70)
		assert.Len(t, f.AppendInRect(nil, geom.R(70, 52, 74, 56)), 9, "a bridge of %g", width)
	}
}

func TestAGoalOnADeckIsNotTheGroundUnderIt(t *testing.T) {
	f := newFlyover(t, crowd.Config{}, 4)
	top := crowd.Goal{To: geom.V(50, 50), Deck: f.bridge}
	climbers, below := f.send(8, soldier(34, 54), top), f.send(1, soldier(50, 44), top)[0]
	f.step()
	assert.Equal(t, len(f.AppendRoute(nil, climbers[0])), len(f.AppendRouteDecks(nil, climbers[0])))
	assert.Contains(t, f.AppendRouteDecks(nil, climbers[0]), f.bridge)
	for f.now < 12 {
		f.step()
	}
	for _, id := range climbers {
		body, _ := f.Body(id)
		assert.Equal(t, crowd.Body{At: body.At, Radius: 0.3, State: crowd.Arrived, Deck: f.bridge, Height: 3}, body)
	}
	assert.Contains(t, f.events, crowd.Event{Kind: crowd.GaveUp, Agent: below, Reason: crowd.NoWay})
	require.NoError(t, f.TeleportOnto(below, geom.V(45, 50), f.bridge))
	f.finish(20)

	// The bridge falls.
	require.NoError(t, f.world.Remove(f.bridge))
	require.NoError(t, f.Sync(f.world.Snapshot()))
	for range 30 {
		require.NoError(t, f.Step(tick))
	}
	for _, body := range f.Bodies() {
		assert.Equal(t, crowd.Body{At: body.At, Radius: 0.3, State: crowd.Unreachable}, body)
	}
	assert.ErrorIs(t, f.Send(top, below), collider.ErrStale)
}

func TestAHeroIsSteeredAndChasedOverADeck(t *testing.T) {
	f := newFlyover(t, crowd.Config{}, 3)
	hero, err := f.Add(soldier(38, 50))
	require.NoError(t, err)
	require.NoError(t, f.Steer(hero, geom.V(2, 0.3)))
	pack := f.send(5, soldier(32, 54), crowd.Goal{Chase: hero})
	for f.now < 6 {
		f.step()
	}
	require.NoError(t, f.Stop(hero))
	_, loaded := loadGameWith(t, saveGame(t, f.Crowd), crowd.Config{})
	for f.now < 10 {
		f.step()
		require.NoError(t, loaded.Step(tick))
	}
	assert.Equal(t, f.Checksum(), loaded.Checksum())
	for _, id := range append(pack, hero) {
		body, _ := f.Body(id)
		assert.Equal(t, []any{crowd.Arrived, f.bridge}, []any{body.State, body.Deck})
	}
}

func TestWithAnotherPlannerACrowdKeepsToTheGround(t *testing.T) {
	f := newFlyover(t, crowd.Config{}, 4)
	walker := soldier(50, 50)
	walker.Deck = f.bridge
	down, up := f.send(3, walker, crowd.Goal{To: geom.V(50, 60)}), f.send(1, soldier(40, 50), crowd.Goal{To: walker.At, Deck: f.bridge})[0]
	f.step()
	_, f.Crowd = loadGameWith(t, saveGame(t, f.Crowd), crowd.Config{PlannerFor: func(w *collider.Snapshot, m collider.Mover) (gridless.Planner, error) {
		return virtualgrid.New(w, virtualgrid.Config{Mover: &m, Spacing: 1})
	}})
	for f.now < 8 {
		f.step()
	}
	assert.Equal(t, down, f.AppendInCircle(nil, geom.V(50, 60), 2))
	assert.Contains(t, f.events, crowd.Event{Kind: crowd.GaveUp, Agent: up, Reason: crowd.NoWay})
}

func TestThoseWhomASeamPartedStepApartWhenItGoes(t *testing.T) {
	f := newFlyover(t, crowd.Config{}, 6)
	before, err := f.Add(crowd.Agent{At: geom.V(41.9, 50), Radius: 0.9, Speed: 2})
	require.NoError(t, err)
	under, err := f.Add(crowd.Agent{At: geom.V(42.5, 50), Radius: 0.3, Speed: 2})
	require.NoError(t, err)
	apart := func() float64 {
		a, _ := f.Body(before)
		b, _ := f.Body(under)
		return a.At.Dist(b.At)
	}
	require.InDelta(t, 0.6, apart(), 1e-3)
	require.NoError(t, f.world.Remove(f.bridge))
	require.NoError(t, f.Sync(f.world.Snapshot()))
	require.NoError(t, f.Step(0.6))
	assert.GreaterOrEqual(t, apart(), 1.199)
}
