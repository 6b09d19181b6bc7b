package cireport

import (
	"encoding/json"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

// These are the parts of SARIF 2.1.0 that code scanning services need.
type (
	sarifLog struct {
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name    string      `json:"name"`
				Version string      `json:"version,omitempty"`
				Rules   []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Results []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID          string    `json:"id"`
		Description sarifText `json:"shortDescription"`
		Help        sarifText `json:"help"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region *sarifRegion `json:"region,omitempty"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		Line   int `json:"startLine"`
		Column int `json:"startColumn,omitempty"`
	}
)

// WriteSARIF writes a SARIF 2.1.0 log. describe gives the texts for the codes that occur.
func (r Run) WriteSARIF(out io.Writer, describe func(code string) (cause, cure string)) error {
	run := sarifRun{Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Version, driver.Rules = "Scenescope", r.Version, []sarifRule{}
	// In a SARIF message brackets make a link.
	asText := strings.NewReplacer("[", `\[`, "]", `\]`)
	for _, d := range r.Findings {
		if !slices.ContainsFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == d.Code }) {
			cause, cure := describe(d.Code)
			driver.Rules = append(driver.Rules, sarifRule{d.Code, sarifText{cause}, sarifText{cure}})
		}
		var location sarifLocation
		location.Physical.Artifact.URI = uriOf(d.File)
		if d.Line > 0 {
			location.Physical.Region = &sarifRegion{d.Line, d.Column}
		}
		run.Results = append(run.Results,
			sarifResult{d.Code, d.Severity.String(), sarifText{asText.Replace(withNode(d))}, []sarifLocation{location}})
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(sarifLog{"2.1.0", []sarifRun{run}})
}

func uriOf(file string) string {
	uri := url.URL{Path: filepath.ToSlash(file)}
	if filepath.IsAbs(file) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
