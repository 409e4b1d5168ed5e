package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bionic/internal/result"
)

// Methods returns a paragraph on how the result was computed, to paste into a
// paper. [BibTeX] has the works that it cites.
func Methods(r *result.Result) string {
	var sentences []string
	if p := r.Provenance; p != nil {
		sentences = append(sentences, fmt.Sprintf("The analysis used bionic %s with seed %d.", p.Version, p.Seed))
		for _, input := range p.Inputs {
			if sentence := inputSentence(input); sentence != "" {
				sentences = append(sentences, sentence)
			}
		}
	}
	for _, method := range methods(r) {
		sentence := strings.TrimSuffix(method.Sentence, ".")
		if len(method.Sources) > 0 {
			var cited []string
			for _, source := range method.Sources {
				cited = append(cited, citation(source))
			}
			sentence += " (" + strings.Join(cited, "; ") + ")"
		}
		if sentence += "."; !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return strings.Join(sentences, " ")
}

func inputSentence(input result.Input) string {
	switch input.Kind {
	case "plugin":
		params := map[string]any{}
		for name, value := range input.Parameters {
			params[name] = value
		}
		sentence := strings.TrimSpace("The model was " + input.Name + " " + input.Version)
		if len(params) > 0 {
			sentence += " (" + settingsText(params) + ")"
		}
		return sentence + "."
	case "data":
		return fmt.Sprintf("The images were the set %s.", input.Name)
	case "file":
		return fmt.Sprintf("The input was %s.", input.Name)
	}
	return ""
}

func methods(r *result.Result) []result.Method {
	all := slices.Clone(r.Methods)
	for _, part := range r.Parts {
		all = append(all, methods(part)...)
	}
	return all
}

func surnames(source result.Source) (names []string) {
	for author := range strings.SplitSeq(source.Authors, " and ") {
		surname, _, _ := strings.Cut(author, ",")
		names = append(names, surname)
	}
	return names
}

func citation(source result.Source) string {
	names := surnames(source)
	if len(names) > 2 || slices.Contains(names, "others") {
		return fmt.Sprintf("%s et al. %d", names[0], source.Year)
	}
	return fmt.Sprintf("%s %d", strings.Join(names, " and "), source.Year)
}

// BibTeX returns an entry for each work that [Methods] cites.
func BibTeX(r *result.Result) string {
	escape, notLetters := latexEscaper(), regexp.MustCompile(`[^a-z]`)
	var entries []string
	keys := map[string]result.Source{}
	for _, method := range methods(r) {
		for _, source := range method.Sources {
			key := fmt.Sprint(notLetters.ReplaceAllString(strings.ToLower(surnames(source)[0]), ""), source.Year)
			for keys[key].Title != "" && !strings.EqualFold(keys[key].Title, source.Title) {
				key += "b"
			}
			if _, listed := keys[key]; listed {
				continue
			}
			keys[key] = source
			entry := fmt.Sprintf("@article{%s,\n", key)
			for _, field := range [][2]string{
				{"author", source.Authors}, {"title", source.Title}, {"journal", source.Journal},
				{"year", fmt.Sprint(source.Year)}, {"volume", source.Volume}, {"pages", source.Pages},
			} {
				name, text := field[0], escape.Replace(field[1])
				if name == "title" { // or most styles would print "lyapunov" and "eeg"
					text = "{" + text + "}"
				}
				if text != "" {
					entry += fmt.Sprintf("  %s = {%s},\n", name, text)
				}
			}
			entries = append(entries, entry+"}\n")
		}
	}
	return strings.Join(entries, "\n")
}
