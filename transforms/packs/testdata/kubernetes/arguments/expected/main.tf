provider "kubernetes" {
  host = "https://cluster.example"

  experiments {
  }
}

resource "kubernetes_manifest" "a" {
  wait_for = { fields = { "status.phase" = "Running" } }
}

resource "kubernetes_deployment" "a" {
  spec {
    template {
      spec {
        container {
          resources {
            limits = {
              cpu = "1"
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_pod" "a" {
  spec {
    container {
      resources {
        limits = {
          cpu = "1"
        }
      }
    }
  }
}

resource "kubernetes_cron_job" "a" {
  spec {
    job_template {
      spec {
        template {
          spec {
            container {
              resources {
                limits = {
                  cpu = "1"
                }
              }
            }
          }
        }
      }
    }
  }
}
