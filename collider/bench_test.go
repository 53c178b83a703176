package collider_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

var walker = collider.Mover{Radius: 0.3}

func check(err error) { must(0, err) }

// benchEdits times an edit together with the spaces that follow from it.
func benchEdits(b *testing.B, w *collider.World, movers []collider.Mover, edit func(turn int)) {
	held := make([]*collider.Space, len(movers)) // As planners hold them.
	sync := func() {
		for i, mover := range movers {
			held[i] = must(w.Snapshot().SpaceFor(mover))
		}
	}
	sync()
	b.ReportAllocs()
	var times []time.Duration
	for b.Loop() {
		began := time.Now()
		edit(len(times))
		sync()
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2].Microseconds()), "median-µs")
	b.ReportMetric(float64(times[len(times)-1].Microseconds()), "worst-µs")
}

// placing adds a shape on even turns, and removes it on odd ones.
func placing(w *collider.World, shape func() collider.Shape) func(int) {
	var id collider.ID
	return func(turn int) {
		if turn%2 == 0 {
			id = must(w.Add(shape()))
		} else {
			check(w.Remove(id))
		}
	}
}

// addRoads lays a road along every fifth street, a block at a time.
func addRoads(w *collider.World) {
	for side, x := w.Snapshot().Bounds().Max.X, 0.0; x < side; x += 20 {
		for y := 0.0; y < side; y += 20 {
			must(w.AddRegion(collider.Region{Shape: box(x-0.5, y-0.5, x+20.5, y+0.5), Cost: 0.5, Kind: "road"}))
			must(w.AddRegion(collider.Region{Shape: box(x-0.5, y-0.5, x+0.5, y+20.5), Cost: 0.7, Kind: "lane"}))
		}
	}
}

// addWall parts a town in the middle, and returns the shape that shuts the only way through.
func addWall(w *collider.World) (gate collider.Shape) {
	side := w.Snapshot().Bounds().Max.X
	must(w.Add(collider.Union(box(-0.1, 0, 0.1, 199), box(-0.1, 201, 0.1, side)).Moved(geom.V(side/2, 0))))
	return box(side/2-0.1, 198, side/2+0.1, 202)
}

func BenchmarkEdit(b *testing.B) {
	for _, buildings := range []int{10_000, 100_000} {
		run := func(name string, prepare func(w *testworld.World, side float64) (func(int), []collider.Mover)) {
			b.Run(fmt.Sprint(name, "/", buildings), func(b *testing.B) {
				w := testworld.Town(buildings, 1)
				edit, movers := prepare(w, w.Snapshot().Bounds().Max.X)
				benchEdits(b, w.World, movers, edit)
			})
		}
		plain := []collider.Mover{walker}
		run("house", func(w *testworld.World, _ float64) (func(int), []collider.Mover) {
			return placing(w.World, w.Piece), plain
		})
		for _, moves := range []int{160, 400} {
			run(fmt.Sprint(moves, "-moves"), func(w *testworld.World, _ float64) (func(int), []collider.Mover) {
				var houses []collider.ID
				for id := range w.Snapshot().Colliders() {
					houses = append(houses, id)
				}
				return func(turn int) {
					for i := range moves {
						check(w.Move(houses[i*6007%len(houses)], geom.V(0.1-0.2*float64(turn%2), 0)))
					}
				}, plain
			})
		}
		run("only-gate", func(w *testworld.World, side float64) (func(int), []collider.Mover) {
			gate := addWall(w.World)
			return placing(w.World, func() collider.Shape { return gate }), plain
		})
		run("gate-changes-hands", func(w *testworld.World, _ float64) (func(int), []collider.Mover) {
			gate := must(w.AddKind(addWall(w.World), "blue"))
			return func(turn int) { check(w.SetKind(gate, kinds("red", "blue")[turn%2])) }, []collider.Mover{{Radius: 0.3, Passes: kinds("red")}}
		})
		run("diagonal-wall", func(w *testworld.World, _ float64) (func(int), []collider.Mover) {
			return placing(w.World, func() collider.Shape { return collider.Wall(line(10, 20, 390, 380), 0.5) }), plain
		})
		run("beside-a-river", func(w *testworld.World, side float64) (func(int), []collider.Mover) {
			shape := river(side, 20_000)
			must(w.Add(shape))
			bank := shape.Parts()[0].Points[3000]
			return placing(w.World, func() collider.Shape { return collider.Circle(bank, 0.5) }), plain
		})
		run("bridge-for-a-walker", func(w *testworld.World, side float64) (func(int), []collider.Mover) {
			shape := river(side, 20_000)
			must(w.AddRegion(collider.Region{Shape: shape, Cost: 1, Kind: "water"}))
			bank := shape.Parts()[0].Points[3000]
			bridge := must(w.AddRegion(collider.Region{Shape: box(-0.5, -1, 0.5, 4).Moved(bank), Cost: 1}))
			return func(turn int) { check(w.SetKind(bridge, kinds("water", "bridge")[turn%2])) }, []collider.Mover{{Radius: 0.3, KeepsOff: kinds("water")}}
		})
		run("among-links-and-roads", func(w *testworld.World, _ float64) (func(int), []collider.Mover) {
			for range buildings {
				at := w.AnyPoint()
				must(w.AddLink(collider.Link{From: at, To: at.Add(geom.V(1, 0))}))
			}
			addRoads(w.World)
			return placing(w.World, w.Piece), plain
		})
	}
}

// BenchmarkMovers places a house among 1,000 buildings, and syncs every mover.
func BenchmarkMovers(b *testing.B) {
	for _, count := range []int{1, 16, 17, 100} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			w, movers := testworld.Town(1000, 1), make([]collider.Mover, count)
			for i := range movers {
				movers[i].Radius = walker.Radius - 0.001*float64(i)
			}
			benchEdits(b, w.World, movers, placing(w.World, w.Piece))
		})
	}
}

func BenchmarkSave(b *testing.B) {
	w := testworld.Town(10_000, 1)
	must(w.Snapshot().SpaceFor(walker))
	file := saved(b, w.Snapshot())
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			must(testworld.Rebuilt(w.Snapshot()).SpaceFor(walker))
		}
	})
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			saved(b, w.Snapshot())
		}
		b.ReportMetric(float64(len(file))/1e6, "MB")
	})
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			must(must(collider.Load(bytes.NewReader(file))).Snapshot().SpaceFor(walker))
		}
	})
}

func BenchmarkQuestions(b *testing.B) {
	w := testworld.Town(10_000, 1)
	addRoads(w.World)
	space := must(w.Snapshot().SpaceFor(walker))
	var walks []geom.Segment
	for len(walks) < 1000 {
		// Every other walk follows a road's border, as cheap paths do.
		a, by := w.FreePoint(space), w.AnyPoint().Sub(geom.V(200, 200)).Scale(0.05)
		if len(walks)%2 == 0 {
			a.Y, by.Y = float64(int(a.Y/20)*20)+0.5, 0
		}
		if by.Len() > 4 && space.Clear(a, a.Add(by)) {
			walks = append(walks, geom.Segment{A: a, B: a.Add(by)})
		}
	}
	var (
		ring       []geom.Vec
		approaches []geom.Segment
	)
	house, _ := w.AnyCollider()
	for _, q := range []struct {
		name string
		ask  func(walk geom.Segment)
	}{
		{"Cost", func(walk geom.Segment) { space.Cost(walk.A, walk.B, nil) }},
		{"Approaches", func(geom.Segment) { approaches = access.AppendApproaches(approaches[:0], space, house) }},
		{"Slide", func(walk geom.Segment) { space.Slide(walk.A, walk.B.Sub(walk.A).Perp()) }},
		{"NearestWall", func(walk geom.Segment) { space.NearestWall(walk.A) }},
		{"Visible-within-20", func(walk geom.Segment) { ring = space.AppendVisible(ring[:0], walk.A, 20) }},
	} {
		b.Run(q.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				q.ask(walks[i%len(walks)])
			}
		})
	}
}
