region = "local"
