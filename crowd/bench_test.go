package crowd_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

// melee is a square of agents half a radius apart, each bound for a far point
// beyond its middle. So all press inward, and none ever arrives.
func melee(b testing.TB, count, workers int) *crowd.Crowd {
	const radius, far = 0.5, 5000
	world := collider.NewWorld(geom.R(-far, -far, far, far).Grow(10))
	c, err := crowd.New(world.Snapshot(), crowd.Config{Workers: workers, WorkPerStep: 1000 * count})
	require.NoError(b, err)
	side := int(math.Ceil(math.Sqrt(float64(count))))
	for i := range count {
		at := geom.V(float64(i%side-side/2)+0.5, float64(i/side-side/2)+0.5).Scale(2.5 * radius)
		id, err := c.Add(crowd.Agent{At: at, Radius: radius, Speed: 1.5})
		require.NoError(b, err)
		require.NoError(b, c.Send(crowd.Goal{To: at.Unit().Scale(-far)}, id))
	}
	for range 30 {
		require.NoError(b, c.Step(tick))
	}
	return c
}

func BenchmarkStep(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("%d-agents/%d-cores", count, workers), func(b *testing.B) {
				c := melee(b, count, workers)
				b.ReportAllocs()
				for b.Loop() {
					if err := c.Step(tick); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// A war is 2,000 units of three sizes, in 40 squads, in a town of 900 houses with a road on every third street.
type war struct {
	*crowd.Crowd
	*rand.Rand
	t      testing.TB
	world  *collider.World
	squads [][]crowd.ID
	sheds  []collider.ID
	frame  int
}

const warStreets = 30

var warRadii = [...]float64{0.25, 0.35, 0.5}

func newWar(t testing.TB, squads int) *war {
	w := &war{Rand: rand.New(rand.NewPCG(1, 2)), t: t, world: collider.NewWorld(geom.R(0, 0, 10*warStreets, 10*warStreets))}
	for i := range warStreets * warStreets {
		at := geom.V(float64(i%warStreets)*10+4.5+w.Float64(), float64(i/warStreets)*10+4.5+w.Float64())
		_, err := w.world.Add(collider.TurnedBox(geom.R(at.X-2.4, at.Y-2, at.X+2.4, at.Y+2), 90*w.Float64()))
		require.NoError(t, err)
	}
	for at := 10.0; at < 10*warStreets; at += 30 {
		for _, road := range []geom.Rect{geom.R(at-1, 0, at+1, 10*warStreets), geom.R(0, at-1, 10*warStreets, at+1)} {
			_, err := w.world.AddRegion(collider.Region{Shape: collider.Box(road), Cost: 0.6, Kind: "road"})
			require.NoError(t, err)
		}
	}
	var err error
	w.Crowd, err = crowd.New(w.world.Snapshot(), crowd.Config{Workers: 1})
	require.NoError(t, err)
	for i := range squads {
		ids, err := w.AddGroup(crowd.Agent{At: w.crossing(), Radius: warRadii[i%3], Speed: 3, SpeedByTerrain: true}, 50)
		require.NoError(t, err)
		w.squads = append(w.squads, ids)
		w.order(i)
	}
	return w
}

func (w *war) crossing() geom.Vec {
	return geom.V(float64(10+10*w.IntN(warStreets-1)), float64(10+10*w.IntN(warStreets-1)))
}

// order sends a squad anywhere in the town; every fourth marches in formation.
func (w *war) order(squad int) {
	var err error
	if goal := (crowd.Goal{To: w.crossing()}); squad%4 == 0 {
		err = w.March(goal, crowd.Formation{Shape: crowd.Column}, w.squads[squad]...)
	} else {
		err = w.Send(goal, w.squads[squad]...)
	}
	if err != nil {
		w.t.Fatal(err)
	}
}

// edit puts up a shed in a street once a second, or takes an old one down.
func (w *war) edit() {
	if w.frame++; w.frame%30 != 7 {
		return
	}
	if len(w.sheds) > 10 {
		require.NoError(w.t, w.world.Remove(w.sheds[0]))
		w.sheds = w.sheds[1:]
	} else {
		at := w.crossing().Add(geom.V(5, 0))
		id, err := w.world.Add(collider.Box(geom.Rect{Min: at, Max: at}.Grow(1.5)))
		require.NoError(w.t, err)
		w.sheds = append(w.sheds, id)
	}
	require.NoError(w.t, w.Sync(w.world.Snapshot()))
}

// step gives some squad a new order every half second.
func (w *war) step() {
	if w.frame%15 == 0 {
		w.order(w.IntN(len(w.squads)))
	}
	if err := w.Step(tick); err != nil {
		w.t.Fatal(err)
	}
}

// BenchmarkWar times whole frames: the edit with its Sync, the order and the Step. It plays the same frames
// three times and takes the least of each, so that the worst is the crowd's and not the machine's. Frames in
// which the world or a planner takes in an edit are counted apart from the steady ones. Give it -benchtime 1800x.
func BenchmarkWar(b *testing.B) {
	if b.N == 1 {
		return // the trial run of go test
	}
	type frame struct {
		took        time.Duration
		allocations uint64
		steady      bool
	}
	frames := slices.Repeat([]frame{{took: time.Hour, allocations: math.MaxUint64}}, b.N)
	var before, after runtime.MemStats
	for range 3 {
		w := newWar(b, 40)
		for range 5 * 30 {
			w.edit()
			w.step()
		}
		for i, f := range frames {
			world, lagging := w.World(), w.Lagging()
			runtime.ReadMemStats(&before)
			began := time.Now()
			w.edit()
			w.step()
			took := time.Since(began)
			runtime.ReadMemStats(&after)
			steady := world == w.World() && lagging+w.Lagging() == 0
			frames[i] = frame{min(f.took, took), min(f.allocations, after.Mallocs-before.Mallocs), steady}
		}
	}
	var sum, worst, worstSteady time.Duration
	var steady, allocating, allocations, editAllocations float64
	for _, f := range frames {
		if sum, worst = sum+f.took, max(worst, f.took); f.steady {
			steady, worstSteady = steady+1, max(worstSteady, f.took)
			allocating, allocations = allocating+float64(min(f.allocations, 1)), allocations+float64(f.allocations)
		} else {
			editAllocations += float64(f.allocations)
		}
	}
	b.ReportMetric(float64(sum)/float64(b.N), "ns/op")
	b.ReportMetric(float64(worst), "worst-ns")
	b.ReportMetric(float64(worstSteady), "worst-steady-ns")
	b.ReportMetric(allocations/steady, "allocs/steady-frame")
	b.ReportMetric(100*allocating/steady, "%-of-steady-frames-allocate")
	b.ReportMetric(editAllocations/float64(b.N)*30, "allocs/edit")
}

// BenchmarkCrossroads sends a thousand across the war's town from four sides, each to a goal of its own,
// so that all want the same four crossings. It reports how long they take, in the game's seconds.
func BenchmarkCrossroads(b *testing.B) {
	const count = 1000
	for b.Loop() {
		w := newWar(b, 0)
		space, err := w.World().Space(0.6)
		require.NoError(b, err)
		side := func(quarters int) geom.Vec {
			p, _ := space.Nearest(geom.V(150, 150).Add(geom.V(60+30*w.Float64(), 60*w.Float64()-30).Turn(90 * float64(quarters))))
			return p
		}
		for i := range count {
			id, err := w.Add(crowd.Agent{At: side(i), Radius: warRadii[i%3], Speed: 3, SpeedByTerrain: true})
			require.NoError(b, err)
			require.NoError(b, w.Send(crowd.Goal{To: side(i + 2), Within: 1, Leave: true}, id))
		}
		last, mean := 0.0, 0.0
		for ; w.Len() > 0 && last < 600; last += tick {
			require.NoError(b, w.Step(tick))
			mean += tick * float64(w.Len()) / count
		}
		b.ReportMetric(mean, "mean-arrival-s")
		b.ReportMetric(last, "last-arrival-s")
	}
}

func BenchmarkCopies(b *testing.B) {
	w := newWar(b, 40)
	for range 5 * 30 {
		w.step()
	}
	file := saved(b, w.Crowd)
	b.Run("clone", func(b *testing.B) {
		for b.Loop() {
			w.Clone()
		}
	})
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			saved(b, w.Crowd)
		}
		b.ReportMetric(float64(len(file)), "bytes")
	})
	b.Run("restore", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, w.Restore(bytes.NewReader(file)))
		}
	})
}

// BenchmarkChurn is a teleport, a death, a birth and a question between two Steps of a large crowd.
func BenchmarkChurn(b *testing.B) {
	c := melee(b, 10_000, 1)
	var near []crowd.ID
	for b.Loop() {
		id, err := c.Add(crowd.Agent{At: geom.V(100, 0), Radius: 0.5, Speed: 1})
		near = c.AppendInCircle(near[:0], geom.Vec{}, 2)
		if err := errors.Join(err, c.Teleport(id, geom.V(0, 100)), c.Remove(id)); err != nil {
			b.Fatal(err)
		}
	}
}

// A city is citizens who each walk to a house of their own, and then to another, in a town with a road on every third street.
type city struct {
	*crowd.Crowd
	*rand.Rand
	houses []collider.ID
}

func newCity(b testing.TB, citizens int, ignores crowd.Layers) *city {
	w := newWar(b, 0)
	c := &city{Crowd: w.Crowd, Rand: w.Rand}
	for id := range w.World().Colliders() {
		c.houses = append(c.houses, id)
	}
	for range citizens {
		home, _ := w.World().Centroid(c.houses[c.IntN(len(c.houses))])
		id, err := c.Add(crowd.Agent{At: home, Radius: 0.3, Speed: 1.4, SpeedByTerrain: true, Ignores: ignores})
		require.NoError(b, err)
		c.sendOff(b, id)
	}
	for frame := 0; frame < 600 || c.Stats().Plans < citizens; frame++ {
		c.step(b)
	}
	return c
}

func (c *city) sendOff(b testing.TB, id crowd.ID) {
	if err := c.Send(crowd.Goal{Target: c.houses[c.IntN(len(c.houses))]}, id); err != nil {
		b.Fatal(err)
	}
}

func (c *city) step(b testing.TB) {
	if err := c.Step(1.0 / 60); err != nil {
		b.Fatal(err)
	}
	for _, e := range c.Events() {
		c.sendOff(b, e.Agent)
	}
}

// BenchmarkCity times a frame at 60 a second, once all have routes. Give it -benchtime 1800x.
func BenchmarkCity(b *testing.B) {
	for _, c := range []struct {
		name     string
		citizens int
		ignores  crowd.Layers
	}{{"3000", 3000, 0}, {"30000-ghosts", 30_000, crowd.AllLayers}} {
		b.Run(c.name, func(b *testing.B) {
			city, thinking := newCity(b, c.citizens, c.ignores), 0
			for b.Loop() {
				city.step(b)
				thinking += city.Thinking()
			}
			b.ReportMetric(float64(thinking)/float64(b.N), "thinking/frame")
		})
	}
}
