# shellcheck shell=bash
# Completion of hpchelp and hpchelp-admin. The program says what may follow: words, or ":files".
_hpchelp() {
    local line=${COMP_LINE:0:COMP_POINT} words word
    # COMP_WORDS would split --lang=es in three.
    IFS=$' \t' read -ra words <<<"$line"
    [[ $line == *[[:blank:]] ]] && words+=("")
    words=("${words[@]/#\~\//$HOME/}")
    COMPREPLY=()
    while IFS=$'\t' read -r word _; do
        if [[ $word == :files ]]; then
            compopt -o default
        elif [[ $COMP_WORDBREAKS == *=* ]]; then
            COMPREPLY+=("${word#*=}")
        else
            COMPREPLY+=("$word")
        fi
    done < <(command "${words[0]}" --complete "${words[@]:1}" 2>/dev/null </dev/null)
}
complete -F _hpchelp hpchelp hpchelp-admin
