area: jobs
related: [project-account, nscc-jupyter-form, usage-accounting]
keywords: [sprojects, sprojects -a]
