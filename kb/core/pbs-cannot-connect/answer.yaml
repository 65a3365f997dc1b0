area: pbs
probes: [jobs]
related: [pbs-bad-uid, which-scheduler, scheduler-unreachable, contact-support]
errors:
  - "qsub: cannot connect to server"
  - "qstat: cannot connect to server"
  - "pbsnodes: cannot connect to server"
  - (errno=15010)
  - (errno=15008)
  - pbs conf variables not found
keywords: ["15001", "15010", "15008", pbs_server, PBS_SERVER, PBS_DEFAULT, /etc/pbs.conf]
