// Package source finds and decodes the files of one load, and keeps its
// error, its warnings and its limits.
package source

import (
	"fmt"
	"io/fs"
	"slices"
)

// A Job is one load. It keeps the first error and ignores later ones, so a
// reader may go on with zero values and ask Failed only where it matters.
type Job struct {
	disk         disk
	err          error
	warnings     []string
	files, tried []string
	spent        [len(limits)]int
}

// Err returns the first error, or nil.
func (j *Job) Err() error { return j.err }

// Failed reports whether there has been an error.
func (j *Job) Failed() bool { return j.err != nil }

// Warnings returns the warnings so far, each once.
func (j *Job) Warnings() []string { return j.warnings }

// Files returns the paths of the files that were read, each once.
func (j *Job) Files() []string { return j.files }

// FS returns the file system, or nil for the operating system's.
func (j *Job) FS() fs.FS { return j.disk.fsys }

// Tried returns the paths of the files that were read or looked for, and of the folders that were scanned.
func (j *Job) Tried() []string { return j.tried }

const mostWarnings = 50

// Warn notes something that was left out or is doubtful.
func (j *Job) Warn(format string, args ...any) {
	if len(j.warnings) > mostWarnings {
		return
	}
	switch line := Printable(fmt.Sprintf(format, args...)); {
	case slices.Contains(j.warnings, line):
	case len(j.warnings) == mostWarnings:
		j.warnings = append(j.warnings, "there are more warnings, which are not shown")
	default:
		j.warnings = append(j.warnings, line)
	}
}

// A Spot is a place in a file.
type Spot struct {
	File *File
	// Offset counts bytes of File.Text. If it is negative, the spot is the whole file.
	Offset int
}

// Job returns the load that the spot's file belongs to.
func (s Spot) Job() *Job { return s.File.job }

// Fail ends the load with an error at this spot, unless it has one already.
func (s Spot) Fail(format string, args ...any) {
	if job := s.Job(); job.err == nil {
		job.err = printableError{fmt.Errorf("%v: %w", s, fmt.Errorf(format, args...))}
	}
}

// String formats the spot as "file:line:column".
func (s Spot) String() string {
	if s.Offset < 0 {
		return s.File.Name
	}
	line, column := s.File.position(s.Offset)
	return fmt.Sprintf("%s:%d:%d", s.File.Name, line, column)
}

// printableError keeps names from files, wherever they got into a message, from steering a terminal.
type printableError struct{ error }

func (e printableError) Error() string { return Printable(e.error.Error()) }
func (e printableError) Unwrap() error { return e.error }

// Argument starts a job on text that comes from no file, and returns its one spot.
func Argument(name string) Spot { return (&File{Name: name, job: &Job{}}).Whole() }
