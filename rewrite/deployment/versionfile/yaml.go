package versionfile

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/tfmend/tfmend/rewrite/diag"
)

func parseAtlantis(file, text string) (entries []Entry, _ *diag.Diagnostic) {
	var repo struct {
		Projects []struct {
			Dir          string
			Version      string `yaml:"terraform_version"`
			Distribution string `yaml:"terraform_distribution"`
		}
	}
	if err := yaml.Unmarshal([]byte(text), &repo); err != nil {
		return nil, malformed(file, 0, err)
	}
	for _, project := range repo.Projects {
		if project.Version != "" {
			entries = append(entries, Entry{IsOpenTofu: isOpenTofu(project.Distribution), Version: project.Version, ForDirs: path.Clean(project.Dir)})
		}
	}
	return entries, nil
}

var (
	ciFile = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^/\.(github|gitea|forgejo)/|/(\.gitlab|\.circleci|\.buildkite|\.woodpecker|\.azure-?(devops|pipelines)|\.?ci|\.?pipelines?|\.spacelift)/|` +
			`(gitlab-ci|pipelines?|cloudbuild|buildspec|\.travis|\.drone|\.woodpecker|/action)[^/]*$`)
	})
	versionKey = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:\w+[-_])?(terraform|tf|tofu|opentofu)(?:[-_]?(?:cli[-_]?)?versions?)?$`)
	})
	versionValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[<>=~^ v]*\d`) })
	// An image, or a variable that a shell step sets.
	versionInText = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:/(terraform|opentofu):|\b(terraform|tf|tofu|opentofu)_version=["']?|\b(tf|tofu)env (?:install|use) )v?(\d[\d.]*)`)
	})
)

// IsCIFile reports whether a slash-separated path from the top of a repository, with a leading slash, is a CI system's.
func IsCIFile(name string) bool {
	return (strings.HasSuffix(name, ".yml") || strings.HasSuffix(name, ".yaml")) && ciFile().MatchString(name)
}

// parseCI finds versions by the names that CI systems and their users give them,
// such as terraform_version, TF_VERSION or a matrix of terraform, and in images.
func parseCI(text string) (entries []Entry) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			return entries
		}
		entries = append(entries, versionsIn(&document, "")...)
	}
}

// versionsIn takes the engine that the key above a node names, if it does.
func versionsIn(node *yaml.Node, engine string) (entries []Entry) {
	add := func(engine, version string) {
		entries = append(entries, Entry{IsOpenTofu: isOpenTofu(strings.ToLower(engine)), Version: version, Line: node.Line})
	}
	switch node.Kind {
	case yaml.ScalarNode:
		if engine != "" && versionValue().MatchString(node.Value) {
			add(engine, node.Value)
		} else if strings.ContainsAny(node.Value, "0123456789") {
			for _, match := range versionInText().FindAllStringSubmatch(node.Value, -1) {
				add(match[1]+match[2]+match[3], match[4])
			}
		}
	case yaml.MappingNode:
		for i := 0; i+1 < len(node.Content); i += 2 {
			key, value := node.Content[i].Value, node.Content[i+1]
			switch key {
			case "name": // Azure Pipelines writes a variable as a name and a value
				engine = engineNamedBy(value.Value)
			case "default", "value", "version":
				entries = append(entries, versionsIn(value, engine)...)
			default:
				entries = append(entries, versionsIn(value, engineNamedBy(key))...)
			}
		}
	default:
		for _, child := range node.Content {
			entries = append(entries, versionsIn(child, engine)...)
		}
	}
	return entries
}

func engineNamedBy(key string) string {
	if match := versionKey().FindStringSubmatch(key); match != nil {
		return match[1]
	}
	return ""
}
