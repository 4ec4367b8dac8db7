#compdef wend
# The subcommands, options and worlds come from the program, so they are never stale.

local wend=${~words[1]} subcommand line action context state state_descr
local -a match mbegin mend subcommands actions worlds options operands
local -A opt_args

for line in ${(f)"$($wend --help 2>/dev/null)"}; do
  [[ $line =~ '^  wend ([a-z]+).*  ([a-z].*)' ]] && subcommands+=("$match[1]:$match[2]")
done
if (( CURRENT > 2 )) && [[ -n ${(M)subcommands:#$words[2]:*} ]]; then
  subcommand=$words[2]
  shift words
  (( CURRENT-- ))
fi
if [[ $subcommand == help ]]; then
  subcommands=(${subcommands:#help:*})
  (( CURRENT == 2 )) && _describe subcommand subcommands
  return
fi

for line in ${(f)"$($wend help $subcommand 2>/dev/null)"}; do
  if [[ $line =~ '^  ((-.), )?(--[a-z0-9-]+)([= ]([^ ]+))?  +(.*)' ]]; then
    local short=$match[2] long=$match[3] value=$match[5] meaning="[${match[6]//\]/\\]}]"
    case $long:$value in
      *:FILE | *:DB) action=_files ;;
      *\|*) action="(${value//|/ })" ;;
      --charset:*) action='(utf-8 gbk gb18030 big5 latin1)' ;;
      *) action=' ' ;;
    esac
    [[ -n $value ]] && meaning+=":${value//:/\\:}:$action"
    options+=("*$long${value:+=}$meaning")
    [[ -n $short ]] && options+=("*$short$meaning")
  elif [[ $line != '  wend'* && $line =~ '^  ([a-z]+) .*  ([a-z].*)' ]]; then
    actions+=("$match[1]:$match[2]")
  fi
done

if [[ -z $subcommand ]]; then
  options+=('(- *)--version[Show the version]')
  operands=('*:world:->worlds')
elif [[ $subcommand != demo ]]; then
  operands=(${actions:+'1:action:->actions'} '*:file:_files')
fi
_arguments $options $operands && return

case $state in
  actions) _describe action actions ;;
  worlds)
    for line in ${(f)"$($wend </dev/null 2>/dev/null)"}; do
      [[ $line =~ '^  wend ([^ ]+) +(.*)' ]] && worlds+=("$match[1]:$match[2]")
    done
    (( CURRENT == 2 )) || subcommands=()
    _describe 'world or subcommand' worlds -- subcommands
    ;;
  *) return 1 ;;
esac
