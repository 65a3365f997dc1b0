area: access
related: [job-failed, disk-quota, job-limits, install-software]
keywords: [helpdesk, ticket, sysadmin]
