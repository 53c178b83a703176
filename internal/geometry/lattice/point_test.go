package lattice_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/internal/geometry/lattice"
)

// awkwardPoint is one of a few, at a scale, and perhaps a step off: so points are often in line or on one circle.
func awkwardPoint(rng *rand.Rand, scale int32) lattice.Point {
	coordinate := func() int32 { return (rng.Int32N(5)-2)*scale + rng.Int32N(3)*rng.Int32N(2) }
	return lattice.Point{coordinate(), coordinate()}
}

func awkwardFours(try func(a, b, c, d lattice.Point)) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 20000 {
		scale := []int32{2, 1001, lattice.Limit/2 - 1}[i%3]
		try(awkwardPoint(rng, scale), awkwardPoint(rng, scale), awkwardPoint(rng, scale), awkwardPoint(rng, scale))
	}
}

func product(a, b int64) *big.Int { return new(big.Int).Mul(big.NewInt(a), big.NewInt(b)) }

func bigOrient(a, b, c lattice.Point) *big.Int {
	left := product(int64(b.X)-int64(a.X), int64(c.Y)-int64(a.Y))
	return left.Sub(left, product(int64(b.Y)-int64(a.Y), int64(c.X)-int64(a.X)))
}

func TestOrientAndInCircleAgainstBigIntegers(t *testing.T) {
	awkwardFours(func(a, b, c, d lattice.Point) {
		require.Equal(t, bigOrient(a, b, c).String(), big.NewInt(lattice.Orient(a, b, c)).String())
		if lattice.Orient(a, b, c) <= 0 {
			return
		}
		sum := new(big.Int)
		for _, t := range [][4]lattice.Point{{a, b, c, d}, {b, a, d, c}, {c, a, b, d}, {d, a, c, b}} {
			lift := product(int64(t[0].X), int64(t[0].X))
			lift.Add(lift, product(int64(t[0].Y), int64(t[0].Y)))
			sum.Add(sum, lift.Mul(lift, bigOrient(t[1], t[2], t[3])))
		}
		if sum.Sign() != 0 {
			require.Equal(t, sum.Sign() > 0, lattice.InCircle(a, b, c, d), "%v %v %v %v", a, b, c, d)
		} else if lattice.Orient(a, b, d) < 0 {
			// Of four on one circle, just one diagonal is Delaunay, seen from either of its triangles.
			inside := lattice.InCircle(a, b, c, d)
			require.Equal(t, [3]bool{inside, !inside, !inside}, [3]bool{lattice.InCircle(b, a, d, c), lattice.InCircle(d, c, a, b), lattice.InCircle(c, d, b, a)}, "%v %v %v %v", a, b, c, d)
		}
	})
}

func TestCrossingAgainstFractions(t *testing.T) {
	awkwardFours(func(a, b, c, d lattice.Point) {
		got, ok := lattice.Crossing(a, b, c, d)
		before, after := bigOrient(c, d, a), bigOrient(c, d, b)
		require.Equal(t, before.Sign()*after.Sign() < 0 && bigOrient(a, b, c).Sign()*bigOrient(a, b, d).Sign() < 0, ok)
		if !ok {
			return
		}
		share := new(big.Rat).SetFrac(before, new(big.Int).Sub(before, after))
		rounded := func(from, to int32) int32 {
			x := new(big.Rat).Mul(share, big.NewRat(int64(to)-int64(from), 1))
			x.Add(x, big.NewRat(2*int64(from)+1, 2))
			return int32(new(big.Int).Div(x.Num(), x.Denom()).Int64())
		}
		require.Equal(t, lattice.Point{rounded(a.X, b.X), rounded(a.Y, b.Y)}, got)
		require.True(t, lattice.MeetsPixel(a, b, got) && lattice.MeetsPixel(c, d, got), "%v %v %v %v", a, b, c, d)
	})
}
