package hubs

import (
	"slices"

	"github.com/gridless/gridless/internal/queue"
)

// A forest is a sample of the shortest paths that no hub covers yet. The next
// hub is the corner that covers most of them for the labels that it takes
// (after Delling, Goldberg, Pajor and Werneck, ESA 2014).
type forest struct {
	// stems lists each tree depth first, so that a subtree is one run.
	stems []stem
	live  int
	// byCorner lists the stems of corner c from starts[c] up to starts[c+1].
	byCorner, starts []int32
	open             queue.Queue
}

type stem struct {
	corner, parent int32
	// span is the length of the stem's run, and paths how many of those are not covered.
	span, paths int32
}

// plant adds a tree.
func (f *forest) plant(t tree) {
	if len(t) < 2 {
		return
	}
	spans, places := make([]int32, len(t)), make([]int32, len(t))
	for i := len(t) - 1; i >= 0; i-- {
		if spans[i]++; i > 0 {
			spans[t[i].parent] += spans[i]
		}
	}
	places[0] = int32(len(f.stems))
	f.stems = slices.Grow(f.stems, len(t))[:len(f.stems)+len(t)]
	for i, twig := range t {
		parent := int32(none)
		if i > 0 {
			// A parent's paths count up as its children take their places.
			parent = places[twig.parent]
			places[i] = parent + f.stems[parent].paths
			f.stems[parent].paths += spans[i]
		}
		f.stems[places[i]] = stem{twig.back.corner(), parent, spans[i], 1}
	}
	f.live += len(t)
}

// weed drops the stems that are covered.
func (f *forest) weed() {
	kept := int32(0)
	places := f.byCorner
	for i, s := range f.stems {
		if s.paths == 0 {
			continue
		}
		if s.span = s.paths; s.parent != none {
			s.parent = places[s.parent]
		}
		f.stems[kept], places[i] = s, kept
		kept++
	}
	f.stems = f.stems[:kept]
}

// choose covers paths with new hubs until no more than so many are left, and appends the hubs.
func (f *forest) choose(hubs []int32, corners, left int) []int32 {
	f.index(corners)
	f.open.Clear()
	for corner := range int32(corners) {
		if worth := f.worth(corner); worth > 0 {
			f.open.Push(1/worth, corner)
		}
	}
	for f.live > left && f.open.Len() > 0 {
		key, corner := f.open.Pop()
		switch worth := f.worth(corner); {
		case worth == 0:
		case key*worth < 0.99:
			f.open.Push(1/worth, corner)
		default:
			f.cover(corner)
			hubs = append(hubs, corner)
		}
	}
	f.weed()
	return hubs
}

func (f *forest) index(corners int) {
	f.starts = make([]int32, corners+1)
	for _, s := range f.stems {
		f.starts[s.corner]++
	}
	for c := range corners {
		f.starts[c+1] += f.starts[c]
	}
	f.byCorner = slices.Grow(f.byCorner[:0], len(f.stems))[:len(f.stems)]
	for i, s := range f.stems {
		f.starts[s.corner]--
		f.byCorner[f.starts[s.corner]] = int32(i)
	}
}

func (f *forest) stemsOf(corner int32) []int32 {
	return f.byCorner[f.starts[corner]:f.starts[corner+1]]
}

// worth counts the paths through a corner, less those of the tree in which it
// has most: near a sampled root every corner would look important.
func (f *forest) worth(corner int32) float64 {
	var paths, most int
	for _, i := range f.stemsOf(corner) {
		n := int(f.stems[i].paths)
		paths, most = paths+n, max(most, n)
	}
	return float64(paths - most + min(most, 1))
}

func (f *forest) cover(corner int32) {
	for _, i := range f.stemsOf(corner) {
		s := f.stems[i]
		if s.paths == 0 {
			continue
		}
		f.live -= int(s.paths)
		for up := s.parent; up != none; up = f.stems[up].parent {
			f.stems[up].paths -= s.paths
		}
		for k := i; k < i+s.span; {
			if under := &f.stems[k]; under.paths == 0 {
				k += under.span
			} else {
				under.paths = 0
				k++
			}
		}
	}
}
