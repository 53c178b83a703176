package paged

// Pages lists those of a Flat, for a hot loop that can't spare the loads that lead to it.
type Pages[T any] []*[PageSize]T

// Pages returns the pages, for reading only.
func (f *Flat[T]) Pages() Pages[T] { return f.table }
