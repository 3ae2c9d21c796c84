package report

import (
	"bufio"
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
)

// GitHub rejects a file with more results, and limits a rule's descriptions.
const maxSARIFResults, maxSARIFDescription = 25000, 1024

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations"`
	ColumnKind  string            `json:"columnKind"`
	Results     []sarifResult     `json:"results"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version,omitempty"`
	Rules   []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID               string    `json:"id"`
	Name             string    `json:"name"`
	ShortDescription sarifText `json:"shortDescription"`
	FullDescription  sarifText `json:"fullDescription"`
	Help             sarifText `json:"help"`
	Properties       struct {
		Tags      []string `json:"tags"`
		Precision string   `json:"precision"`
		Severity  string   `json:"problem.severity"`
	} `json:"properties"`
}

type sarifText struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
}

type sarifNotification struct {
	Level     string          `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations,omitempty"`
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	Level        string            `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    []sarifLocation   `json:"locations"`
	Fingerprints map[string]string `json:"partialFingerprints"`
	Properties   map[string]string `json:"properties"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI  string `json:"uri"`
			Base string `json:"uriBaseId"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region,omitzero"`
	} `json:"physicalLocation"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn,omitempty"`
	EndLine     int `json:"endLine,omitempty"`
	EndColumn   int `json:"endColumn,omitempty"`
}

func writeSARIF(out *bufio.Writer, results []rewrite.Result, options Options) error {
	path, findings := fromRoot(options.Root), locate(results)
	// GitHub refuses a whole run that says it failed, so a broken file is only a notification.
	invocation := sarifInvocation{Successful: true}
	for _, f := range faults(results) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{
			f.severity("error", "warning"), sarifText{Text: sarifEscape(f.Message)},
			sarifLocations(path(f.Path), sarifRegion{StartLine: f.Line}),
		})
	}
	if excess := len(findings) - maxSARIFResults; excess > 0 {
		slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(b.Grade, a.Grade) })
		findings = findings[:maxSARIFResults]
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Level: "warning", Message: sarifText{
			Text: fmt.Sprintf("Left out, to stay within GitHub's limit: %s. Check fewer paths at a time.", count(excess, "finding", "findings")),
		}})
	}

	seen := fingerprints{}
	run := sarifRun{Invocations: []sarifInvocation{invocation}, ColumnKind: "utf16CodeUnits"}
	run.Tool.Driver = sarifDriver{toolName, options.Version, convert(options.Rules, newSARIFRule)}
	run.Results = convert(findings, func(f finding) sarifResult {
		return sarifResult{
			RuleID: f.Transform, Level: f.severity("note", "warning"),
			Message:      sarifText{Text: "(" + f.Grade.String() + ") " + strings.Join(f.description(sarifEscape), "\n")},
			Locations:    sarifLocations(path(f.Place.Path), sarifRegion{f.start.line, f.start.utf16Column, f.end.line, f.end.utf16Column}),
			Fingerprints: map[string]string{"tfmend/v1": seen.ofFinding(f, path(f.Place.Path))},
			Properties:   map[string]string{"grade": f.Grade.String()},
		}
	})
	return encode(out, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func newSARIFRule(r Rule) sarifRule {
	summary := cmp.Or(r.Summary, r.Name) // GitHub takes no empty text
	description := sarifText{Text: clip(summary, maxSARIFDescription)}
	rule := sarifRule{
		ID: r.Name, Name: r.Name, ShortDescription: description, FullDescription: description,
		Help: sarifText{cmp.Or(r.Help, summary), r.Help},
	}
	rule.Properties.Tags = []string{"maintainability", "terraform"}
	rule.Properties.Precision, rule.Properties.Severity = "high", "warning"
	return rule
}

func sarifLocations(path string, region sarifRegion) []sarifLocation {
	if path == "" {
		return nil
	}
	var location sarifLocation
	// A colon in the first name would read as a scheme.
	location.Physical.Artifact.URI = strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")
	location.Physical.Artifact.Base = "%SRCROOT%"
	location.Physical.Region = region
	return []sarifLocation{location}
}

// sarifEscape keeps text from reading as a {0} placeholder or a [link](target).
func sarifEscape(text string) string {
	text = strings.ReplaceAll(Printable(text), "](", "] (")
	return strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")
}
