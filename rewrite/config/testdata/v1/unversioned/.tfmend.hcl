# Every release must read a file without a version as version 1.
engine = "terraform"
