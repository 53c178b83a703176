// Package paged is an array whose copies share the pages that neither changed.
package paged

import (
	"iter"
	"slices"
	"unsafe"
)

// PageSize is the number of elements in a page.
const PageSize = 1 << shift

const shift = 8

// An Array grows as it is written to. The zero Array is empty.
type Array[T comparable] struct {
	pages []*[PageSize]T
	owned []bool
}

// Fork returns a copy to write to. The original must not be written to again.
func (a *Array[T]) Fork() Array[T] {
	return Array[T]{slices.Clone(a.pages), make([]bool, len(a.pages))}
}

// Len returns a bound on the indices written so far.
func (a *Array[T]) Len() int { return len(a.pages) << shift }

// At points to an element, for reading only. Its page must have been written to.
func (a *Array[T]) At(i int32) *T { return &a.pages[i>>shift][i&(PageSize-1)] }

// Page returns the page that holds element i, for reading only.
func (a *Array[T]) Page(i int32) *[PageSize]T { return a.pages[i>>shift] }

// Get returns an element, or the zero value where none was written.
func (a *Array[T]) Get(i int32) (element T) {
	if page := int(i >> shift); page < len(a.pages) && a.pages[page] != nil {
		element = a.pages[page][i&(PageSize-1)]
	}
	return element
}

// Edit points to an element for writing.
func (a *Array[T]) Edit(i int32) *T {
	if page := int(i >> shift); page >= len(a.owned) || !a.owned[page] {
		a.own(page)
	}
	return a.At(i)
}

func (a *Array[T]) own(page int) {
	for len(a.pages) <= page {
		a.pages, a.owned = append(a.pages, nil), append(a.owned, false)
	}
	fresh := new([PageSize]T)
	if a.pages[page] != nil {
		*fresh = *a.pages[page]
	}
	a.pages[page], a.owned[page] = fresh, true
}

// Differences yields the unequal elements of a and b, skipping shared pages.
func (a *Array[T]) Differences(b *Array[T]) iter.Seq2[T, T] {
	return func(yield func(T, T) bool) {
		for page := range max(len(a.pages), len(b.pages)) {
			if page < min(len(a.pages), len(b.pages)) && a.pages[page] == b.pages[page] {
				continue
			}
			for i := int32(page << shift); i < int32((page+1)<<shift); i++ {
				if x, y := a.Get(i), b.Get(i); x != y && !yield(x, y) {
					return
				}
			}
		}
	}
}

// Bytes returns the memory that the pages take.
func (a *Array[T]) Bytes() (total int) {
	for _, page := range a.pages {
		if page != nil {
			total += int(unsafe.Sizeof(*page))
		}
	}
	return total
}
