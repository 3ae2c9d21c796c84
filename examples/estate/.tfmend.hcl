root "envs/*" {
  var_files = ["{name}.tfvars", "{workspace}.tfvars"]
}
