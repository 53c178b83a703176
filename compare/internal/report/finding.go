package report

import "strconv"

// A Finding is something that a level's designer should know, in plain words.
type Finding struct {
	Kind FindingKind `json:"kind"`
	Text string      `json:"text"`
	At   *Point      `json:"at,omitempty"`
	// Width is that of a gap.
	Width float64 `json:"width,omitempty"`
	// Spacing is the coarsest that serves; 0 if none does.
	Spacing float64 `json:"spacing,omitempty"`
	// Planner is set if the finding is about that one alone.
	Planner string `json:"planner,omitempty"`
	// Trips are indexes of the trips concerned.
	Trips []int `json:"trips,omitempty"`
}

// FindingKind sorts findings for programs.
type FindingKind string

// The kinds of finding.
const (
	BlockedStart    FindingKind = "blocked-start"
	BlockedGoal     FindingKind = "blocked-goal"
	UnreachableGoal FindingKind = "unreachable-goal"
	CutOffGround    FindingKind = "cut-off-ground"
	GapTooNarrow    FindingKind = "gap-too-narrow"
	GapMissed       FindingKind = "gap-missed"
	Collision       FindingKind = "collision"
	Stranded        FindingKind = "stranded"
	CoarsestSpacing FindingKind = "coarsest-spacing"
)

// A Headline is a finding as readers get it. If it has a place, Tag is the
// number that marks it on the pictures.
type Headline struct {
	Finding
	Tag string
}

// Headlines returns the first few findings of each kind, and then the rest, which have no tags.
func (s *Scenario) Headlines() (headlines []Headline, rest []Finding) {
	const mostOfAKind = 3
	seen, tags := map[FindingKind]int{}, 0
	for _, finding := range s.Findings {
		if seen[finding.Kind]++; seen[finding.Kind] > mostOfAKind && finding.Kind != CoarsestSpacing {
			rest = append(rest, finding)
			continue
		}
		headline := Headline{Finding: finding}
		if finding.At != nil {
			tags++
			headline.Tag = strconv.Itoa(tags)
		}
		headlines = append(headlines, headline)
	}
	return headlines, rest
}
