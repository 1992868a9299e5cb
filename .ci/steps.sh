# shellcheck shell=bash
# For .ci/run to source. A step's output goes to a file in $logs, and is shown only if it fails.

logs=${logs:?}
rm -rf "$logs"
mkdir -p "$logs"

# step NAME COMMAND... prints how it went and how long it took, and has the command's status.
step() {
  local name=$1 log=$logs/$1.log began=$SECONDS status=0 verdict=ok TIMEFORMAT='%0U %0S' user system
  shift
  (time ("$@" </dev/null >"$log" 2>&1)) 2>"$log.cpu" || status=$?
  read -r user system < <(tail -1 "$log.cpu")
  rm "$log.cpu"
  if ((status != 0)); then
    verdict=FAILED
    echo "$name" >>"$logs/failed"
  fi
  {
    flock 9 # Keeps two reports apart.
    ((status == 0)) || cat "$log"
    printf '%-6s  %-18s  %4d s, %4d s of CPU, ended at %4d s\n' \
      "$verdict" "$name" $((SECONDS - began)) $((user + system)) "$SECONDS"
  } 9>"$logs/lock"
  return "$status"
}

# beside COMMAND... runs it in the background, in a process group that ends when this script does.
beside() {
  set -m
  "$@" </dev/null &
  set +m
}

stop_all_beside() {
  local group
  for group in $(jobs -pr); do kill -- "-$group" 2>/dev/null || true; done
}
trap stop_all_beside EXIT
trap 'exit 130' INT TERM HUP

# await PROCESS waits for something that runs beside. It can also fail between steps, if it is killed.
await() {
  wait "$1" && return
  [[ -e $logs/failed ]] || echo "process-$1" >"$logs/failed"
  return 1
}

# finish [PROCESS...] awaits these, and ends the run with 1 if anything has failed.
finish() {
  local process
  for process in "$@"; do await "$process" || true; done
  if [[ -e $logs/failed ]]; then
    echo "Failed: $(paste -sd ' ' "$logs/failed"). Each step's output is in $logs."
    exit 1
  fi
  echo "All passed, in $SECONDS s."
}
