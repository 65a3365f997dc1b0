# An example made from Altair's public article on "Post job file processing error", corrected from
# tests with OpenPBS. It describes no real centre, and Altair has not reviewed it.
# The host and queue names are the article's examples; the addresses are placeholders.
format: 1
name: PBS Example
language: ja
scheduler: pbs
support:
  email: help@example.org
login:
  host: front-end.example.org
partitions:
  - name: workq
    default: true
