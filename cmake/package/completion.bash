# shellcheck shell=bash
# Completion for tilebout and tilebout-server. It reads their --help, so it cannot go out of date.

_tilebout() {
  local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} words help=()
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --mode)
      words=$("$program" play --help 2>/dev/null |
        sed -n 's/^ *--mode NAME *\(.*\) or \(.*\) (.*/\1 \2/p' | tr -d ,)
      ;;
    --strategy) words="random greedy steady searching expectimax master" ;;
    --format)
      case "${COMP_WORDS[*]:1:2}" in
        "tournament create") words="arena swiss round-robin knockout time-attack" ;;
        "tournament show") words="text csv" ;;
        "review "*) words="text json" ;;
        *) words="text csv json" ;;
      esac
      ;;
    --board) words="4x4 3x3 3x4 2x4" ;;
    --period) words="day week all" ;;
    --for) words="people bots all" ;;
    --state) words="open running finished" ;;
    --house) words="1 2 3 4 5 6" ;;
    --seat) words="0 1" ;;
    --first-to) words="1 2 3 4 5 6 7" ;;
    --rules-version) words="1 2" ;;
    --game) words="4x4 3x4 3x3 2x4 race battle duel" ;;
    --shape) words="small large" ;;
    --log-format) words="text json" ;;
    --log-level) words="debug info warning error" ;;
    *)
      [[ ${program##*/} != tilebout ]] || ((COMP_CWORD == 1)) || help=("${COMP_WORDS[1]}")
      [[ ${help[0]:-} != tournament ]] || ((COMP_CWORD == 2)) || help+=("${COMP_WORDS[2]}")
      if [[ $word == -* ]]; then
        words=$("$program" "${help[@]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*' | sort -u)
      else
        words=$("$program" "${help[@]}" --help 2>/dev/null |
          sed -n '/^Subcommands:/,/^$/s/^  \([a-z-]*\) .*/\1/p')
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _tilebout tilebout tilebout-server
