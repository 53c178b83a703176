package workload

import (
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// noise is two octaves of value noise in [0, 1], with features of about a wavelength.
func noise(seed uint64, wavelength, x, y float64) float64 {
	octave := func(salt uint64, x, y float64) float64 {
		at := func(i, j float64) float64 {
			h := (seed*31+salt)*0x9e3779b97f4a7c15 ^ uint64(int64(i))*0xbf58476d1ce4e5b9 ^ uint64(int64(j))*0x94d049bb133111eb
			h = (h ^ h>>31) * 0xd6e8feb86659fd93
			h = (h ^ h>>29) * 0xd6e8feb86659fd93
			return float64(h>>11) / (1 << 53)
		}
		i, j := math.Floor(x), math.Floor(y)
		u, v := x-i, y-j
		u, v = u*u*(3-2*u), v*v*(3-2*v)
		return (at(i, j)*(1-u)+at(i+1, j)*u)*(1-v) + (at(i, j+1)*(1-u)+at(i+1, j+1)*u)*v
	}
	return (2*octave(1, x/wavelength, y/wavelength) + octave(2, 2.3*x/wavelength, 2.3*y/wavelength)) / 3
}

// outlines traces each 4-connected blob of cells as a polygon with holes. With a warp, the
// rings run through the middles of the cells' sides, and each point is moved by it.
func outlines(size int, in func(x, y int) bool, warp func(geom.Vec) geom.Vec) (shapes []collider.Shape) {
	set, seen, traced := make([]bool, size*size), make([]bool, size*size), make([]bool, 4*size*size)
	for i := range set {
		set[i] = in(i%size, i/size)
	}
	has := func(x, y int) bool { return x >= 0 && y >= 0 && x < size && y < size && set[y*size+x] }
	dx, dy := [4]int{1, 0, -1, 0}, [4]int{0, 1, 0, -1}
	cornerX, cornerY := [4]int{0, 1, 1, 0}, [4]int{0, 0, 1, 1}
	for first := range set {
		if !set[first] || seen[first] {
			continue
		}
		var rings [][]geom.Vec
		seen[first] = true
		for cells := []int{first}; len(cells) > 0; cells = cells[1:] {
			for side := range 4 {
				x, y, d := cells[0]%size, cells[0]/size, side
				if nx, ny := x+dx[(d+3)%4], y+dy[(d+3)%4]; has(nx, ny) {
					if !seen[ny*size+nx] {
						seen[ny*size+nx], cells = true, append(cells, ny*size+nx)
					}
					continue
				}
				var ring []geom.Vec
				for !traced[4*(y*size+x)+d] {
					traced[4*(y*size+x)+d] = true
					from, was, left := geom.V(float64(x+cornerX[d]), float64(y+cornerY[d])), d, (d+3)%4
					way := geom.V(float64(dx[d]), float64(dy[d]))
					if !has(x+dx[d], y+dy[d]) {
						d = (d + 1) % 4
					} else if x, y = x+dx[d], y+dy[d]; has(x+dx[left], y+dy[left]) {
						x, y, d = x+dx[left], y+dy[left], left
					}
					if warp != nil {
						ring = append(ring, warp(from.Add(way.Scale(0.5))))
					} else if d != was {
						ring = append(ring, from.Add(way))
					}
				}
				if len(ring) > 0 {
					rings = append(rings, ring)
				}
			}
		}
		shapes = append(shapes, collider.Polygon(rings[0], rings[1:]...))
	}
	return shapes
}

func wobble(seed uint64) func(geom.Vec) geom.Vec {
	return func(p geom.Vec) geom.Vec {
		return p.Add(geom.V(noise(seed+7, 3, p.X, p.Y)-0.5, noise(seed+8, 3, p.X, p.Y)-0.5).Scale(0.6))
	}
}
