area: jobs
related: [submit-job, directives-ignored, command-not-found]
errors:
  - Batch script contains DOS line breaks
  - instead of expected UNIX line breaks
  - This does not look like a batch script
  - "line must start with #! followed by the path"
  - script contains cr, lf
  - bad interpreter
  - '$''\r'': command not found'
  - Batch script is empty
keywords: [dos2unix, CRLF, LF, BOM, "^M", "#!/bin/bash", shebang, Notepad]
