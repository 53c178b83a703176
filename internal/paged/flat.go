package paged

import "slices"

// A Flat is an Array that also lists all its pages in one table. Reading takes one
// load less, which is a tenth of a mesh search; a fork copies a pointer for each page.
type Flat[T any] struct {
	Array[T]
	table []*[PageSize]T
}

// Fork returns a copy to write to. The original must not be written to again.
func (f *Flat[T]) Fork() Flat[T] { return Flat[T]{f.Array.Fork(), slices.Clone(f.table)} }

// At points to an element, for reading only. Its page must have been written to.
func (f *Flat[T]) At(i int32) *T { return &f.table[i>>shift][i&(PageSize-1)] }

// Page returns the page that holds element i, for reading only.
func (f *Flat[T]) Page(i int32) *[PageSize]T { return f.table[i>>shift] }

// Edit points to an element for writing.
func (f *Flat[T]) Edit(i int32) *T { return &f.EditPage(i)[i&(PageSize-1)] }

// EditPage returns the page that holds element i, for writing.
func (f *Flat[T]) EditPage(i int32) *[PageSize]T {
	for len(f.table) <= int(i>>shift) {
		f.table = append(f.table, nil)
	}
	page := EditPage(&f.Array, i)
	f.table[i>>shift] = page
	return page
}
