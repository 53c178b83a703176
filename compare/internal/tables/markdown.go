package tables

import (
	"regexp"
	"strings"

	"github.com/gridless/gridless/compare/internal/report"
)

var (
	markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|#&~$@]")
	// These mean something only at the start of a line, or make a link by themselves.
	lineStarter = regexp.MustCompile(`^(\d*)([-+=.)])`)
	autolink    = strings.NewReplacer("://", `\://`, "www.", `www\.`)
)

func escapeMarkdown(text string) string {
	return autolink.Replace(markup.ReplaceAllString(strings.TrimSpace(Tame(text)), `\$0`))
}

func markdownLine(text string) string {
	return lineStarter.ReplaceAllString(escapeMarkdown(text), `$1\$2`)
}

func markdown(r *report.Report, detail Detail) string {
	var blocks []string
	paragraph := func(text string) {
		if text != "" {
			blocks = append(blocks, markdownLine(text))
		}
	}
	lists := func(heading string, lists []List) {
		for _, list := range lists {
			var lines []string
			for _, item := range list.Items {
				lines = append(lines, "- "+markdownLine(item.Text))
			}
			blocks = append(blocks, heading+escapeMarkdown(list.Title), strings.Join(lines, "\n"))
		}
	}
	lists("## ", Opening(r))
	for _, s := range r.Scenarios {
		section := SectionOf(s, detail)
		blocks = append(blocks, "## "+escapeMarkdown(section.Title))
		paragraph(section.Description)
		lists("### ", section.Review)
		for _, t := range section.Tables {
			paragraph(t.Caption)
			blocks = append(blocks, markdownTable(t))
		}
		paragraph(section.Omitted)
		lists("### ", section.Lists)
	}
	lists("## ", Closing(r))
	return strings.Join(blocks, "\n\n") + "\n"
}

func markdownTable(t Table) string {
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
	var rules []string
	for _, column := range t.Columns {
		rules = append(rules, map[bool]string{true: "---", false: "--:"}[column.Words])
	}
	lines := []string{line(t.Titles()), line(rules)}
	for _, row := range t.Rows {
		cells := row.Texts()
		for i, cell := range cells {
			cells[i] = escapeMarkdown(cell)
		}
		if row.Best {
			cells[0] = "**" + cells[0] + "**"
		}
		lines = append(lines, line(cells))
	}
	return strings.Join(lines, "\n")
}
