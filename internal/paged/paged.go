// Package paged is an array whose copies share the pages that neither changed.
package paged

import (
	"iter"
	"slices"
	"unsafe"
)

// PageSize is the number of elements in a page.
const PageSize = 1 << shift

const (
	shift = 8
	// A directory lists 128 pages. So a fork of ten million elements copies 300
	// pointers, and its first write to a directory 128 more.
	directoryShift = 7
	directorySize  = 1 << directoryShift
)

// An Array grows as it is written to. The zero Array is empty.
type Array[T any] struct {
	directories []*directory[T]
	// pages bounds the numbers of the pages written to.
	pages int32
	// owner marks the directories that no other array shares.
	owner *byte
}

type directory[T any] struct {
	pages [directorySize]*[PageSize]T
	// owned tells which pages the owner does not share.
	owned [directorySize]bool
	owner *byte
}

// Fork returns a copy to write to. The original must not be written to again.
func (a *Array[T]) Fork() Array[T] {
	return Array[T]{directories: slices.Clone(a.directories), pages: a.pages}
}

// Len returns a bound on the indices written so far.
func (a *Array[T]) Len() int { return int(a.pages) << shift }

// At points to an element, for reading only. Its page must have been written to.
func (a *Array[T]) At(i int32) *T {
	return &a.directories[i>>(shift+directoryShift)].pages[i>>shift&(directorySize-1)][i&(PageSize-1)]
}

// Page returns the page that holds element i, for reading only.
func (a *Array[T]) Page(i int32) *[PageSize]T {
	return a.directories[i>>(shift+directoryShift)].pages[i>>shift&(directorySize-1)]
}

func (a *Array[T]) directory(page int32) *directory[T] {
	if d := uint(page >> directoryShift); d < uint(len(a.directories)) {
		return a.directories[d]
	}
	return nil
}

func (d *directory[T]) page(page int32) *[PageSize]T {
	if d == nil {
		return nil
	}
	return d.pages[page&(directorySize-1)]
}

// Get returns an element, or the zero value where none was written.
func (a *Array[T]) Get(i int32) (element T) {
	if page := a.directory(i >> shift).page(i >> shift); page != nil {
		element = page[i&(PageSize-1)]
	}
	return element
}

// Edit points to an element for writing.
func (a *Array[T]) Edit(i int32) *T { return &a.EditPage(i)[i&(PageSize-1)] }

// EditPage returns the page that holds element i, for writing.
func (a *Array[T]) EditPage(i int32) *[PageSize]T {
	page := i >> shift
	if d := a.directory(page); d != nil && d.owner == a.owner && d.owned[page&(directorySize-1)] {
		return d.pages[page&(directorySize-1)]
	}
	return a.own(page)
}

func (a *Array[T]) own(page int32) *[PageSize]T {
	if a.owner == nil {
		a.owner = new(byte)
	}
	for len(a.directories) <= int(page>>directoryShift) {
		a.directories = append(a.directories, nil)
	}
	d := a.directory(page)
	if d == nil || d.owner != a.owner {
		shared := d
		if d = (&directory[T]{owner: a.owner}); shared != nil {
			d.pages = shared.pages
		}
		a.directories[page>>directoryShift] = d
	}
	var fresh *[PageSize]T
	if old := d.page(page); old != nil {
		fresh = (*[PageSize]T)(slices.Clone(old[:])) // Unlike new, this clears nothing first.
	} else {
		fresh = new([PageSize]T)
	}
	d.pages[page&(directorySize-1)], d.owned[page&(directorySize-1)] = fresh, true
	a.pages = max(a.pages, page+1)
	return fresh
}

// Unshared yields, in order, the first index of each page that a and b don't share.
func (a *Array[T]) Unshared(b *Array[T]) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for page := int32(0); page < max(a.pages, b.pages); page++ {
			if one, other := a.directory(page), b.directory(page); one == other {
				page |= directorySize - 1
			} else if one.page(page) != other.page(page) && !yield(page<<shift) {
				return
			}
		}
	}
}

// Differences yields the unequal elements of a and b, in order, skipping shared pages.
func Differences[T comparable](a, b *Array[T]) iter.Seq2[T, T] {
	return func(yield func(T, T) bool) {
		for first := range a.Unshared(b) {
			for i := first; i < first+PageSize; i++ {
				if x, y := a.Get(i), b.Get(i); x != y && !yield(x, y) {
					return
				}
			}
		}
	}
}

// Bytes returns the memory that the pages take.
func (a *Array[T]) Bytes() (total int) {
	for number := range a.pages {
		if page := a.directory(number).page(number); page != nil {
			total += int(unsafe.Sizeof(*page))
		}
	}
	return total
}
