# Completion of hpchelp and hpchelp-admin. The program says what may follow: words, or ":files".
function __hpchelp_complete
    set -l typed (commandline -opc | string replace -r '^~/' "$HOME/")
    set -l partial (commandline -ct)
    set -l program $typed[1]
    set -e typed[1]
    command -sq $program; or return
    set -l offers (command $program --complete $typed "$partial" 2>/dev/null </dev/null)
    if test "$offers[1]" = :files
        set -l option (string match -r -- '^--[a-z-]+=' "$partial")
        set -l path (string replace -r -- '^--[a-z-]+=' '' "$partial")
        set offers "$option"(__fish_complete_path "$path" '')
    end
    string join -- \n $offers
end

for program in hpchelp hpchelp-admin
    complete -c $program -e
    complete -c $program -f -a '(__hpchelp_complete)'
end
