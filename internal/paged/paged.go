// Package paged is an array whose copies share the pages that neither changed.
//
// The methods of a generic type are compiled again in every package that can see
// an instance, which here is nearly all. So an Array has only the few that must be
// quick, and the rest is done by its untyped [Book].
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
type Array[T any] struct{ Book Book }

// Fork returns a copy to write to. The original must not be written to again.
func (a *Array[T]) Fork() Array[T] { return Array[T]{a.Book.fork()} }

// At points to an element, for reading only. Its page must have been written to.
func (a *Array[T]) At(i int32) *T {
	page := a.Book.directories[i>>(shift+directoryShift)].pages[i>>shift&(directorySize-1)]
	return &(*[PageSize]T)(page)[i&(PageSize-1)]
}

// Get returns an element, or the zero value where none was written.
func (a *Array[T]) Get(i int32) (element T) {
	if page := a.Book.directory(i >> shift).page(i >> shift); page != nil {
		element = (*[PageSize]T)(page)[i&(PageSize-1)]
	}
	return element
}

// Edit points to an element for writing.
func (a *Array[T]) Edit(i int32) *T { return &EditPage(a, i)[i&(PageSize-1)] }

// EditPage returns the page that holds element i, for writing.
func EditPage[T any](a *Array[T], i int32) *[PageSize]T {
	b, number := &a.Book, i>>shift
	d := b.directory(number)
	page := (*[PageSize]T)(d.page(number))
	switch {
	case page == nil:
		page = new([PageSize]T)
	case d.owner == b.owner && d.owned[number&(directorySize-1)]:
		return page
	default:
		page = (*[PageSize]T)(append([]T(nil), page[:]...)) // Unlike new, this clears nothing first.
	}
	b.own(number, unsafe.Pointer(page), unsafe.Sizeof(*page))
	return page
}

// Differences yields the unequal elements of a and b, in order, skipping shared pages.
func Differences[T comparable](a, b *Array[T]) iter.Seq2[T, T] {
	return func(yield func(T, T) bool) {
		for first := range a.Book.Unshared(&b.Book) {
			for i := first; i < first+PageSize; i++ {
				if x, y := a.Get(i), b.Get(i); x != y && !yield(x, y) {
					return
				}
			}
		}
	}
}

const (
	// A directory lists 128 pages. So a fork of ten million elements copies 300
	// pointers, and its first write to a directory 128 more.
	directoryShift = 7
	directorySize  = 1 << directoryShift
)

// A Book holds the pages of an Array, whatever is in them.
type Book struct {
	directories []*directory
	// pages bounds the numbers of the pages written to.
	pages, pageBytes int32
	// owner marks the directories that no other book shares.
	owner *byte
}

type directory struct {
	pages [directorySize]unsafe.Pointer
	// owned tells which pages the owner does not share.
	owned [directorySize]bool
	owner *byte
}

func (b *Book) fork() Book {
	return Book{directories: slices.Clone(b.directories), pages: b.pages, pageBytes: b.pageBytes}
}

// Len returns a bound on the indices written so far.
func (b *Book) Len() int { return int(b.pages) << shift }

func (b *Book) directory(page int32) *directory {
	if d := uint(page >> directoryShift); d < uint(len(b.directories)) {
		return b.directories[d]
	}
	return nil
}

func (d *directory) page(page int32) unsafe.Pointer {
	if d == nil {
		return nil
	}
	return d.pages[page&(directorySize-1)]
}

// own files a page that no other book has.
func (b *Book) own(number int32, page unsafe.Pointer, bytes uintptr) {
	if b.owner == nil {
		b.owner = new(byte)
	}
	for len(b.directories) <= int(number>>directoryShift) {
		b.directories = append(b.directories, nil)
	}
	d := b.directory(number)
	if d == nil || d.owner != b.owner {
		shared := d
		d = &directory{owner: b.owner}
		if shared != nil {
			d.pages = shared.pages
		}
		b.directories[number>>directoryShift] = d
	}
	d.pages[number&(directorySize-1)], d.owned[number&(directorySize-1)] = page, true
	b.pages, b.pageBytes = max(b.pages, number+1), int32(bytes)
}

// Unshared yields, in order, the first index of each page that two books don't share.
func (b *Book) Unshared(with *Book) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for page := int32(0); page < max(b.pages, with.pages); page++ {
			if one, other := b.directory(page), with.directory(page); one == other {
				page |= directorySize - 1
			} else if one.page(page) != other.page(page) && !yield(page<<shift) {
				return
			}
		}
	}
}

// Bytes returns the memory that the pages take.
func (b *Book) Bytes() (total int) {
	for number := range b.pages {
		if b.directory(number).page(number) != nil {
			total += int(b.pageBytes)
		}
	}
	return total
}
