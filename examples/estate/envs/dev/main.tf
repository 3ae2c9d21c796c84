variable "region" {
  type = string
}

module "app" {
  source = "../../modules/app"
  region = var.region
}
