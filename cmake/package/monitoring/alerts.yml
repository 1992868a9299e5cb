# Prometheus's alert rules for Tilebout. They expect the servers to be scraped as the job "tilebout",
# at least once a minute. /usr/share/doc/tilebout/monitoring.md says how.
groups:
  - name: tilebout-server
    rules:
      - alert: TileboutNotScraped
        expr: absent(up{job="tilebout"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Prometheus has no target in the job tilebout.
      - alert: TileboutDown
        expr: up{job="tilebout"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
      - alert: TileboutNotReady
        expr: tilebout_ready == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach its database or NATS, so matches hold."
      - alert: TileboutRestarting
        expr: changes(tilebout_start_time_seconds[15m]) >= 3
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps starting anew. Its log says why."
      - alert: TileboutCommitsFailing
        expr: increase(tilebout_commit_failures_total[5m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} failed to commit. Look at its log and its disk."
      - alert: TileboutFull
        expr: increase(tilebout_limit_hits_total{limit=~"connections|descriptors"}[5m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} turns players away, for lack of {{ $labels.limit }}."

  - name: tilebout-play
    rules:
      - alert: TileboutMovesSlow
        expr: histogram_quantile(0.99, rate(tilebout_move_announce_seconds_bucket[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "On {{ $labels.instance }}, one move in a hundred takes over 100 ms."
      - alert: TileboutMatchesAborted
        expr: >
          sum by (job) (increase(tilebout_matches_ended_total{reason="aborted"}[15m])) > 20
            > sum by (job) (increase(tilebout_matches_ended_total[15m])) / 2
        labels: {severity: warning}
        annotations:
          summary: Most matches are being aborted.
      - alert: TileboutTournamentNotStored
        expr: increase(tilebout_tournament_write_failures_total[5m]) > 0
        labels: {severity: critical}
        annotations:
          summary: "A tournament could not be stored. The log of {{ $labels.instance }} names it."
      - alert: TileboutTournamentsFull
        expr: sum by (job) (tilebout_tournaments_open + tilebout_tournaments_running) >= 450
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The server is near its limit of 500 tournaments that are not over.
      - alert: TileboutRunDamaged
        expr: increase(tilebout_runs_ended_total{reason="damaged"}[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: "A solo run was set aside. The log of {{ $labels.instance }} names it."
      - alert: TileboutReviewsStuck
        expr: tilebout_reviews_queued > 0 and increase(tilebout_reviews_total[5m]) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Reviews wait on {{ $labels.instance }}, and none gets done. It may lack CPU."
      - alert: TileboutReviewsRefused
        expr: increase(tilebout_limit_hits_total{limit="reviews"}[5m]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The queue of reviews on {{ $labels.instance }} keeps filling up."

  # A server that runs alone counts no nodes and sends no packets.
  - name: tilebout-cluster
    rules:
      - alert: TileboutClusterSplit
        expr: tilebout_nodes > 0 < on (job) group_left count by (job) (tilebout_nodes > 0)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} knows fewer nodes than are running."
      - alert: TileboutBusLosing
        expr: rate(tilebout_bus_losses_total[5m]) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps sending packets again. Look at NATS."
