package proof

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
)

// cloud is as much of the API behind a cloud block as init and a local plan need.
type cloud struct {
	url, state string
	runs       atomic.Int32 // requests that would start a run
}

func (c *cloud) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	const workspace = `{"type": "workspaces", "id": "ws-1", "attributes": {"name": "app", "operations": true, "execution-mode": "remote",
		"terraform-version": "latest", "permissions": {"can-queue-run": true, "can-queue-apply": true}}}`
	w.Header().Set("TFP-API-Version", "2.6")
	reply := func(data string) { _, _ = fmt.Fprintf(w, `{"data": %s}`, data) }
	switch path := strings.TrimPrefix(r.URL.Path, "/api/v2"); path {
	case "/ping":
	case "/organizations/org/entitlement-set":
		reply(`{"type": "entitlement-sets", "id": "org", "attributes": {"operations": true, "state-storage": true}}`)
	case "/organizations/org/workspaces/app", "/workspaces/ws-1", "/workspaces/ws-1/actions/lock", "/workspaces/ws-1/actions/unlock":
		reply(workspace)
	case "/workspaces/ws-1/current-state-version":
		reply(`{"type": "state-versions", "id": "sv-1", "attributes": {"hosted-state-download-url": "` + c.url + `/api/v2/state"}}`)
	case "/state":
		_, _ = fmt.Fprint(w, c.state)
	case "/workspaces/ws-1/vars", "/workspaces/ws-1/all-vars":
		reply(`[]`)
	default:
		if r.Method == http.MethodPost {
			c.runs.Add(1)
		}
		w.WriteHeader(http.StatusNotFound)
	}
}

// withCloud hands the tree's local state to a mock, and returns the setting that leads an engine there.
func (tr *tree) withCloud() (*cloud, string) {
	tr.t.Helper()
	mock := &cloud{state: tr.read("terraform.tfstate")}
	must(tr.t, os.Remove(tr.path("terraform.tfstate")))
	server := httptest.NewServer(mock)
	tr.t.Cleanup(server.Close)
	mock.url = server.URL
	tr.put("cloud.tf", "terraform {\n  cloud {\n    hostname = \"localhost\"\n    organization = \"org\"\n    token = \"mock\"\n    workspaces { name = \"app\" }\n  }\n}\n")
	tr.put("cli.tfrc", fmt.Sprintf("host \"localhost\" {\n  services = { \"tfe.v2\" = \"%s/api/v2/\" }\n}\n", server.URL))
	setting := "TF_CLI_CONFIG_FILE=" + tr.path("cli.tfrc")
	tr.shell(tr.engine.Name+" init -input=false", setting)
	return mock, setting
}

func TestCloudBackend(t *testing.T) {
	onEngines(t, "one-root", func(tr *tree) {
		tr.put("terraform.tfvars", `v = "a"`)
		tr.edit("main.tf", "ignore_changes = all", "ignore_changes = all\n    prevent_destroy = true")
		tr.apply(".")
		mock, setting := tr.withCloud()
		const forceLocal = "TF_FORCE_LOCAL_BACKEND=1"

		tr.run(1, "narrow --yes", setting).says("must plan without prevent_destroy", forceLocal).lacks("Planning")
		tr.run(1, "fix --verify", setting).says("creates a saved run", forceLocal).lacks("Planning")
		tr.run(1, "narrow", setting, forceLocal).says("with trial list 1").lacks("saved run")
		tr.run(0, "fix --yes --verify", setting, forceLocal).says("1 proven").lacks("saved run")
		if runs := mock.runs.Load(); runs != 0 {
			tr.t.Errorf("%d runs were started", runs)
		}

		tr.run(0, "undo --yes")
		tr.run(1, "fix --yes --verify", setting).says("creates a saved run", "unproven")
		if mock.runs.Load() == 0 {
			tr.t.Error("the mock does not notice a run")
		}
	})
}
