package tables

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridless/gridless/compare/internal/report"
)

const lineWidth = 110

// A printer gathers the text for a terminal.
type printer struct{ strings.Builder }

func plainText(r *report.Report, detail Detail) string {
	var p printer
	marked := false
	if p.lists(Opening(r)); len(r.Games) > 0 {
		p.WriteString("\n")
	}
	for _, s := range r.Scenarios {
		section := SectionOf(s, detail)
		p.WriteString("== " + Tame(section.Title) + " (" + Tame(section.File) + ")\n")
		p.paragraph(section.Description)
		p.lists(section.Review)
		for _, t := range section.Tables {
			p.table(t)
			marked = marked || t.Marked() && len(s.Trips) > 0
		}
		p.paragraph(section.Omitted)
		p.lists(section.Lists)
		p.WriteString("\n")
	}
	if marked {
		p.WriteString("* marks the best. Difference is Actual − (Travel + Error); Excess is how much longer than the best possible.\n")
	}
	p.lists(Closing(r))
	return p.String()
}

func (p *printer) lists(lists []List) {
	for _, list := range lists {
		p.WriteString("\n" + Tame(list.Title) + "\n")
		for _, item := range list.Items {
			bullet := "  -   "
			if item.Tag != "" {
				bullet = "  [" + item.Tag + "] "
			} else if item.Bad {
				bullet = "  !   "
			}
			// A terminal folds long lines by itself, and a whole sentence can be searched for.
			p.WriteString(bullet + Tame(item.Text) + "\n")
		}
	}
}

func (p *printer) paragraph(text string) {
	used := 0
	for word := range strings.FieldsSeq(Tame(text)) {
		if used > 0 && used+1+utf8.RuneCountInString(word) > lineWidth {
			p.WriteString("\n")
			used = 0
		} else if used > 0 {
			word = " " + word
		}
		p.WriteString(word)
		used += utf8.RuneCountInString(word)
	}
	if used > 0 {
		p.WriteString("\n")
	}
}

// table counts a character as one column wide: no cell holds a name from a file.
func (p *printer) table(t Table) {
	lines := [][]string{t.Titles()}
	for _, row := range t.Rows {
		lines = append(lines, row.Texts())
	}
	for i, column := range t.Columns {
		widest := slices.MaxFunc(lines, func(a, b []string) int { return utf8.RuneCountInString(a[i]) - utf8.RuneCountInString(b[i]) })
		width := utf8.RuneCountInString(widest[i])
		for _, cells := range lines {
			if padding := strings.Repeat(" ", width-utf8.RuneCountInString(cells[i])); column.Words {
				cells[i] += padding
			} else {
				cells[i] = padding + cells[i]
			}
		}
	}
	p.WriteString("\n" + Tame(t.Caption) + "\n")
	for i, cells := range lines {
		mark := "  "
		if i > 0 && t.Rows[i-1].Best {
			mark = "* "
		}
		p.WriteString(mark + strings.Join(cells, "  ") + "\n")
	}
}
