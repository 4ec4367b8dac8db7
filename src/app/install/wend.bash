# shellcheck shell=bash
# Completion for wend. The subcommands, options and worlds come from the program, so they are never stale.

# _wend_offer CANDIDATES, one a line. They are never expanded, as they would be by compgen -W.
_wend_offer() {
    local candidate
    while IFS= read -r candidate; do
        [[ -n $candidate && $candidate == "$current"* ]] && COMPREPLY+=("$candidate")
    done <<<"$1"
}

_wend_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -f -- "$current")
}

_wend() {
    local wend=${1/#\~\//$HOME/} current=$2 previous=$3 subcommands subcommand='' help value actions
    COMPREPLY=()
    # Readline makes three words of --map=FILE.
    [[ $current == = ]] && current=
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

    subcommands=$("$wend" --help 2>/dev/null | sed -n 's/^  wend \([a-z][a-z]*\).*/\1/p')
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$subcommands"; then
        subcommand=${COMP_WORDS[1]}
    fi
    if [[ $subcommand == help ]]; then
        ((COMP_CWORD == 2)) && _wend_offer "$(grep -vx help <<<"$subcommands")"
        return
    fi
    help=$("$wend" help ${subcommand:+"$subcommand"} 2>/dev/null)
    value=$(sed -En 's/^  ((-.), )?(--[a-z0-9-]+)[= ]([^ ]+).*/\3 \4\n\2 \4/p' <<<"$help" |
        awk -v option="$previous" '$1 == option { print $2 }')
    actions=$(sed -n '/^  wend/d; s/^  \([a-z][a-z]*\) .*/\1/p' <<<"$help")

    if [[ $value == FILE || $value == DB ]]; then
        _wend_files
    elif [[ $value == *\|* ]]; then
        _wend_offer "${value//|/$'\n'}"
    elif [[ $previous == --charset ]]; then
        _wend_offer "$(printf '%s\n' utf-8 gbk gb18030 big5 latin1)"
    elif [[ -n $value ]]; then
        return
    elif [[ $current == -* || $subcommand == demo ]]; then
        _wend_offer "$(sed -En 's/^  (-., )?(--[a-z0-9-]+).*/\2/p' <<<"$help")"
        ((COMP_CWORD == 1)) && _wend_offer --version
    elif [[ -z $subcommand ]]; then
        ((COMP_CWORD == 1)) && _wend_offer "$subcommands"
        _wend_offer "$("$wend" </dev/null 2>/dev/null | sed -n 's/^  wend \([^ ]*\).*/\1/p')"
    elif [[ -n $actions ]] && ((COMP_CWORD == 2)); then
        _wend_offer "$actions"
    else
        _wend_files
    fi
    return 0
}

complete -F _wend wend
