package hubs

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/internal/wire"
)

func spaceOf(t testing.TB, w *testworld.World) (*collider.Space, *mesh.Mesh) {
	space, err := w.Snapshot().Space(0)
	require.NoError(t, err)
	return space, site.Of(space).Mesh
}

func bake(t testing.TB, m *mesh.Mesh, workers, maxBytes int) *Index {
	x, err := Bake(m, Options{MaxBytes: maxBytes, Workers: workers, Halt: func() error { return nil }, Progress: func(float64) {}})
	require.NoError(t, err)
	require.NoError(t, x.Validate())
	return x
}

// bakeBoth returns a complete index, and one with room for only the first hubs.
func bakeBoth(t testing.TB, m *mesh.Mesh) []*Index {
	g := newGraph(m)
	require.NoError(t, (&builder{Options: Options{MaxBytes: math.MaxInt32, Workers: 1, Halt: func() error { return nil }, Progress: func(float64) {}}}).sweep(g))
	g.split()
	whole := bake(t, m, 1, math.MaxInt32)
	return []*Index{whole, bake(t, m, 1, g.bytesWithoutLabels()+sizeOf[entry](len(whole.entries))/2)}
}

// meet returns the shortest way between two points that turns at least once, in world units.
func meet(f *Finder, x *Index, from, to geom.Vec) (walk []geom.Vec, length float64) {
	frame := x.mesh.Frame
	start, goal := x.mesh.Footing(nil, frame.In(from))[0], x.mesh.Footing(nil, frame.In(to))[0]
	f.Begin(x, lattice.BoxOf(start.At, start.At), lattice.BoxOf(goal.At, goal.At), Heuristic{At: goal.At.Vec()})
	for _, face := range x.mesh.AppendFacesAt(nil, start) {
		f.From(mesh.Spot{Face: face, At: start.At}, 0)
	}
	for _, face := range x.mesh.AppendFacesAt(nil, goal) {
		f.To(mesh.Spot{Face: face, At: goal.At}, 0)
	}
	meeting, _ := f.Meet(math.Inf(1))
	if math.IsInf(meeting.Length, 1) {
		return nil, meeting.Length
	}
	walk = append(walk, from)
	for _, corner := range f.AppendRoute(nil) {
		walk = append(walk, frame.Out(x.Place(corner).Vec()))
	}
	return append(walk, to), meeting.Length * frame.Step
}

func TestMeetingsAgainstTheOracle(t *testing.T) {
	var f Finder
	turning, searching := 0, 0
	for seed := range uint64(6) {
		for _, w := range []*testworld.World{testworld.Tiles(seed), testworld.Fences(seed), testworld.Rocks(seed)} {
			space, m := spaceOf(t, w)
			data, _ := testworld.Data(w.Snapshot(), 0, nil)
			o := oracle.New(data)
			for _, x := range bakeBoth(t, m) {
				for range 15 {
					from, to := w.FreePoint(space), w.FreePoint(space)
					if space.Clear(from, to) {
						continue
					}
					want, joined := o.Shortest(oracle.Point(from), oracle.Point(to))
					walk, length := meet(&f, x, from, to)
					if require.Equal(t, joined, walk != nil, w.Name); !joined {
						continue
					}
					require.NoError(t, o.Check(testworld.Points(walk)), w.Name)
					require.InDelta(t, want, length, o.Slack(), w.Name)
					require.InDelta(t, want, oracle.Length(testworld.Points(walk)), o.Slack(), w.Name)
					if turning++; !x.Complete() {
						searching++
					}
				}
			}
		}
	}
	assert.Greater(t, turning, 200)
	assert.Greater(t, searching, 30)
}

func TestAnglesKeepTheOrderOfDirections(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		size := int32(1) << (1 + rng.IntN(29))
		random := func() lattice.Point { return lattice.Point{X: rng.Int32N(2*size) - size, Y: rng.Int32N(2*size) - size} }
		if a, b := random(), random(); a.Cross(b) > 0 {
			require.LessOrEqual(t, angleOf(b)-angleOf(a), halfTurn, "%v, %v", a, b)
			require.Equal(t, angleOf(a)+halfTurn, angleOf(lattice.Point{}.Sub(a)))
			require.Equal(t, angleOf(a), angleOf(angleOf(a).ray()))
		}
	}
}

var format = wire.Format{Magic: "GRIDLSHB", Name: "bake", Version: 1}

func written(t testing.TB, x *Index) []byte {
	var body wire.Writer
	var file bytes.Buffer
	x.Write(&body)
	require.NoError(t, format.Write(&file, &body))
	return wire.Body(file.Bytes())
}

func read(t testing.TB, body []byte, m *mesh.Mesh) (*Index, error) {
	r, err := format.Read(bytes.NewReader(format.Seal(body)))
	require.NoError(t, err)
	x := Read(r, m)
	require.Equal(t, x == nil, r.Err() != nil)
	return x, r.Close()
}

func TestWorkersHaveNoBearingOnTheIndex(t *testing.T) {
	_, m := spaceOf(t, testworld.Town(60, 1))
	assert.Equal(t, written(t, bake(t, m, 1, math.MaxInt32)), written(t, bake(t, m, 5, math.MaxInt32)))
}

func TestALoadedIndexAnswersAsTheOriginal(t *testing.T) {
	w := testworld.Town(40, 2)
	space, m := spaceOf(t, w)
	_, other := spaceOf(t, testworld.Town(41, 2))
	var f Finder
	for i, x := range bakeBoth(t, m) {
		require.Equal(t, i == 0, x.Complete())
		loaded, err := read(t, written(t, x), m)
		require.NoError(t, err)
		assert.Equal(t, written(t, x), written(t, loaded))
		assert.Equal(t, x.Bytes(), loaded.Bytes())
		for range 100 {
			from, to := w.FreePoint(space), w.FreePoint(space)
			want, wantLength := meet(&f, x, from, to)
			got, length := meet(&f, loaded, from, to)
			require.Equal(t, want, got)
			require.Equal(t, wantLength, length)
		}
		_, err = read(t, written(t, x), other)
		assert.ErrorContains(t, err, "another mesh")
	}
}

// The checksum is made anew, so only the validator stands between the damage and a query.
func TestNoDamagePanicsAQuery(t *testing.T) {
	w := testworld.Cave(20, 3)
	space, m := spaceOf(t, w)
	rng := rand.New(rand.NewPCG(1, 1))
	var f Finder
	for _, x := range bakeBoth(t, m) {
		body, refused := written(t, x), 0
		for range 1500 {
			damaged, at := slices.Clone(body), rng.IntN(len(body)/wordBytes)*wordBytes
			word := binary.LittleEndian.Uint32(damaged[at:])
			binary.LittleEndian.PutUint32(damaged[at:], []uint32{word + 1, word - 1, word ^ 1<<rng.IntN(32), 0, math.MaxUint32}[rng.IntN(5)])
			loaded, err := read(t, damaged, m)
			if err != nil {
				refused++
				continue
			}
			for range 4 {
				meet(&f, loaded, w.FreePoint(space), w.FreePoint(space))
			}
		}
		assert.Greater(t, refused, 100)
		for cut := 0; cut < len(body); cut += 1 + len(body)/50 {
			_, err := read(t, body[:cut], m)
			require.Error(t, err, "cut at %d", cut)
		}
	}
}

func TestTheValidatorNamesEachFault(t *testing.T) {
	_, m := spaceOf(t, testworld.Cave(40, 2))
	body := written(t, bakeBoth(t, m)[1])
	for cause, spoil := range map[string]func(x *Index){
		"unit":                  func(x *Index) { x.unit = math.NaN() },
		"bucket 0":              func(x *Index) { x.buckets[0].end = math.MaxUint32 },
		"cone 1":                func(x *Index) { x.cones[1].onward = math.MaxUint32 },
		"don't add up":          func(x *Index) { x.entries = x.entries[1:] },
		"no possible length":    func(x *Index) { x.starts[1].entry = math.MaxUint32 },
		"first edge 0":          func(x *Index) { x.firstEdges[0] = math.MaxUint32 },
		"an edge from wedge 0":  func(x *Index) { x.rest[0] = []edge{{taut: 2}} },
		"step 0 is on":          func(x *Index) { x.steps[0].corner = none },
		"step 0 leads to no":    func(x *Index) { x.steps[0].next = 0 },
		"has no way to its hub": func(x *Index) { x.entries[0].hub++ },
		"wrong distance":        func(x *Index) { x.entries[0].dist += 2 },
	} {
		x, err := read(t, body, m)
		require.NoError(t, err)
		spoil(x)
		assert.ErrorContains(t, x.Validate(), cause)
	}
}

func BenchmarkBakeAndRead(b *testing.B) {
	_, m := spaceOf(b, testworld.Town(576, 1))
	body := written(b, bake(b, m, 2, math.MaxInt32))
	b.Run("bake", func(b *testing.B) {
		for b.Loop() {
			bake(b, m, 1, math.MaxInt32)
		}
	})
	b.Run("read", func(b *testing.B) {
		b.SetBytes(int64(len(body)))
		for b.Loop() {
			if _, err := read(b, body, m); err != nil {
				b.Fatal(err)
			}
		}
	})
}
