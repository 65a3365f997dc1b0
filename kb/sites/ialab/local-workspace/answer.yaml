mode: replace
keywords: [/workspace1, /workspaces, workspace1]
