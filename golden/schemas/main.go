// Schemas writes the table of package schema. It has terraform install the providers, and reads their schemas.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	tfjson "github.com/hashicorp/terraform-json"
)

// versions are those of HashiCorp's providers in the table. The built-in one comes with the engine.
var versions = map[string]string{
	"aws": "6.46.0", "azurerm": "4.74.0", "cloudinit": "2.4.0", "external": "2.4.0", "google": "7.33.0", "helm": "3.1.2", "kubernetes": "3.1.0",
	"local": "2.9.0", "null": "3.3.0", "random": "3.9.0", "template": "2.2.0", "time": "0.14.0", "tls": "4.3.0",
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: schemas FILE")
	}
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(path string) error {
	dir, err := os.MkdirTemp("", "schemas")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	code := "resource \"terraform_data\" \"built_in\" {}\n"
	for name, version := range versions {
		code += fmt.Sprintf("provider %q { version = %q }\n", name, version)
	}
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(code), 0o600); err != nil {
		return err
	}
	terraform := func(args ...string) []byte {
		command := exec.Command("terraform", args...)
		command.Dir, command.Stderr = dir, os.Stderr
		out, failure := command.Output()
		err = errors.Join(err, failure)
		return out
	}
	terraform("init")
	var schemas tfjson.ProviderSchemas
	var engine tfjson.VersionOutput
	var deprecated notices
	text := terraform("providers", "schema", "-json")
	invalid := errors.Join(json.Unmarshal(text, &schemas), json.Unmarshal(text, &deprecated), json.Unmarshal(terraform("version", "-json"), &engine))
	if err := errors.Join(err, invalid); err != nil {
		return err
	}
	versions["terraform"] = engine.Version
	return os.WriteFile(path, []byte(tableOf(schemas, deprecated, versions)), 0o600)
}
