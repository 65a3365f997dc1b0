# shellcheck shell=sh
# hpchelp's hints at login, for sh, bash, ksh and zsh. They stay off until hpchelp.conf says
# "banner = on". Output from a shell that nobody reads would break scp, rsync and PBS's copy-back.
case $- in
*i*)
    # Wherever the installation has moved, its programs are in ../../bin from this file.
    if ! command -v hpchelp >/dev/null 2>&1; then
        # shellcheck disable=SC3028
        hpchelp_path=${BASH_SOURCE-}
        [ -z "${ZSH_VERSION-}" ] || eval 'hpchelp_path=${(%):-%x}'
        hpchelp_path=$(command readlink -f -- "$hpchelp_path" 2>/dev/null) || :
        case $hpchelp_path in
        */etc/profile.d/*)
            hpchelp_path=${hpchelp_path%/etc/profile.d/*}/bin
            [ ! -x "$hpchelp_path/hpchelp" ] || PATH=$PATH:$hpchelp_path
            ;;
        esac
        unset hpchelp_path
    fi
    if [ -t 1 ] &&
        [ -z "${HPCHELP_BANNER_SHOWN-}${SLURM_JOB_ID-}${PBS_JOBID-}${LSB_JOBID-}" ] &&
        [ ! -e "${HOME-}/.hushlogin" ] && command -v hpchelp >/dev/null 2>&1; then
        export HPCHELP_BANNER_SHOWN=1
        command hpchelp banner --login </dev/null 2>/dev/null || :
    fi
    ;;
esac
