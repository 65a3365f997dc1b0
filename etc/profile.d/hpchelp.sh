# shellcheck shell=sh
# hpchelp's hints at login, for sh, bash, ksh and zsh. They stay off until hpchelp.conf says
# "banner = on". Output from a shell that nobody reads would break scp, rsync and PBS's copy-back.
case $- in
*i*)
    if [ -t 1 ] &&
        [ -z "${HPCHELP_BANNER_SHOWN-}${SLURM_JOB_ID-}${PBS_JOBID-}${LSB_JOBID-}" ] &&
        [ ! -e "${HOME-}/.hushlogin" ] && command -v hpchelp >/dev/null 2>&1; then
        export HPCHELP_BANNER_SHOWN=1
        command hpchelp banner --login </dev/null 2>/dev/null || :
    fi
    ;;
esac
