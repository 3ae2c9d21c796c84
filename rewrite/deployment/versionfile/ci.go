package versionfile

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

var (
	ciFile = onFirstUse(`^/\.(github|gitea|forgejo)/|/(\.gitlab|\.circleci|\.buildkite|\.woodpecker|\.azure-?(devops|pipelines)|\.?ci|\.?pipelines?|\.spacelift)/|` +
		`(gitlab-ci|pipelines?|cloudbuild|buildspec|\.travis|\.drone|\.woodpecker|/action)[^/]*$`)
	versionKey   = onFirstUse(`(?i)^(?:\w+[-_])?(terraform|tf|tofu|opentofu)(?:[-_]?(?:cli[-_]?)?ver(?:sions?)?)?$`)
	versionValue = onFirstUse(`^[<>=~^ v]*\d`)
	// An image, a download, or a variable that a step sets.
	versionInText = onFirstUse(`(?i)(?:/(terraform|opentofu)(?::|/(?:releases/download/)?)|\b(terraform|tf|tofu|opentofu)_?ver(?:sion)? *= *["']?|` +
		`\b(tf|tofu)(?:env install|env use|switch) )v?(\d+\.[\d.]*)`)
	// The last name in ${{ matrix.version }}, $VERSION, $(version) or << parameters.version >>.
	variableInValue = onFirstUse(`^(?:\$[{(]*|<<) *(?:[\w-]+\.)*([\w-]+)`)
)

// onFirstUse spares a run that reads no CI file the compilation.
func onFirstUse(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// CIOf returns the format of a CI system's file, given by its slash-separated path from the top of a repository, with a leading slash.
func CIOf(name string) (Manager, bool) {
	if strings.HasPrefix(path.Base(name), "Jenkinsfile") {
		return Jenkins, true
	}
	return CI, (strings.HasSuffix(name, ".yml") || strings.HasSuffix(name, ".yaml")) && ciFile().MatchString(name)
}

func parseJenkinsfile(text string) (entries []Entry) {
	for i, line := range codeLines(text) {
		if !strings.HasPrefix(line, "//") {
			entries = append(entries, versionsInText(line, i+1)...)
		}
	}
	return entries
}

func versionsInText(text string, line int) (entries []Entry) {
	if !strings.ContainsAny(text, "0123456789") || !mayNameEngine(text) {
		return nil
	}
	for _, match := range versionInText().FindAllStringSubmatch(text, -1) {
		entries = append(entries, Entry{IsOpenTofu: isOpenTofu(strings.ToLower(match[1] + match[2] + match[3])), Version: match[4], Line: line})
	}
	return entries
}

// mayNameEngine spares most text the regular expressions.
func mayNameEngine(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "terraform") || strings.Contains(text, "tf") || strings.Contains(text, "tofu")
}

// parseCI finds versions by the names that CI systems and their users give them,
// such as terraform_version, TF_VERSION or a matrix of terraform, and in images.
func parseCI(text string) (entries []Entry) {
	if !mayNameEngine(text) {
		return nil
	}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			return entries
		}
		w := workflow{variables: map[string]string{}}
		found := w.versionsIn(&document, "")
		if len(w.variables) > 0 { // a variable may be set before the place that shows what it is for
			found = w.versionsIn(&document, "")
		}
		entries = append(entries, found...)
	}
}

// workflow is one YAML document of a CI system.
type workflow struct {
	variables map[string]string // the engine whose version each is used as
}

// versionsIn takes the engine that the key above a node names, if it does.
func (w workflow) versionsIn(node *yaml.Node, engine string) (entries []Entry) {
	switch node.Kind {
	case yaml.AliasNode:
		if engine != "" && node.Alias.Kind == yaml.ScalarNode {
			return w.versionsIn(node.Alias, engine)
		}
	case yaml.ScalarNode:
		if engine != "" && versionValue().MatchString(node.Value) {
			return []Entry{{IsOpenTofu: isOpenTofu(strings.ToLower(engine)), Version: node.Value, Line: node.Line}}
		}
		if engine != "" {
			if match := variableInValue().FindStringSubmatch(node.Value); match != nil {
				w.variables[match[1]] = engine
			}
		}
		return versionsInText(node.Value, node.Line)
	case yaml.MappingNode:
		for i := 0; i+1 < len(node.Content); i += 2 {
			key, value := node.Content[i].Value, node.Content[i+1]
			switch key {
			case "name": // Azure Pipelines writes a variable as a name and a value, and GitLab an image as a name
				entries = append(entries, w.versionsIn(value, "")...)
				engine = w.engineNamedBy(value.Value)
			case "default", "value", "version":
				entries = append(entries, w.versionsIn(value, cmp.Or(engine, w.variables[key]))...)
			default:
				entries = append(entries, w.versionsIn(value, w.engineNamedBy(key))...)
			}
		}
	default:
		for _, child := range node.Content {
			entries = append(entries, w.versionsIn(child, engine)...)
		}
	}
	return entries
}

func (w workflow) engineNamedBy(key string) string {
	if !mayNameEngine(key) {
		return w.variables[key]
	}
	if match := versionKey().FindStringSubmatch(key); match != nil {
		return match[1]
	}
	return w.variables[key]
}
