#compdef hpchelp hpchelp-admin
# The program says what may follow: words with their meanings, or ":files".
local -a typed offers
typed=("${(@Q)words[1,CURRENT-1]}")
typed=("${(@)typed/#\~\//$HOME/}")
offers=(${(f)"$(command "$typed[1]" --complete "${(@)typed[2,-1]}" "$PREFIX" 2>/dev/null </dev/null)"})
if [[ $offers[1] == :files ]]; then
    compset -P '--[a-z-]##='
    _files
else
    offers=("${(@)offers%$'\t'}")
    offers=("${(@)offers/$'\t'/:}")
    _describe hpchelp offers
fi
