package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// A File is a file's text, as UTF-8 with LF line ends.
type File struct {
	// Name is the path, with forward slashes.
	Name string
	Text string
	// PNG holds the bytes of a file that is such an image. It has no Text.
	PNG []byte
	job *Job
}

// disk is a file system. Without an fs.FS it is the operating system's, where
// a path may be absolute or lead upward.
type disk struct{ fsys fs.FS }

func (d disk) stat(name string) (fs.FileInfo, error) {
	if d.fsys == nil {
		return os.Stat(name)
	}
	return fs.Stat(d.fsys, name)
}

func (d disk) open(name string) (fs.File, error) {
	if d.fsys == nil {
		return os.Open(name)
	}
	return d.fsys.Open(name)
}

func (d disk) list(name string) ([]fs.DirEntry, error) {
	if d.fsys == nil {
		return os.ReadDir(name)
	}
	return fs.ReadDir(d.fsys, name)
}

// Open starts a job with its first file, from fsys or, if that is nil, from
// the operating system. If that fails, the file is empty and the job has failed.
func Open(fsys fs.FS, name string) *File {
	name = filepath.ToSlash(name)
	if fsys != nil {
		name = path.Clean(name)
	}
	file := &File{Name: name, job: &Job{disk: disk{fsys}}}
	if err := file.read(); err != nil {
		file.Whole().Fail("%w", err)
	}
	return file
}

// Again starts another job on a file that has been read.
func (f *File) Again() *File {
	again := *f
	again.job = &Job{disk: f.job.disk, files: []string{f.Name}, tried: []string{f.Name}}
	return &again
}

// Draft starts a job on a file of the operating system that is not written yet.
func Draft(name, text string) *File {
	return &File{Name: filepath.ToSlash(name), Text: text, job: &Job{}}
}

// Open reads a file that the spot refers to, by a path relative to the spot's
// own file. If that fails, the file is empty and the job has failed.
func (s Spot) Open(reference string) *File {
	file := &File{Name: s.find(reference), job: s.Job()}
	if !s.Spend(Files, 1) {
		return file
	}
	switch err := file.read(); {
	case err == nil:
	case file.job.disk.fsys != nil && !fs.ValidPath(file.Name):
		s.Fail("%q lies outside the file system that was given; load from a folder that holds both files", reference)
	case strings.ContainsAny(reference, "\b\f\n\r\t"):
		s.Fail("can't read %q, in which a backslash made a control character; write / between folders", reference)
	default:
		s.Fail("can't read %q (looked for %s): %w", reference, file.Name, err)
	}
	return file
}

// find resolves a reference. Files made on Windows and macOS get away with
// backslashes, another letter case and other forms of accents, so they do here.
func (s Spot) find(reference string) string {
	job, folder := s.Job(), path.Dir(s.File.Name)
	reference = strings.ReplaceAll(reference, `\`, "/")
	name := filepath.ToSlash(filepath.Join(filepath.Dir(s.File.Name), reference)) // Keeps a Windows share's prefix.
	absolute := path.IsAbs(reference) || strings.Index(reference, ":/") == 1
	if absolute {
		name = path.Clean(reference)
	}
	if _, err := job.disk.stat(name); err == nil {
		return name
	}
	found, ok := job.disk.respell(name, MaxDepth)
	if !ok && absolute {
		found, ok = job.disk.respell(path.Join(folder, path.Base(name)), MaxDepth)
	}
	if !ok {
		return name
	}
	job.Warn("there is no file %q; took %q", reference, found)
	return found
}

// respell finds the one file whose path differs from name only by [Fold].
func (d disk) respell(name string, depth int) (string, bool) {
	if _, err := d.stat(name); err == nil {
		return name, true
	}
	if path.Dir(name) == name || depth == 0 {
		return "", false
	}
	folder, ok := d.respell(path.Dir(name), depth-1)
	if !ok {
		return "", false
	}
	entries, _ := d.list(folder) // A folder that can't be listed has no match.
	var matches []string
	for _, entry := range entries {
		if Fold(entry.Name()) == Fold(path.Base(name)) {
			matches = append(matches, path.Join(folder, entry.Name()))
		}
	}
	if len(matches) != 1 {
		return "", false
	}
	return matches[0], true
}

var errTooLarge = errors.New("the file passes the limit of 64 MiB")

func (f *File) read() error {
	data, err := f.bytes()
	if err != nil || f.job.Failed() {
		return err
	} else if bytes.HasPrefix(data, []byte("\x89PNG")) {
		f.PNG = data
		return nil
	}
	return f.decode(data)
}

// Bytes reads a file that the spot refers to, and that the load can do without.
func (s Spot) Bytes(reference string) ([]byte, error) {
	if !s.Spend(Files, 1) {
		return nil, s.Job().Err()
	}
	return (&File{Name: s.find(reference), job: s.Job()}).bytes()
}

// Beside returns the names of the files in a folder, given relative to the spot's
// own file, in order. It returns false if there is no such folder, or it can't be listed.
func (s Spot) Beside(folder string) (names []string, ok bool) {
	entries, err := s.Job().disk.list(s.Path(folder))
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names, err == nil
}

// Scan is Beside for a folder whose every level counts, so that a new file there changes the load.
func (s Spot) Scan(folder string) []string {
	job := s.Job()
	job.tried = append(job.tried, s.Path(folder))
	names, _ := s.Beside(folder) // A folder that can't be listed has no match.
	return names
}

// ScanBelow is Scan for a folder and all below it, aside from hidden ones. The paths begin with the folder's.
func (s Spot) ScanBelow(folder string) (paths []string) {
	for _, name := range s.Scan(folder) {
		if !strings.HasPrefix(name, ".") {
			paths = append(paths, path.Join(folder, name))
		}
	}
	entries, _ := s.Job().disk.list(s.Path(folder)) // A folder that can't be listed holds nothing.
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && s.Spend(Files, 1) {
			paths = append(paths, s.ScanBelow(path.Join(folder, entry.Name()))...)
		}
	}
	return paths
}

// Path returns where a path leads that is relative to the spot's own file.
func (s Spot) Path(relative string) string {
	return filepath.ToSlash(filepath.Join(filepath.Dir(s.File.Name), relative))
}

// Depth returns how many folders lie above that of the file.
func (f *File) Depth() int {
	if f.job.disk.fsys != nil {
		return strings.Count(f.Name, "/")
	}
	whole, _ := filepath.Abs(f.Name) // Without a working folder there is none above.
	return strings.Count(filepath.ToSlash(whole), "/") - 1
}

func (f *File) bytes() ([]byte, error) {
	if !slices.Contains(f.job.tried, f.Name) {
		f.job.tried = append(f.job.tried, f.Name)
	}
	info, err := f.job.disk.stat(f.Name)
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case !info.Mode().IsRegular(): // Opening a pipe could wait for ever.
		return nil, errors.New("it is not a regular file")
	case info.Size() > MaxFileBytes:
		return nil, errTooLarge
	}
	opened, err := f.job.disk.open(f.Name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, MaxFileBytes+1))
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case len(data) > MaxFileBytes:
		return nil, errTooLarge
	case !f.Whole().Spend(Bytes, len(data)):
		return nil, f.job.Err()
	}
	if !slices.Contains(f.job.files, f.Name) {
		f.job.files = append(f.job.files, f.Name)
	}
	return data, nil
}

func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// Job returns the load that the file belongs to.
func (f *File) Job() *Job { return f.job }

// At returns the spot at a byte offset.
func (f *File) At(offset int) Spot { return Spot{f, offset} }

// Whole returns the spot that stands for all the file.
func (f *File) Whole() Spot { return Spot{f, -1} }

// Extension returns the name's extension in lower case, with its dot.
func (f *File) Extension() string { return strings.ToLower(path.Ext(f.Name)) }

// IsXML reports whether the text starts as XML does.
func (f *File) IsXML() bool { return strings.HasPrefix(strings.TrimSpace(f.Text), "<") }

func (f *File) position(offset int) (line, column int) {
	before := f.Text[:min(offset, len(f.Text))]
	return 1 + strings.Count(before, "\n"), 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
}
