package app

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/gridless/gridless/compare/internal/art"
	"github.com/gridless/gridless/compare/internal/measure"
	"github.com/gridless/gridless/compare/internal/output"
	"github.com/gridless/gridless/compare/internal/page"
	"github.com/gridless/gridless/compare/internal/pictures"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/compare/internal/tables"
)

// writePictures fails only if the folder does. A picture that can't be drawn is a warning.
func (s *session) writePictures(ctx context.Context, o *measure.Outcome, names *output.Names, withMap bool) error {
	files, err := pictures.Draw(ctx, o, func(sheet *survey.Survey) *art.Source { return s.artOf(o.On(sheet)) }, s.Pictures)
	if err != nil {
		o.Report.Warnings = append(o.Report.Warnings, "a picture is missing: "+err.Error())
	}
	stem := names.Claim(o.Report.Name)
	for slices.ContainsFunc(files, func(f pictures.File) bool {
		return output.Foreign(filepath.Join(s.Out, stem+f.Suffix), output.IsSigned)
	}) {
		stem = names.Claim(o.Report.Name)
	}
	under := map[string]pictures.File{}
	for _, file := range files {
		if err := s.gate.WriteFile(filepath.Join(s.Out, stem+file.Suffix), file.Content); err != nil {
			return err
		}
		switch {
		case file.Art != nil:
			under[file.Deck] = file
		case file.Finding != nil:
			file.Finding.Picture = stem + file.Suffix
		default:
			o.Report.Pictures = append(o.Report.Pictures, report.Picture{File: stem + file.Suffix, Shows: file.Shows})
		}
	}
	// The close-up of a fault that has been mended would mislead.
	for _, suffix := range pictures.CloseUpSuffixes() {
		if !slices.ContainsFunc(files, func(f pictures.File) bool { return f.Suffix == suffix }) {
			if err := s.gate.RemoveOwn(filepath.Join(s.Out, stem+suffix)); err != nil {
				return err
			}
		}
	}
	for i, sheet := range o.Level.Sheets {
		if !withMap || i > 0 && (o.Report.Review == nil || !sheet.IsStorey()) {
			continue
		}
		drawn, err := page.MapOf(ctx, o.On(sheet), s.Pictures.View(o.Scenario), under[sheet.Deck].Art, stem+under[sheet.Deck].Suffix)
		if s.maps[o.Report] = append(s.maps[o.Report], drawn); err != nil {
			o.Report.Warnings = append(o.Report.Warnings, "the page's map is not whole: "+err.Error())
		}
	}
	return nil
}

// writeGraph writes the picture of a game's maps and their ways.
func (s *session) writeGraph(game *report.Game, names *output.Names) error {
	content, err := page.Graph(game)
	if err != nil {
		return err
	}
	for game.Picture == "" || output.Foreign(filepath.Join(s.Out, game.Picture), page.IsGraph) {
		game.Picture = names.Claim(game.Name+" maps") + ".svg"
	}
	return s.gate.WriteFile(filepath.Join(s.Out, game.Picture), content)
}

// artOf returns what to draw a scenario on, or nil.
func (s *session) artOf(o *measure.Outcome) *art.Source {
	if s.background == nil {
		source, notes, files := art.Own(o.Scenario)
		s.watch(files...)
		for _, note := range notes {
			if !slices.Contains(o.Report.Notes, note) {
				o.Report.Notes = append(o.Report.Notes, note)
			}
		}
		return source
	}
	source, note := art.Background(s.background, o.Scenario)
	if note != "" {
		o.Report.Notes = append(o.Report.Notes, note)
	}
	return source
}

// writePage also writes the rows. If they can't be written, as when a spreadsheet holds the file, the page does without.
func (s *session) writePage(r *report.Report) error {
	// Without a byte order mark, Excel reads UTF-8 as the system's old code page.
	const byteOrderMark = "\uFEFF"
	rows := bytes.NewBufferString(byteOrderMark)
	if err := tables.CSV.Write(rows, r, s.Detail); err != nil {
		return err
	}
	options := page.Options{Maps: s.maps, Detail: s.Detail, HasRows: true}
	if err := s.replace(filepath.Join(s.Out, page.RowsFile), output.Begins(byteOrderMark+tables.CSVStart), rows.Bytes()); err != nil {
		s.console.say("warning: " + page.RowsFile + " was not written: " + err.Error())
		options.HasRows = false
	}
	if s.Watch {
		options.Edition = strconv.FormatInt(time.Now().UnixNano(), 36)
	}
	index, err := page.Render(r, options)
	if err == nil {
		err = s.replace(filepath.Join(s.Out, page.IndexFile), page.IsIndex, index)
	}
	if err == nil && s.Watch {
		err = s.replace(filepath.Join(s.Out, page.EditionFile), page.IsEdition, page.Edition(options.Edition))
	}
	return err
}

// mayReplace refuses a file without the mark, unless --force insists.
func (s *session) mayReplace(path string, mark output.Mark) error {
	if !s.Force && output.Foreign(path, mark) {
		return fmt.Errorf("%s is there already, and is not as compare wrote it; --force replaces it", path)
	}
	return nil
}

func (s *session) replace(path string, mark output.Mark, content []byte) error {
	if err := s.mayReplace(path, mark); err != nil {
		return err
	}
	return s.gate.WriteFile(path, content)
}
