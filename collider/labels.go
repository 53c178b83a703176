package collider

import (
	"slices"

	"github.com/gridless/gridless/internal/geometry/site"
)

// A label is the number that a mesh knows a terrain by. All regions of one kind and cost on one sheet
// share one, so no border runs between them. The ground's open ground has 0, and a deck's has another.

// A labelUse counts the items that have a label, which are all on one sheet.
type labelUse struct{ count, sheet int32 }

type labelKey struct {
	site.Terrain
	sheet int32
}

func (it *item) labelKey() labelKey { return labelKey{it.terrain(), it.sheet} }

// A labeller finds labels for a world. It is worked out from the contents, and so are its choices.
type labeller struct {
	of map[labelKey]int32
	// free is sorted, and ends with the first of all that were never used.
	free []int32
}

func (w *World) labeller() *labeller {
	if w.labels != nil {
		return w.labels
	}
	w.labels = &labeller{of: map[labelKey]int32{}}
	end := int32(w.terrains.Book.Len())
	for label := int32(1); label < end; label++ {
		if use := w.labelUses.Get(label); use.count > 0 {
			w.labels.of[labelKey{*w.terrains.At(label), use.sheet}] = label
		} else {
			w.labels.free = append(w.labels.free, label)
		}
	}
	w.labels.free = append(w.labels.free, end)
	return w.labels
}

// relabel gives a label to a region that comes, and takes that of one that has gone. Either may be nil.
// A region that had its terrain to itself keeps its label, so repricing it changes no mesh.
func (w *World) relabel(gone, comes *item) {
	l, spare := w.labeller(), int32(0)
	if gone != nil && w.labelUses.Get(gone.label).count == 0 {
		delete(l.of, gone.labelKey())
		spare = gone.label
	}
	if comes != nil {
		comes.label = l.of[comes.labelKey()]
		if comes.label == 0 && spare != 0 {
			comes.label, spare = spare, 0
		} else if comes.label == 0 {
			comes.label = l.take()
		}
		l.of[comes.labelKey()] = comes.label
	}
	if spare != 0 {
		i, _ := slices.BinarySearch(l.free, spare)
		l.free = slices.Insert(l.free, i, spare)
	}
}

func (l *labeller) take() (label int32) {
	label = l.free[0]
	if len(l.free) == 1 {
		l.free[0]++
	} else {
		l.free = l.free[1:]
	}
	return label
}
