package versionfile

import (
	"path"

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
