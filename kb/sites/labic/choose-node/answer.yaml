mode: replace
