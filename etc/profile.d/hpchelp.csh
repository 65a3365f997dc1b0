# hpchelp's hints at login, for tcsh. They stay off until hpchelp.conf says "banner = on".
# Output from a shell that nobody reads would break scp, rsync and PBS's copy-back.
if ($?prompt && $?tcsh && $?HOME && ! $?HPCHELP_BANNER_SHOWN) then
    if (! $?SLURM_JOB_ID && ! $?PBS_JOBID && ! $?LSB_JOBID && -t 1 && ! -e "$HOME/.hushlogin") then
        if (-X hpchelp) then
            setenv HPCHELP_BANNER_SHOWN 1
            (\hpchelp banner --login </dev/null >/dev/tty) >&/dev/null
        endif
    endif
endif
