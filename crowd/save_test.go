package crowd_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/wire"
)

var crowdFormat = wire.Format{Magic: "GRIDLScr", Name: "crowd", Version: 2}

// busyStage has something of everything that a save can hold: a passage, a ride, a march, a chase, a search and a planner that lags.
func busyStage(t testing.TB) *stage {
	s := newStage(t, crowd.Config{WorkPerStep: 130}, passage(1, 0.9)...)
	s.zone(geom.R(3, 3, 8, 5), 4, "mud")
	s.link(geom.V(13, 17), geom.V(17, 17))
	frog := walker(18, 10)
	frog.Rules = &collider.Rules{Costs: map[collider.Kind]float64{"mud": 1}, Forbid: []collider.Kind{"lava"}}
	s.send(6, walker(12, 10), stayAt(24, 8))
	s.send(6, frog, stayAt(6, 4))
	rider := s.send(1, walker(11, 17), stayAt(25, 17))[0]
	require.NoError(t, s.March(stayAt(10, 14), crowd.Formation{}, idsOf(s.add(4, walker(3, 17)))...))
	s.wait(2)
	s.order(crowd.Goal{Chase: rider.id, Range: 2, Sight: &collider.Mover{}}, s.add(2, walker(3, 2))...)
	s.wait(tick)
	s.build(geom.R(28, 1, 29, 2))
	s.wait(tick)
	return s
}

func bodiesOf(c *crowd.Crowd) map[crowd.ID]crowd.Body {
	bodies := map[crowd.ID]crowd.Body{}
	for id, body := range c.Bodies() {
		bodies[id] = body
	}
	return bodies
}

func loadGame(t testing.TB, file []byte) (*collider.World, *crowd.Crowd) {
	return loadGameWith(t, file, crowd.Config{WorkPerStep: 130})
}

func loadGameWith(t testing.TB, file []byte, config crowd.Config) (*collider.World, *crowd.Crowd) {
	src := bytes.NewReader(file)
	world, err := collider.Load(src)
	require.NoError(t, err)
	c, err := crowd.New(world.Snapshot(), config)
	require.NoError(t, err)
	require.NoError(t, c.Restore(src))
	assert.Zero(t, src.Len())
	return world, c
}

func saveGame(t testing.TB, c *crowd.Crowd) []byte {
	var file bytes.Buffer
	require.NoError(t, c.World().Save(&file))
	require.NoError(t, c.Save(&file))
	return file.Bytes()
}

// playOn builds a tower, and plays for six seconds.
func playOn(t testing.TB, world *collider.World, c *crowd.Crowd) {
	_, err := world.Add(collider.Circle(geom.V(19, 9), 1))
	assert.NoError(t, err)
	assert.NoError(t, c.Sync(world.Snapshot()))
	for range 180 {
		assert.NoError(t, c.Step(tick))
	}
}

func TestALoadedGameAndConcurrentClonesGoOnTheSame(t *testing.T) {
	s := busyStage(t)
	rollback := s.Clone()
	var busy sync.WaitGroup
	twins := []*crowd.Crowd{s.Clone(), s.Clone()}
	for _, twin := range twins {
		busy.Go(func() { playOn(t, twin.World().Edit(), twin) })
	}
	world, loaded := loadGame(t, saveGame(t, s.Crowd))
	playOn(t, world, loaded)
	playOn(t, s.world, s.Crowd)
	busy.Wait()
	playOn(t, rollback.World().Edit(), rollback)
	for _, twin := range append(twins, loaded, rollback) {
		assert.Equal(t, bodiesOf(s.Crowd), bodiesOf(twin))
	}
}

func TestCopiesOfACrowdWhosePlannerIsCatchingUpGoOnTheSame(t *testing.T) {
	w := newWar(t, 1)
	for lagged := 0; lagged < 9; lagged += w.Lagging() {
		require.Less(t, w.frame, 90, "no catching up was spread over steps")
		w.edit()
		w.step()
	}
	restored, err := crowd.New(w.World(), crowd.Config{Workers: 1})
	require.NoError(t, err)
	require.NoError(t, restored.Restore(bytes.NewReader(saved(t, w.Crowd))))
	twins := []*crowd.Crowd{restored, w.Clone()}
	for range 20 {
		require.NoError(t, w.Step(tick))
		for _, twin := range twins {
			require.NoError(t, twin.Step(tick))
			require.Equal(t, w.Checksum(), twin.Checksum())
			require.Equal(t, bodiesOf(w.Crowd), bodiesOf(twin))
		}
	}
	assert.Zero(t, w.Lagging())
}

func TestARollbackByRestoreForgetsWhatCameAfter(t *testing.T) {
	s := busyStage(t)
	file, old := saved(t, s.Crowd), s.World()
	future := func(world *collider.World) []byte {
		scout, err := s.Add(crowd.Agent{At: geom.V(25, 3), Radius: 0.35, Speed: 2})
		require.NoError(t, err)
		require.NoError(t, s.Send(stayAt(5, 4), scout))
		playOn(t, world, s.Crowd)
		return saved(t, s.Crowd)
	}
	first := future(s.world)
	require.NoError(t, s.Sync(old))
	require.NoError(t, s.Restore(bytes.NewReader(file)))
	assert.True(t, bytes.Equal(file, saved(t, s.Crowd)))
	assert.True(t, bytes.Equal(first, future(old.Edit())))
}

var newFixture = flag.Bool("new-fixture", false, "write the save of the present version; never for one that has been released")

func TestSavesOfEveryVersionOpen(t *testing.T) {
	name := func(version int) string { return fmt.Sprintf("testdata/version%d.save", version) }
	if *newFixture {
		require.NoError(t, os.WriteFile(name(int(crowdFormat.Version)), saveGame(t, busyStage(t).Crowd), 0o644))
	}
	for version := 1; version <= int(crowdFormat.Version); version++ {
		t.Run(name(version), func(t *testing.T) { playsOn(t, name(version)) })
	}
}

func playsOn(t *testing.T, name string) {
	file, err := os.ReadFile(name)
	require.NoError(t, err)
	_, c := loadGame(t, file)
	assert.Equal(t, 19, c.Len())
	for range 40 * 30 {
		require.NoError(t, c.Step(tick))
	}
	for id, body := range c.Bodies() {
		goal, _ := c.Goal(id)
		if quarry, ok := c.Body(goal.Chase); ok {
			goal.To = quarry.At
		}
		assert.Equal(t, crowd.Arrived, body.State)
		assert.Less(t, body.At.Dist(goal.To), 2.001)
	}
}

func TestBadSavesAreRefused(t *testing.T) {
	s := busyStage(t)
	file, before := saved(t, s.Crowd), bodiesOf(s.Crowd)
	flipped, later := bytes.Clone(file), crowdFormat
	flipped[len(file)/2] ^= 1
	later.Version++
	for name, bad := range map[string][]byte{
		"empty": nil, "cut short": file[:len(file)-1], "flipped": flipped, "a world": saveGame(t, s.Crowd),
		"later": later.Seal(wire.Body(file)), "with more": crowdFormat.Seal(append(bytes.Clone(wire.Body(file)), 0)),
	} {
		assert.ErrorContains(t, s.Restore(bytes.NewReader(bad)), "crowd: ", name)
	}
	s.build(geom.R(1, 8, 2, 9))
	assert.ErrorContains(t, s.Restore(bytes.NewReader(file)), "another world")
	assert.Equal(t, before, bodiesOf(s.Crowd))
}

// FuzzRestore damages a save behind its checksum. What is not refused must be fit to play.
func FuzzRestore(f *testing.F) {
	s := busyStage(f)
	body := wire.Body(saved(f, s.Crowd))
	for i := range 60 {
		f.Add(uint32(len(body)-1-i*97), byte(1<<(i%8)))
	}
	f.Fuzz(func(t *testing.T, at uint32, bits byte) {
		damaged := bytes.Clone(body)
		damaged[int(at%uint32(len(body)))] ^= bits
		if c := s.Clone(); c.Restore(bytes.NewReader(crowdFormat.Seal(damaged))) == nil {
			for range 20 {
				_ = c.Step(0.1) // A planner may refuse a query, and that is no fault.
			}
			saved(t, c.Clone())
		}
	})
}
