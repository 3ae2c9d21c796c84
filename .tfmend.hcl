# The source, tests and manual of tfmend name old addresses and engines, and run none of the examples.
unrelated = ["/.ci", "/.github", "/cmd", "/docs", "/golden", "/rewrite", "/transforms", "/README.md"]
