area: resources
related: [labic-l40s, partitions, submit-job]
keywords: [debug, --partition=debug]
