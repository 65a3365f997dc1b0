# hpchelp's hints at login, for fish. They stay off until hpchelp.conf says "banner = on".
# Output from a shell that nobody reads would break scp, rsync and PBS's copy-back.
if status is-interactive; and not command -sq hpchelp
    # Wherever the installation has moved, its programs are in ../../bin from this file.
    set -l folder (builtin realpath (status filename) | string replace -r '/etc/profile.d/[^/]*$' /bin)
    test -x "$folder/hpchelp"; and set -gx PATH $PATH $folder
end
if status is-interactive
    and test -t 1
    and test -z "$HPCHELP_BANNER_SHOWN$SLURM_JOB_ID$PBS_JOBID$LSB_JOBID"
    and not test -e "$HOME/.hushlogin"
    and command -sq hpchelp
    set -gx HPCHELP_BANNER_SHOWN 1
    command hpchelp banner --login </dev/null 2>/dev/null
end
