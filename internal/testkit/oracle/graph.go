package oracle

import (
	"cmp"
	"math"
	"slices"
)

// A graph joins every two of its nodes that see each other.
type graph struct {
	oracle *Oracle
	nodes  []Point
	price  func(edge) float64
	// cheapest is a price that no unit of length undercuts. It spares hopeless pairs.
	cheapest float64
	jumps    map[[2]int]float64
	// firstOfLinks is the first node that is an end of a link.
	firstOfLinks int
	// known holds the weight of each pair once it is worked out, and 0 before.
	known []float64
}

// newGraph has the given nodes first, and then those of the links' ends.
func (o *Oracle) newGraph(nodes []Point, links []Link, price func(edge) float64) *graph {
	g := &graph{oracle: o, nodes: slices.Clone(nodes), price: price, firstOfLinks: len(nodes), jumps: map[[2]int]float64{}}
	g.cheapest = min(1, cmp.Or(o.world.GroundCost, 1))
	for _, r := range o.world.Regions {
		g.cheapest = min(g.cheapest, r.Cost)
	}
	for _, link := range links {
		first := len(g.nodes)
		g.nodes = append(g.nodes, o.perches(link.From)...)
		middle := len(g.nodes)
		g.nodes = append(g.nodes, o.perches(link.To)...)
		for from := first; from < middle; from++ {
			for to := middle; to < len(g.nodes); to++ {
				g.jumps[[2]int{from, to}] = link.Cost
				if !link.OneWay {
					g.jumps[[2]int{to, from}] = link.Cost
				}
			}
		}
	}
	g.known = make([]float64, len(g.nodes)*len(g.nodes))
	return g
}

func (g *graph) walk(a, b Point) float64 {
	if !g.oracle.clear(a, b) {
		return math.Inf(1)
	}
	return g.price(edge{a, b})
}

func (g *graph) weight(i, j int) float64 {
	known := &g.known[min(i, j)*len(g.nodes)+max(i, j)]
	if *known == 0 {
		*known = g.walk(g.nodes[i], g.nodes[j])
	}
	if min(i, j) < g.firstOfLinks {
		return *known
	}
	if jump, ok := g.jumps[[2]int{i, j}]; ok {
		return min(jump, *known)
	}
	return *known
}

// A visit is a point that a search has reached.
type visit struct {
	at     Point
	cost   float64
	parent *visit
}

// spread is Dijkstra's search. It returns all that it reaches, cheapest first.
func (g *graph) spread(from Point) []*visit {
	var done []*visit
	best := make([]visit, len(g.nodes))
	waiting := make([]int, len(g.nodes))
	for i, p := range g.nodes {
		best[i], waiting[i] = visit{at: p, cost: math.Inf(1)}, i
	}
	settle := func(v *visit, weight func(int) float64) {
		done = append(done, v)
		for _, i := range waiting {
			if i < g.firstOfLinks && v.cost+g.cheapest*v.at.to(g.nodes[i]) >= best[i].cost {
				continue
			}
			if cost := v.cost + weight(i); cost < best[i].cost {
				best[i].cost, best[i].parent = cost, v
			}
		}
	}
	for _, p := range g.oracle.perches(from) {
		settle(&visit{at: p}, func(i int) float64 { return g.walk(p, g.nodes[i]) })
	}
	for len(waiting) > 0 {
		k := 0
		for j, i := range waiting {
			if best[i].cost < best[waiting[k]].cost {
				k = j
			}
		}
		next := waiting[k]
		if best[next].parent == nil {
			break
		}
		waiting = slices.Delete(waiting, k, k+1)
		settle(&best[next], func(i int) float64 { return g.weight(next, i) })
	}
	return done
}

// arrive returns the cheapest way on from the visits to a point. If there is
// none, its cost is +Inf.
func (g *graph) arrive(visits []*visit, to Point) visit {
	best := visit{at: to, cost: math.Inf(1)}
	for _, p := range g.oracle.perches(to) {
		for _, v := range visits {
			if v.cost >= best.cost {
				break
			}
			if v.cost+g.cheapest*v.at.to(p) >= best.cost {
				continue
			}
			if cost := v.cost + g.walk(v.at, p); cost < best.cost {
				best.cost, best.parent = cost, v
			}
		}
	}
	return best
}
