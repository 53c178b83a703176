package mesh

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/overlay"
	"github.com/gridless/gridless/internal/wire"
)

var soak = flag.Int("soak", 1, "multiplies the number of worlds")

const (
	side = 32
	cell = 1 << 20
)

var frame, _ = lattice.NewFrame(geom.R(0, 0, 1, 1))

// A board gives each square cell a label, which makes every answer easy to check.
type board [side][side]int32

// newBoard has so much solid that free ground only just hangs together, and many edits part or join it.
func newBoard(rng *rand.Rand) *board {
	var b board
	for i := range side * side {
		b[i/side][i%side] = anyLabel(rng)
	}
	return &b
}

func anyLabel(rng *rand.Rand) int32 { return []int32{Solid, Solid, Solid, 0, 0, 0, 0, 1}[rng.IntN(8)] }

func (b *board) at(x, y int32) int32 {
	if x < 0 || y < 0 || x >= side || y >= side {
		return Solid
	}
	return b[y][x]
}

func (b *board) outline(*bvh.Tree) (o Outline, _ error) {
	for i := range int32((side + 1) * (side + 1)) {
		x, y := i%(side+1), i/(side+1)
		o.Vertices = append(o.Vertices, lattice.Point{X: x * cell, Y: y * cell})
		for _, border := range []overlay.Border{{A: i, B: i + 1, Left: b.at(x, y), Right: b.at(x, y-1)}, {A: i, B: i + side + 1, Left: b.at(x-1, y), Right: b.at(x, y)}} {
			if border.Left < border.Right {
				border = overlay.Border{A: border.B, B: border.A, Left: border.Right, Right: border.Left}
			}
			if border.Left > border.Right {
				o.Lines = append(o.Lines, Line{Border: border})
			}
		}
	}
	return o, nil
}

func (b *board) build(t *testing.T) *Mesh {
	outline, _ := b.outline(nil)
	m, err := Build(nil, &frame, outline)
	require.NoError(t, err)
	return m
}

func (b *board) change(rng *rand.Rand) (changed []lattice.Box) {
	for range 1 + rng.IntN(3) {
		x, y := rng.Int32N(side), rng.Int32N(side)
		b[y][x] = anyLabel(rng)
		changed = append(changed, lattice.BoxOf(lattice.Point{X: x * cell, Y: y * cell}, lattice.Point{X: (x + 1) * cell, Y: (y + 1) * cell}).Grow(1))
	}
	return changed
}

func (b *board) check(t *testing.T, m *Mesh) {
	require.NoError(t, m.Validate())
	faceAt := func(x, y int32) int32 { return m.Locate(lattice.Point{X: x*cell + 777, Y: y*cell + 333}) }
	islands, seen := map[int32]bool{}, map[[2]int32]bool{}
	var fill func(x, y, island int32)
	fill = func(x, y, island int32) {
		if b.at(x, y) == Solid || seen[[2]int32{x, y}] {
			return
		}
		if seen[[2]int32{x, y}] = true; m.Island(faceAt(x, y)) != island || m.Region(faceAt(x, y)) != b.at(x, y) {
			t.Fatalf("cell %d, %d has the wrong island or region", x, y)
		}
		fill(x+1, y, island)
		fill(x-1, y, island)
		fill(x, y+1, island)
		fill(x, y-1, island)
	}
	for i := range int32(side * side) {
		x, y := i%side, i/side
		if face := faceAt(x, y); (face == None) != (b.at(x, y) == Solid) {
			t.Fatalf("cell %d, %d has the face %d", x, y, face)
		} else if face != None && !seen[[2]int32{x, y}] {
			require.False(t, islands[m.Island(face)])
			islands[m.Island(face)] = true
			fill(x, y, m.Island(face))
		}
	}
}

var format = wire.Format{Magic: "GRIDLSme", Name: "mesh", Version: 1}

func reloaded(t *testing.T, m *Mesh) (*Mesh, error) {
	var (
		w    wire.Writer
		file bytes.Buffer
	)
	m.Save(&w)
	require.NoError(t, format.Write(&file, &w))
	r, err := format.Read(&file)
	require.NoError(t, err)
	m = Load(r, &frame, func(label, _ int32) bool { return label <= 1 })
	return m, r.Close()
}

func TestPatchesAgainstABoard(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range *soak {
		b := newBoard(rng)
		first, original := *b, b.build(t)
		m := original
		for round := range 80 {
			changed := b.change(rng)
			patched, err := m.Patched(nil, changed, b.outline)
			require.NoError(t, err)
			b.check(t, patched)
			require.Equal(t, b.build(t).Fingerprint(), patched.Fingerprint(), "a patch cuts the ground as a build does")
			if round%10 == 0 {
				twin, err := reloaded(t, m)
				require.NoError(t, err)
				twin, err = twin.Patched(nil, changed, b.outline)
				require.NoError(t, err)
				require.NoError(t, twin.Validate())
				require.Equal(t, patched.Fingerprint(), twin.Fingerprint())
			}
			m = patched
		}
		first.check(t, original)
		assert.NotEqual(t, original.Fingerprint(), m.Fingerprint())
		assert.Less(t, m.Size(), 2*original.Size(), "freed runs are used again")
	}
}

func TestCostAgainstSampling(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	var b board
	for i := range side * side {
		b[i/side][i%side] = rng.Int32N(3)
	}
	m, price := b.build(t), func(region int32) float64 { return []float64{1, 0.3, 4}[region] }
	for round := range 200 {
		// Half the lines run between corners of cells, and many of those along borders.
		anyPoint := func() geom.Vec { return geom.V(1+30*rng.Float64(), 1+30*rng.Float64()).Scale(cell) }
		line := geom.Segment{A: anyPoint(), B: anyPoint()}
		if round%2 == 0 {
			line.A = geom.V(float64(8+rng.IntN(16)), float64(8+rng.IntN(16))).Scale(cell)
			line.B = line.A.Add(geom.V(float64(rng.IntN(3)-1), float64(rng.IntN(3)-1)).Scale(7 * cell))
		}
		const samples = 4000
		want := 0.0
		for i := range samples {
			p, aside := line.A.Lerp(line.B, (float64(i)+0.5)/samples), line.B.Sub(line.A).Unit().Perp()
			at := func(p geom.Vec) float64 { return price(b.at(int32(p.X/cell), int32(p.Y/cell))) }
			want += min(at(p.Add(aside)), at(p.Sub(aside))) * line.Len() / samples
		}
		require.InDelta(t, want, m.Cost(line, 40, price), 0.005*want, "%v", line)
	}
}

func TestACoverFitsASlantedBand(t *testing.T) {
	m := newBoard(rand.New(rand.NewPCG(3, 3))).build(t)
	ring := []geom.Vec{{X: 1}, {X: 32, Y: 31}, {X: 31, Y: 32}, {Y: 1}}
	var edges []geom.Segment
	for i, p := range ring {
		edges = append(edges, geom.Segment{A: p.Scale(cell), B: ring[(i+1)%4].Scale(cell)})
	}
	boxes, covered := m.AppendCover(nil, edges), 0
	for i := range int32(side * side) {
		x, y := i%side, i/side
		if slices.ContainsFunc(boxes, func(box lattice.Box) bool { return box.Contains(lattice.Point{X: x*cell + cell/2, Y: y*cell + cell/2}) }) {
			covered++
		} else {
			require.NotEqual(t, x, y)
		}
	}
	assert.Less(t, covered, side*side/2)
}

func TestValidateNoticesDamage(t *testing.T) {
	b := newBoard(rand.New(rand.NewPCG(4, 4)))
	find := func(m *Mesh, wanted func(*Edge) bool) int32 {
		for e := int32(0); ; e++ {
			if m.Edge(e).Sides > 0 && wanted(m.Edge(e)) {
				return e
			}
		}
	}
	open := func(e *Edge) bool { return e.Twin != None && e.Flags&(DeadEnd|WayOut) == 0 }
	for want, c := range map[string]struct {
		damage func(m *Mesh)
		saved  bool
	}{
		"its twin":     {func(m *Mesh) { m.edges.Edit(find(m, open)).Twin = None }, true},
		"is not there": {func(m *Mesh) { m.edges.Edit(find(m, open)).Twin = m.end }, false},
		"convex":       {func(m *Mesh) { m.edges.Edit(1).From = m.Edge(2).From }, true},
		"dead end": {func(m *Mesh) {
			e := find(m, open)
			m.edges.Edit(e).Flags |= WayOut
			m.edges.Edit(m.Edge(e).Twin).Flags |= DeadEnd
		}, true},
		"corner":   {func(m *Mesh) { m.edges.Edit(0).Flags ^= Reflex }, true},
		"island":   {func(m *Mesh) { m.districts.Edit(1).island = m.islands }, false},
		"district": {func(m *Mesh) { m.districts.Edit(1).size++ }, false},
		"index":    {func(m *Mesh) { m.index.faces++ }, false},
		"free run": {func(m *Mesh) { m.free[3] = 0 }, false},
	} {
		m := b.build(t)
		c.damage(m)
		assert.ErrorContains(t, m.Validate(), want)
		if c.saved {
			_, err := reloaded(t, m)
			assert.ErrorContains(t, err, want)
		}
	}
}
