package gridless_test

import (
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
)

// A streamer keeps 5 × 5 chunks loaded about a hero. Each has its floor, 60 trees and rocks, and a patch of mud.
type streamer struct {
	world  *collider.World
	loaded map[[2]int][]collider.ID
}

const chunkSide = 64

// stream loads one chunk that is missing and drops one that is too far, as a game does in a frame.
func (s *streamer) stream(b *testing.B, hero geom.Vec) (changed bool) {
	x, y := int(hero.X/chunkSide), int(hero.Y/chunkSide)
	for i := range 25 {
		if at := [2]int{x - 2 + i%5, y - 2 + i/5}; s.loaded[at] == nil {
			s.load(b, at)
			changed = true
			break
		}
	}
	for _, at := range slices.SortedFunc(maps.Keys(s.loaded), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		if max(at[0]-x, x-at[0], at[1]-y, y-at[1]) > 2 {
			for _, id := range s.loaded[at] {
				require.NoError(b, s.world.Remove(id))
			}
			delete(s.loaded, at)
			return true
		}
	}
	return changed
}

func (s *streamer) load(b *testing.B, at [2]int) {
	rng, corner := rand.New(rand.NewPCG(uint64(at[0]), uint64(at[1]))), geom.V(float64(at[0]), float64(at[1])).Scale(chunkSide)
	spot := func() geom.Vec { return corner.Add(geom.V(rng.Float64(), rng.Float64()).Scale(chunkSide)) }
	keep := func(id collider.ID, err error) {
		if err != nil {
			b.Fatal(err)
		}
		s.loaded[at] = append(s.loaded[at], id)
	}
	keep(s.world.AddFloor(collider.Box(geom.Rect{Min: corner, Max: corner.Add(geom.V(chunkSide, chunkSide))})))
	for range 30 {
		rock := spot()
		keep(s.world.Add(collider.TurnedBox(geom.R(rock.X-2.5, rock.Y-0.6, rock.X+2.5, rock.Y+0.6), 180*rng.Float64())))
		keep(s.world.Add(collider.Circle(spot(), 0.4+rng.Float64())))
	}
	keep(s.world.AddRegion(collider.Region{Shape: collider.Circle(spot(), 6), Cost: 1.4, Kind: "mud"}))
}

// cpuTime is the process's where the system tells it, so that another program's turn on the core is no frame's.
var cpuTime = func() time.Duration { return time.Duration(time.Now().UnixNano()) }

// BenchmarkStreaming is a frame at 60 Hz of a hero who runs in a wide circle, on one core.
func BenchmarkStreaming(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const speed, frame, workPerFrame = 12, 1.0 / 60, 4000
	s := streamer{collider.NewWorld(geom.R(0, 0, 16384, 16384)), map[[2]int][]collider.ID{}}
	centre := geom.V(8192, 8192)
	hero := centre.Add(geom.V(3000, 0))
	for s.stream(b, hero) {
	}
	nav, err := navmesh.New(s.world.Snapshot(), navmesh.Config{Radius: 0.4, Slack: 0.2})
	require.NoError(b, err)
	var path gridless.Path
	var frames []time.Duration
	var heaps []float64
	walked, behind, mostBehind := 0.0, 0, 0
	for b.Loop() {
		began := cpuTime()
		if behind > 0 || s.stream(b, hero) {
			ready, err := nav.PrepareSync(s.world.Snapshot(), workPerFrame)
			if behind++; ready {
				err, mostBehind, behind = nav.Sync(s.world.Snapshot()), max(mostBehind, behind), 0
			}
			require.NoError(b, err)
		}
		if len(frames)%30 == 0 {
			goal := centre.Add(hero.Sub(centre).Unit().Turn(0.8).Scale(3000))
			require.NoError(b, nav.FindPath(&path, gridless.Query{From: hero, To: goal}))
		}
		next, _ := path.Advance(hero, speed*frame)
		walked, hero = walked+hero.Dist(next), next
		frames = append(frames, cpuTime()-began)
		if len(frames)%3000 == 0 {
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			heaps = append(heaps, float64(memory.HeapAlloc-8*uint64(cap(frames)))/1e6)
		}
	}
	slices.Sort(frames)
	b.ReportMetric(float64(frames[len(frames)-1].Microseconds())/1e3, "worst-ms")
	b.ReportMetric(float64(frames[len(frames)*999/1000].Microseconds())/1e3, "p99.9-ms")
	b.ReportMetric(walked/chunkSide, "chunks-walked")
	b.ReportMetric(float64(mostBehind), "frames-a-sync")
	if len(heaps) > 0 {
		b.ReportMetric(heaps[0], "first-MB")
		b.ReportMetric(heaps[len(heaps)-1], "last-MB")
	}
}
