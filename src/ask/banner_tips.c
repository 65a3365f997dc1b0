#include "ask/banner_tips.h"

#include "base/phrase.h"

const struct banner_tip banner_tips[] = {
    {N_("Tip: check a job script for mistakes before you submit it."), "hpchelp check job.sh",
     NULL},
    {N_("Tip: a job that asks for less time often starts sooner."), NULL, "time-limit"},
    {N_("Tip: see why a job waits or failed, and what it really used."), "hpchelp job", NULL},
    {N_("Tip: run many similar jobs as one array."), NULL, "job-arrays"},
    {N_("Tip: find the line that matters in a long log."), "hpchelp explain job.log", NULL},
    {N_("Tip: a long job that saves its progress can go on after a failure."), NULL,
     "checkpointing"},
    {N_("Tip: look at your quota before a job fills it."), "hpchelp doctor quota", NULL},
    {N_("Tip: find out which of your files are backed up."), NULL, "backups"},
    {0},
};
