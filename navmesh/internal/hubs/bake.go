// Package hubs answers shortest-path queries on a mesh that stands still, with
// no search: it is hub labelling (Du, Shen and Cheema, AAAI 2023; Akiba, Iwata
// and Yoshida, SIGMOD 2013) over the graph of mutually tangent corners.
//
// Each face lists the cones in which corners see into it, and each corner its
// distances to a few hubs. A query finds the corners that either end sees, and
// the best hub that the two have in common. Positions are in lattice units.
package hubs

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless/internal/geometry/mesh"
)

// ErrTooLarge says that the index would take more than Options.MaxBytes.
var ErrTooLarge = errors.New("over the memory budget")

// Options must all be set. The index is the same for any number of workers.
type Options struct {
	MaxBytes, Workers int
	// Halt is asked often, from any goroutine, and stops the bake with an error.
	Halt func() error
	// Progress is told, on Bake's goroutine, a share from 0 to 1 that never falls.
	Progress func(float64)
}

// A builder spreads work over the cores, and stops it when the bake is off.
type builder struct {
	Options
	// bytes is what the index is so far known to take.
	bytes atomic.Int64
}

// The shares of a bake that are done when sweeping and labelling are.
const sweptShare, labelledShare = 0.2, 0.9

// sampledPaths is how many uncovered paths a round looks at, for each corner.
const sampledPaths = 12

// Bake returns the index of a mesh that has no regions.
func Bake(m *mesh.Mesh, options Options) (*Index, error) {
	b, g := &builder{Options: options}, newGraph(m)
	if err := b.sweep(g); err != nil {
		return nil, err
	}
	g.split()
	b.bytes.Store(int64(g.bytesWithoutLabels()))
	if err := b.err(); err != nil {
		return nil, err
	}
	trees, complete, err := b.label(g.core)
	if err != nil {
		return nil, err
	}
	return b.pack(g, trees, complete)
}

// each runs so many tasks, and tells each which worker it is on.
func (b *builder) each(tasks int, run func(worker, task int)) error {
	var (
		next    atomic.Int64
		workers sync.WaitGroup
	)
	work := func(worker int) {
		for task := int(next.Add(1) - 1); task < tasks && b.err() == nil; task = int(next.Add(1) - 1) {
			run(worker, task)
		}
	}
	for worker := 1; worker < min(b.Workers, tasks); worker++ {
		workers.Go(func() { work(worker) })
	}
	work(0)
	workers.Wait()
	return b.err()
}

func (b *builder) err() error {
	if b.bytes.Load() > int64(b.MaxBytes) {
		return ErrTooLarge
	}
	return b.Halt()
}

func (b *builder) sweep(g *graph) error {
	sweepers := make([]sweeper, b.Workers)
	for i := range sweepers {
		sweepers[i].graph = g
	}
	return b.each(len(g.corners), func(worker, corner int) {
		for w := wedge(2 * corner); w.corner() == int32(corner); w++ {
			sweepers[worker].sweep(w)
			b.bytes.Add(int64(sizeOf[cone](len(g.swept[w]))))
		}
		if worker == 0 && corner%256 == 0 {
			b.Progress(sweptShare * float64(corner) / float64(len(g.corners)))
		}
	})
}

// label chooses hubs in rounds. Each tops up the sample of uncovered paths,
// covers half of it, and grows the new hubs' trees. It returns those that fit
// the budget, and whether they cover all paths.
func (b *builder) label(core [][]edge) (trees []tree, complete bool, err error) {
	corners := len(core) / 2
	l := &labelling{core: core, ranks: slices.Repeat([]int32{unranked}, corners), labels: make([][]hubDistance, corners)}
	var roots []int32
	for corner := range int32(corners) {
		if len(core[2*corner])+len(core[2*corner+1]) > 0 {
			roots = append(roots, corner)
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(roots), func(i, j int) { roots[i], roots[j] = roots[j], roots[i] })
	searches := make([]*treeSearch, b.Workers)
	grow := func(roots []int32) ([]tree, error) {
		trees := make([]tree, len(roots))
		return trees, b.each(len(roots), func(worker, i int) {
			if searches[worker] == nil {
				searches[worker] = newTreeSearch(l)
			}
			trees[i] = slices.Clone(searches[worker].grow(roots[i]))
		})
	}
	var f pathSample
	for all, sampled := len(roots), 0; len(roots) > 0 || f.live > 0; {
		for f.live < sampledPaths*all && len(roots) > 0 {
			batch := roots[:min(len(roots), 8+sampled/8)]
			roots, sampled = roots[len(batch):], sampled+len(batch)
			trees, err := grow(slices.DeleteFunc(batch, func(root int32) bool { return l.ranks[root] != unranked }))
			if err != nil {
				return nil, false, err
			}
			for _, t := range trees {
				f.add(t)
			}
		}
		hubs := f.choose(nil, corners, f.live/2)
		for i, hub := range hubs {
			l.ranks[hub] = int32(len(l.trees) + i)
		}
		// Hubs of one batch can't prune each other's trees, which matters most for the first.
		for len(hubs) > 0 {
			batch := hubs[:min(len(hubs), 2+len(l.trees)/16)]
			hubs = hubs[len(batch):]
			trees, err := grow(batch)
			if err != nil {
				return nil, false, err
			}
			for _, t := range trees {
				if b.bytes.Load()+int64(t.bytes()) > int64(b.MaxBytes) {
					return l.trees, false, nil
				}
				l.adopt(t)
				b.bytes.Add(int64(t.bytes()))
			}
			done := math.Sqrt(float64(len(l.trees)) / float64(all))
			b.Progress(sweptShare + float64((labelledShare-sweptShare)*max(done, float64(b.bytes.Load())/float64(b.MaxBytes))))
		}
	}
	return l.trees, true, nil
}
