# shellcheck shell=bash
# Completion for tilebout and tilebout-server. It reads commands and flags from their --help.

_tilebout_commands() {
  "$@" --help 2>/dev/null | sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p'
}

# Only those that begin a line, since a flag's description may name another command's.
_tilebout_flags() {
  "$@" --help 2>/dev/null | sed -n 's/^  \(-.,\)\?\(--[a-z][a-z0-9-]*\).*/\2/p'
}

_tilebout() {
  local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} words='' earlier command=()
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
    --size) [[ ${COMP_WORDS[1]} == solo ]] || words="3 4 5 6 7 8" ;;
    --house) words="1 2 3 4 5 6" ;;
    --seat) words="0 1" ;;
    --first-to) words="1 2 3 4 5 6 7" ;;
    --rules-version) words="1 2" ;;
    --game)
      words="4x4 3x4 3x3 2x4 race battle duel"
      [[ ${COMP_WORDS[1]} != load ]] || words="race battle run"
      ;;
    --shape) words="small large" ;;
    --log-format) words="text json" ;;
    --log-level) words="debug info warning error" ;;
    *)
      words=$(_tilebout_commands "$program")
      for earlier in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $'\n'$words$'\n' == *$'\n'"$earlier"$'\n'* ]] || continue
        command+=("$earlier")
        words=$(_tilebout_commands "$program" "${command[@]}")
      done
      if [[ $word == -* ]]; then
        # The server's commands take its own flags too.
        words=$({
          _tilebout_flags "$program" "${command[@]}"
          [[ $program != *tilebout-server ]] || _tilebout_flags "$program"
        } | sort -u)
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _tilebout tilebout tilebout-server
