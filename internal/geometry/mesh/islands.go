package mesh

import (
	"slices"

	"github.com/gridless/gridless/internal/pool"
	"github.com/gridless/gridless/internal/work"
)

// Connectivity has two levels. A district is a few dozen faces that hang together,
// and an island is districts that do. An edit deals out anew the faces of the
// districts that it touched, and floods only the graph of districts: so a gate that
// parts the world renames no face. No answer depends on the numbers of either.

// districtFaces weighs an ordinary edit, which goes over the faces of two or three
// districts, against one that parts an island, which goes over the smaller part's districts.
const districtFaces = 64

type district struct {
	// island links the free districts, too.
	island int32
	// size counts the faces. It is 0 in a district that is free or being dealt out.
	size int32
	// least is the first of them, by [Mesh.Compare].
	least      int32
	neighbours []int32
}

// Island is equal for two faces just when one can walk between them.
func (m *Mesh) Island(face int32) int32 { return m.islandOf(m.districtOf(face)) }

func (m *Mesh) districtOf(face int32) int32 { return m.details.At(face).ofFace }

func (m *Mesh) islandOf(number int32) int32 { return m.districts.At(number).island }

// leastOfIsland returns the first face, by [Mesh.Compare], of the island that another is in.
func (m *Mesh) leastOfIsland(face int32) int32 {
	var seen Set
	seen.Add(m.districtOf(face))
	for i := 0; i < len(seen.List); i++ {
		d := m.districts.At(seen.List[i])
		if m.Compare(d.least, face) < 0 {
			face = d.least
		}
		for _, n := range d.neighbours {
			seen.Add(n)
		}
	}
	return face
}

// dissolve frees the faces of some districts, to be dealt out again.
func (m *Mesh) dissolve(numbers *Set) {
	var around Set
	for _, number := range numbers.List {
		d := m.districts.Edit(number)
		for _, neighbour := range d.neighbours {
			if !numbers.Has(neighbour) && around.Add(neighbour) {
				// The list is shared with other versions, and this copy is not.
				n := m.districts.Edit(neighbour)
				n.neighbours = slices.DeleteFunc(slices.Clone(n.neighbours), numbers.Has)
			}
		}
		*d = district{}
	}
}

// connect deals out the new faces, and those of the dissolved districts, and mends the islands.
func (m *Mesh) connect(meter *work.Meter, faces, dissolved []int32) {
	var made, members, neighbours, frontier []int32
	isFree := func(number int32) bool { return number == unknown || m.districts.At(number).size == 0 }
	for _, first := range faces {
		meter.Spend(1)
		for frontier = append(frontier, first); len(frontier) > 0; {
			seed := frontier[len(frontier)-1]
			if frontier = frontier[:len(frontier)-1]; !isFree(m.districtOf(seed)) {
				continue
			}
			number := m.newDistrict()
			members, neighbours = append(members[:0], seed), neighbours[:0]
			m.details.Edit(seed).ofFace = number
			for i := 0; i < len(members); i++ {
				for _, edge := range m.Sides(members[i]) {
					if edge.Twin == None {
						continue
					}
					next := m.FaceOf(edge.Twin)
					switch other := m.districtOf(next); {
					case other == number:
					case !isFree(other):
						if !slices.Contains(neighbours, other) {
							neighbours = append(neighbours, other)
						}
					case len(members) < districtFaces:
						members, m.details.Edit(next).ofFace = append(members, next), number
					case len(dissolved) > 0:
						frontier = append(frontier, next)
					}
				}
			}
			if m.found(number, members, neighbours) {
				made = append(made, number)
			}
		}
	}
	for _, number := range dissolved {
		m.freeDistrict(number)
	}
	m.mendIslands(made)
}

// newDistrict returns a number from 1 on: 0 ends the free list.
func (m *Mesh) newDistrict() (number int32) {
	if number = m.freeDistricts; number != 0 {
		m.freeDistricts = m.islandOf(number)
	} else {
		m.lastDistrict++
		number = m.lastDistrict
	}
	*m.districts.Edit(number) = district{island: unknown}
	return number
}

func (m *Mesh) freeDistrict(number int32) {
	*m.districts.Edit(number), m.freeDistricts = district{island: m.freeDistricts}, number
}

// found enters a district in the graph. It is false if that was a mere leftover, which a new neighbour took in.
func (m *Mesh) found(number int32, members, neighbours []int32) (stands bool) {
	home := number
	if len(members) < districtFaces/2 {
		for _, n := range neighbours {
			if d := m.districts.At(n); d.island == unknown && d.size < 2*districtFaces {
				m.freeDistrict(number)
				for _, face := range members {
					m.details.Edit(face).ofFace = n
				}
				home = n
				break
			}
		}
	}
	d := m.districts.Edit(home)
	if least := slices.MinFunc(members, m.Compare); d.size == 0 || m.Compare(least, d.least) < 0 {
		d.least = least
	}
	d.size += int32(len(members))
	for _, n := range neighbours {
		if n != home && !slices.Contains(d.neighbours, n) {
			other := m.districts.Edit(n)
			d.neighbours, other.neighbours = append(slices.Grow(d.neighbours, 8-len(d.neighbours)%8), n), append(other.neighbours, home)
		}
	}
	return home == number
}

// mendIslands names new districts, and joins and splits the islands about them. Floods
// take turns and only the first to run dry is renamed, so the work goes by the smaller side.
func (m *Mesh) mendIslands(made []int32) {
	// Each connected piece of the patch gets a name of its own first.
	var pieces, stack []int32
	var borders [][2]int32
	for _, first := range made {
		if m.islandOf(first) != unknown {
			continue
		}
		m.islands++
		m.districts.Edit(first).island = m.islands
		known := len(borders)
		for stack = append(stack, first); len(stack) > 0; {
			number := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, n := range m.districts.At(number).neighbours {
				if m.islandOf(n) == unknown {
					stack, m.districts.Edit(n).island = append(stack, n), m.islands
				} else if m.islandOf(n) != m.islands {
					borders = append(borders, [2]int32{number, n})
				}
			}
		}
		if len(borders) > known {
			pieces = append(pieces, first)
		}
	}
	if len(pieces) == 0 {
		return
	}
	r := races.Get()
	defer races.Put(r)
	for joined := true; joined; {
		joined = false
		for _, pair := range borders {
			if m.islandOf(pair[0]) != m.islandOf(pair[1]) {
				dry, _ := r.run(m, pair)
				m.rename(r.floods[dry], m.islandOf(pair[1-dry]))
				joined = true
			}
		}
	}
	for i, piece := range pieces {
		for _, earlier := range pieces[:i] {
			if m.islandOf(piece) != m.islandOf(earlier) {
				continue
			}
			dry, met := r.run(m, [2]int32{piece, earlier})
			if met {
				break
			}
			m.islands++
			m.rename(r.floods[dry], m.islands)
		}
	}
}

func (m *Mesh) rename(districts []int32, island int32) {
	for _, number := range districts {
		m.districts.Edit(number).island = island
	}
}

// A race is two floods over districts that take turns.
type race struct {
	floods [2][]int32
	// taken has, for each district, 0 or one more than the number of the flood that came to it.
	taken []uint8
}

var races pool.Of[race]

// run floods from two districts, each over those of its own island, until the floods meet or one runs dry.
func (r *race) run(m *Mesh, from [2]int32) (dry int, met bool) {
	if len(r.taken) <= int(m.lastDistrict) {
		r.taken = make([]uint8, 2*m.lastDistrict+1)
	}
	for i, flood := range r.floods {
		for _, number := range flood {
			r.taken[number] = 0
		}
		r.floods[i] = append(flood[:0], from[i])
	}
	r.taken[from[0]], r.taken[from[1]] = 1, 2
	for step := 0; ; step++ {
		turn, done := step%2, step/2
		if done == len(r.floods[turn]) {
			return turn, false
		}
		d := m.districts.At(r.floods[turn][done])
		for _, n := range d.neighbours {
			switch {
			case r.taken[n] == uint8(turn+1) || m.islandOf(n) != d.island:
			case r.taken[n] != 0:
				return turn, true
			default:
				r.taken[n], r.floods[turn] = uint8(turn+1), append(r.floods[turn], n)
			}
		}
	}
}
