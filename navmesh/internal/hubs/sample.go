package hubs

import (
	"slices"

	"github.com/gridless/gridless/internal/queue"
)

// A pathSample is a sample of the shortest paths that no hub covers yet. The next
// hub is the corner that covers most of them for the labels that it takes
// (after Delling, Goldberg, Pajor and Werneck, ESA 2014).
type pathSample struct {
	// nodes lists each tree depth first, so that a subtree is one run.
	nodes []sampleNode
	live  int
	// byCorner lists the nodes of corner c from starts[c] up to starts[c+1].
	byCorner, starts []int32
	open             queue.Queue
}

type sampleNode struct {
	corner, parent int32
	// span is the length of the node's run, and paths how many of those are not covered.
	span, paths int32
}

// add adds a tree.
func (f *pathSample) add(t tree) {
	if len(t) < 2 {
		return
	}
	spans, places := make([]int32, len(t)), make([]int32, len(t))
	for i := len(t) - 1; i >= 0; i-- {
		if spans[i]++; i > 0 {
			spans[t[i].parent] += spans[i]
		}
	}
	places[0] = int32(len(f.nodes))
	f.nodes = slices.Grow(f.nodes, len(t))[:len(f.nodes)+len(t)]
	for i, node := range t {
		parent := int32(none)
		if i > 0 {
			// A parent's paths count up as its children take their places.
			parent = places[node.parent]
			places[i] = parent + f.nodes[parent].paths
			f.nodes[parent].paths += spans[i]
		}
		f.nodes[places[i]] = sampleNode{node.back.corner(), parent, spans[i], 1}
	}
	f.live += len(t)
}

// compact drops the nodes that are covered.
func (f *pathSample) compact() {
	kept := int32(0)
	places := f.byCorner
	for i, s := range f.nodes {
		if s.paths == 0 {
			continue
		}
		if s.span = s.paths; s.parent != none {
			s.parent = places[s.parent]
		}
		f.nodes[kept], places[i] = s, kept
		kept++
	}
	f.nodes = f.nodes[:kept]
}

// nearlyBest is the share of its queued coverage that a corner must still have to
// be chosen. Any share under 1 − the queue's rounding ends; this one spares most requeueing.
const nearlyBest = 0.99

// choose covers paths with new hubs until no more than so many are left, and appends the hubs.
func (f *pathSample) choose(hubs []int32, corners, left int) []int32 {
	f.index(corners)
	f.open.Clear()
	for corner := range int32(corners) {
		if coverage := f.coverage(corner); coverage > 0 {
			f.open.Push(1/coverage, corner)
		}
	}
	for f.live > left && f.open.Len() > 0 {
		key, corner := f.open.Pop()
		switch coverage := f.coverage(corner); {
		case coverage == 0:
		case key*coverage < nearlyBest:
			f.open.Push(1/coverage, corner)
		default:
			f.cover(corner)
			hubs = append(hubs, corner)
		}
	}
	f.compact()
	return hubs
}

func (f *pathSample) index(corners int) {
	f.starts = make([]int32, corners+1)
	for _, s := range f.nodes {
		f.starts[s.corner]++
	}
	for c := range corners {
		f.starts[c+1] += f.starts[c]
	}
	f.byCorner = slices.Grow(f.byCorner[:0], len(f.nodes))[:len(f.nodes)]
	for i, s := range f.nodes {
		f.starts[s.corner]--
		f.byCorner[f.starts[s.corner]] = int32(i)
	}
}

func (f *pathSample) nodesOf(corner int32) []int32 {
	return f.byCorner[f.starts[corner]:f.starts[corner+1]]
}

// coverage counts the paths through a corner, less those of the tree in which it
// has most: near a sampled root every corner would look important.
func (f *pathSample) coverage(corner int32) float64 {
	var paths, most int
	for _, i := range f.nodesOf(corner) {
		n := int(f.nodes[i].paths)
		paths, most = paths+n, max(most, n)
	}
	return float64(paths - most + min(most, 1))
}

func (f *pathSample) cover(corner int32) {
	for _, i := range f.nodesOf(corner) {
		s := f.nodes[i]
		if s.paths == 0 {
			continue
		}
		f.live -= int(s.paths)
		for up := s.parent; up != none; up = f.nodes[up].parent {
			f.nodes[up].paths -= s.paths
		}
		for k := i; k < i+s.span; {
			if under := &f.nodes[k]; under.paths == 0 {
				k += under.span
			} else {
				under.paths = 0
				k++
			}
		}
	}
}
