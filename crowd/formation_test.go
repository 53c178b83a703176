package crowd_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

var shapes = []crowd.Shape{crowd.Box, crowd.Line, crowd.Column}

// extent returns the rectangle that holds a group's centres.
func extent(group []*actor) geom.Rect {
	var points []geom.Vec
	for _, a := range group {
		points = append(points, a.At)
	}
	return geom.BoundsOf(points...)
}

func TestASquadKeepsItsSlotsOnOpenGround(t *testing.T) {
	for shape, size := range map[crowd.Shape]geom.Vec{crowd.Box: {X: 7, Y: 7}, crowd.Line: {Y: 59}, crowd.Column: {X: 29, Y: 1}} {
		s := newStageOf(t, geom.V(100, 60), crowd.Config{})
		quick := walker(15, 30)
		quick.Speed = 3
		squad := append(s.add(30, walker(15, 30)), s.add(30, quick)...)
		require.NoError(t, s.March(stayAt(80, 30), crowd.Formation{Shape: shape}, idsOf(squad)...))
		s.wait(16) // for the line's wings
		from, worst := extent(squad).Center(), 0.0
		for s.now < 28 {
			s.wait(tick)
			for _, a := range squad {
				slot, ok := s.Place(a.id)
				require.True(t, ok)
				worst = max(worst, slot.Dist(a.At))
			}
			require.InDelta(t, 0, extent(squad).Size().Dist(size.Scale(0.75)), 0.5, "%v", shape)
		}
		t.Logf("%v: at worst %.2f radii from a slot", shape, worst/0.25)
		assert.Less(t, worst, 0.5, "%v", shape)
		assert.InDelta(t, 2, extent(squad).Center().Dist(from)/12, 0.1, "%v goes at the pace of the slowest", shape)
	}
}

func TestASquadNarrowsForAGateAndFormsUpAgain(t *testing.T) {
	gate := []geom.Rect{geom.R(39, -1, 40, 29), geom.R(39, 31, 40, 61)}
	loose := newStageOf(t, geom.V(100, 60), crowd.Config{}, gate...)
	loose.order(stayAt(65, 30), loose.add(60, walker(20, 30))...)
	require.NoError(t, loose.finish(60))
	for shape, size := range map[crowd.Shape]geom.Vec{crowd.Box: {X: 7, Y: 7}, crowd.Line: {X: 59}, crowd.Column: {X: 1, Y: 29}} {
		s := newStageOf(t, geom.V(100, 60), crowd.Config{}, gate...)
		squad := s.add(60, walker(20, 30))
		formation := crowd.Formation{Shape: shape}
		if size = geom.V(size.Y, size.X); shape == crowd.Box {
			formation.Facing = geom.V(0, 3)
		}
		require.NoError(t, s.March(stayAt(65, 30), formation, idsOf(squad)...))
		require.NoError(t, s.finish(1.5*loose.now), "%v", shape)
		t.Logf("%v: %.2f times as long as with no formation", shape, s.now/loose.now)
		require.NoError(t, s.rest(s.now+5), "%v", shape)
		assert.InDelta(t, 0, extent(squad).Size().Dist(size.Scale(0.75)), 0.5, "%v", shape)
		assert.InDelta(t, 0, extent(squad).Center().Dist(geom.V(65, 30)), 0.3, "%v", shape)
		assert.InDelta(t, 0, s.Facing(squad[7].id).Dist(geom.V(1, 0).Turn(90*math.Min(1, formation.Facing.Y))), 0.05, "%v", shape)
	}
}

func TestAFormationThatEndsAtAWallStaysOnItsSide(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(15, 7.5, 15.5, 12.5))
	squad := s.add(64, walker(10, 10))
	require.NoError(t, s.March(stayAt(14.5, 10), crowd.Formation{}, idsOf(squad)...))
	require.NoError(t, s.rest(25))
	assert.Empty(t, s.AppendInRect(nil, geom.R(15.6, 8, 20, 12)))
}

func TestAGamesOwnSlotsAreKept(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(13, 8, 15, 21))
	wedge := []geom.Vec{{X: 1}, {Y: -1}, {Y: 1}, {X: -1, Y: -2}, {X: -1, Y: 2}}
	squad := s.add(5, walker(5, 12))
	require.NoError(t, s.March(stayAt(24, 12), crowd.Formation{Slots: wedge, Facing: geom.V(0, 1)}, idsOf(squad)...))
	s.wait(3)
	require.NoError(t, s.Stop(squad[1].id))
	require.NoError(t, s.rest(25))
	for _, i := range []int{0, 2, 3, 4} {
		assert.InDelta(t, 0, squad[i].At.Dist(geom.V(24-wedge[i].Y, 12+wedge[i].X)), 0.07, i)
	}
}

func TestAFormationCrossesByALinkAndFollowsAHero(t *testing.T) {
	for _, shape := range shapes {
		s := newStage(t, crowd.Config{}, geom.R(13, -1, 15, 21))
		s.link(geom.V(12, 10), geom.V(16, 10))
		hero, squad := s.send(1, walker(18, 10), stayAt(26, 14))[0], s.add(9, walker(5, 8))
		require.NoError(t, s.March(crowd.Goal{Chase: hero.id, Within: 3}, crowd.Formation{Shape: shape}, idsOf(squad)...))
		require.NoError(t, s.rest(30), "%v", shape)
		assert.Equal(t, 10, s.count(crowd.Arrived), "%v", shape)
		assert.InDelta(t, 3.5, extent(squad).Center().Dist(hero.At), 0.7, "%v", shape)
	}
}

func TestASquadThatALinkHasSplitComesTogether(t *testing.T) {
	for x := 4.0; x < 24; x += 4 {
		s := newStageOf(t, geom.V(60, 30), crowd.Config{}, geom.R(39, -1, 41, 31))
		s.link(geom.V(2, 4), geom.V(42, 15))
		large := walker(x, 6)
		large.Radius = 0.3 // so that it leads
		squad := append(s.add(1, large), s.add(1, walker(52, 15))...)
		require.NoError(t, s.March(stayAt(50, 15), crowd.Formation{Shape: crowd.Line}, idsOf(squad)...))
		require.NoError(t, s.rest(90), "from %g", x)
		assert.Equal(t, 2, s.count(crowd.Arrived), "from %g", x)
	}
}

func TestASquadGivesUpAtABlockade(t *testing.T) {
	for _, shape := range shapes {
		s := newStage(t, crowd.Config{}, geom.R(14, -1, 15, 9.5), geom.R(14, 10.5, 15, 21))
		s.add(1, crowd.Agent{At: geom.V(14.5, 10), Radius: 0.45, Speed: 1, HoldsGround: true})
		squad := s.add(9, walker(5, 10))
		require.NoError(t, s.March(stayAt(25, 10), crowd.Formation{Shape: shape}, idsOf(squad)...))
		require.NoError(t, s.rest(90), "%v", shape)
		assert.Equal(t, 9, s.count(crowd.Unreachable), "%v", shape)
	}
}

func TestAFormationHaltsSquareToItsRoad(t *testing.T) {
	s := newStage(t, crowd.Config{})
	s.zone(geom.R(8, 0, 11.5, 15), 0.5, "road")
	s.zone(geom.R(8, 11.5, 30, 15), 0.5, "road")
	squad := s.add(16, walker(9.75, 3))
	require.NoError(t, s.March(stayAt(24, 13.25), crowd.Formation{}, idsOf(squad)...))
	require.NoError(t, s.rest(30))
	assert.InDelta(t, 0, s.Facing(squad[0].id).Y, 0.02)
}

func TestAFormationPassesSlowWalkersOnItsRoad(t *testing.T) {
	took := func(walkers int) float64 {
		s := newStageOf(t, geom.V(60, 20), crowd.Config{})
		s.zone(geom.R(0, 9.2, 60, 10.8), 0.5, "road")
		for i := range walkers {
			s.send(1, crowd.Agent{At: geom.V(9+2*float64(i), 9.8+0.2*float64(i)), Radius: 0.17, Speed: 0.6}, stayAt(59, 10))
		}
		squad := s.add(9, crowd.Agent{At: geom.V(4, 10), Radius: 0.24, Speed: 3, Priority: 1})
		require.NoError(t, s.March(stayAt(40, 10), crowd.Formation{Spacing: 0.8}, idsOf(squad)...))
		for extent(squad).Min.X < 35 && s.now < 60 {
			s.wait(0.1)
		}
		return s.now
	}
	alone, among := took(0), took(3)
	t.Logf("alone %.1f s, among walkers %.1f s", alone, among)
	assert.Less(t, among, 1.15*alone)
}
