"""hpchelp check against the queues and nodes of a replayed PBS server."""

import pytest

from test_pbs import SLURM_WORDS, Server


@pytest.mark.parametrize("options, status, codes, words", [
    ("-q privat", 1, ["unknown-partition"], "workq, short, limited, cpulimit."),
    ("-q private", 1, ["partition-closed"], "does not take jobs from you"),
    ("-q disabled", 1, ["partition-closed"], "Queue disabled"),
    ("-q stopped", 0, ["partition-closed"], "Queue stopped"),
    ("-q nosuch@pbs-head", 1, ["unknown-partition"], "no queue"),
    ("-q nosuch@elsewhere", 0, [], ""),
    ("-q short -l walltime=02:00:00", 1, ["time-over-limit"], "queue short allows 1 h"),
    ("-q short -l select=2:ncpus=3:mpiprocs=3", 1, ["policy-limit"], "queue short allows 4 CPUs"),
    ("-q cpulimit -l select=1:ncpus=2:mpiprocs=2", 1, ["policy-limit"], "allows 1 CPU"),
    ("-q workq -l select=4:ncpus=1", 0, [], ""),
    ("-q workq -l select=4:ncpus=1 -l place=scatter", 1, ["nodes-over-limit"], "allows 2 nodes"),
    ("-q workq -l select=4:ncpus=24:mpiprocs=24", 1, ["cpus-over-limit"], "96 CPUs"),
    ("-l select=1:ncpus=128:mpiprocs=128", 1, ["default-partition-unfit"], "names no queue"),
    ("-l walltime=1:00:00", 0, ["default-partition"], "names no queue"),
])
def test_a_script_is_judged_in_the_words_of_pbs(tmp_path, options, status, codes, words):
    server = Server(tmp_path, replies={"pbsnodes -a": "pbsnodes-a"})
    script = tmp_path / "job.pbs"
    script.write_text(f"#!/bin/bash\n#PBS {options}\ncd $PBS_O_WORKDIR\nmpiexec ./a.out\n")
    reply = server.ask("check", script)
    assert (reply["exit"], reply["codes"]) == (status, codes)
    assert words in " ".join(finding["message"] for finding in reply["findings"])
    summary = server.text("check", script).split("requests:")[1]
    assert "queue" in summary and not SLURM_WORDS.search(summary)
