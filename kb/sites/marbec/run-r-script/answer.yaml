mode: replace
related: [marbec-checklist, r-parallel, job-output, marbec-results]
keywords: [my_script_bash.sh]
