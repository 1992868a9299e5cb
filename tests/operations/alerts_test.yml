# For `promtool test rules`. Each alert has a case in which it fires, and a near miss.
rule_files: [../../cmake/package/monitoring/alerts.yml]
evaluation_interval: 1m

tests:
  - name: A job under another name is noticed
    interval: 1m
    input_series:
      - {series: 'up{job="game", instance="a"}', values: '1x20'}
      - {series: 'up{job="tilebout", instance="b"}', values: '_x10 1x10'}
    alert_rule_test:
      - {alertname: TileboutNotScraped, eval_time: 4m, exp_alerts: []}
      - alertname: TileboutNotScraped
        eval_time: 6m
        exp_alerts:
          - exp_labels: {job: tilebout, severity: warning}
            exp_annotations: {summary: "Prometheus has no target in the job tilebout."}
      - {alertname: TileboutNotScraped, eval_time: 12m, exp_alerts: []}

  - name: A restart is no outage
    interval: 1m
    input_series:
      - {series: 'up{job="tilebout", instance="a"}', values: '1 0x10'}
      - {series: 'up{job="tilebout", instance="b"}', values: '1 0 0 1x8'}
      - {series: 'up{job="other", instance="c"}', values: '0x10'}
    alert_rule_test:
      - {alertname: TileboutDown, eval_time: 2m, exp_alerts: []}
      - alertname: TileboutDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, severity: critical}
            exp_annotations: {summary: "a does not answer."}

  - name: A failover is no outage
    interval: 1m
    input_series:
      - {series: 'tilebout_ready{job="tilebout", instance="a"}', values: '1 0x10'}
      - {series: 'tilebout_ready{job="tilebout", instance="b"}', values: '1 0 0 1x8'}
    alert_rule_test:
      - {alertname: TileboutNotReady, eval_time: 2m, exp_alerts: []}
      - alertname: TileboutNotReady
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, severity: critical}
            exp_annotations: {summary: "a cannot reach its database or NATS, so matches hold."}

  - name: An upgrade and its undoing are no crash loop
    interval: 1m
    input_series:
      - {series: 'tilebout_start_time_seconds{job="tilebout", instance="a"}', values: '10 70 130 190x30'}
      - {series: 'tilebout_start_time_seconds{job="tilebout", instance="b"}', values: '10 70 130x30'}
    alert_rule_test:
      - {alertname: TileboutRestarting, eval_time: 2m, exp_alerts: []}
      - alertname: TileboutRestarting
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, severity: warning}
            exp_annotations: {summary: "a keeps starting anew. Its log says why."}
      - {alertname: TileboutRestarting, eval_time: 20m, exp_alerts: []}

  - name: Old failures and a restart do not count
    interval: 1m
    input_series:
      - {series: 'tilebout_commit_failures_total{job="tilebout", instance="a"}', values: '0 0 1x20'}
      - {series: 'tilebout_commit_failures_total{job="tilebout", instance="b"}', values: '7 7 0x20'}
    alert_rule_test:
      - {alertname: TileboutCommitsFailing, eval_time: 1m, exp_alerts: []}
      - alertname: TileboutCommitsFailing
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, severity: warning}
            exp_annotations: {summary: "a failed to commit. Look at its log and its disk."}
      - {alertname: TileboutCommitsFailing, eval_time: 10m, exp_alerts: []}

  - name: One address at its limit does not make the server full
    interval: 1m
    input_series:
      - {series: 'tilebout_limit_hits_total{job="tilebout", instance="a", limit="connections"}', values: '0 0 4x20'}
      - {series: 'tilebout_limit_hits_total{job="tilebout", instance="a", limit="descriptors"}', values: '0x9 2x10'}
      - {series: 'tilebout_limit_hits_total{job="tilebout", instance="b", limit="connections_per_address"}', values: '0+9x20'}
    alert_rule_test:
      - {alertname: TileboutFull, eval_time: 1m, exp_alerts: []}
      - alertname: TileboutFull
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, limit: connections, severity: warning}
            exp_annotations: {summary: "a turns players away, for lack of connections."}
      - alertname: TileboutFull
        eval_time: 11m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, limit: descriptors, severity: warning}
            exp_annotations: {summary: "a turns players away, for lack of descriptors."}

  - name: A few slow moves and an idle server are not slow
    interval: 1m
    input_series:
      - {series: 'tilebout_move_announce_seconds_bucket{job="tilebout", instance="a", le="0.1"}', values: '0+950x30'}
      - {series: 'tilebout_move_announce_seconds_bucket{job="tilebout", instance="a", le="0.25"}', values: '0+1000x30'}
      - {series: 'tilebout_move_announce_seconds_bucket{job="tilebout", instance="a", le="+Inf"}', values: '0+1000x30'}
      - {series: 'tilebout_move_announce_seconds_bucket{job="tilebout", instance="b", le="0.1"}', values: '0+995x30'}
      - {series: 'tilebout_move_announce_seconds_bucket{job="tilebout", instance="b", le="0.25"}', values: '0+1000x30'}
      - {series: 'tilebout_move_announce_seconds_bucket{job="tilebout", instance="b", le="+Inf"}', values: '0+1000x30'}
      - {series: 'tilebout_move_announce_seconds_bucket{job="tilebout", instance="c", le="0.1"}', values: '0+0x30'}
      - {series: 'tilebout_move_announce_seconds_bucket{job="tilebout", instance="c", le="0.25"}', values: '0+0x30'}
      - {series: 'tilebout_move_announce_seconds_bucket{job="tilebout", instance="c", le="+Inf"}', values: '0+0x30'}
    alert_rule_test:
      - {alertname: TileboutMovesSlow, eval_time: 9m, exp_alerts: []}
      - alertname: TileboutMovesSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, severity: warning}
            exp_annotations: {summary: "On a, one move in a hundred takes over 100 ms."}

  - name: Aborted matches must be many, and most of all
    interval: 1m
    input_series:
      - {series: 'tilebout_matches_ended_total{job="tilebout", instance="a", reason="aborted"}', values: '0+1x20 21+3x60'}
      - {series: 'tilebout_matches_ended_total{job="tilebout", instance="b", reason="target"}', values: '0x50 0+4x30'}
    alert_rule_test:
      - {alertname: TileboutMatchesAborted, eval_time: 20m, exp_alerts: []}
      - alertname: TileboutMatchesAborted
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: tilebout, severity: warning}
            exp_annotations: {summary: "Most matches are being aborted."}
      - {alertname: TileboutMatchesAborted, eval_time: 75m, exp_alerts: []}

  - name: A tournament that waits for its write
    interval: 1m
    input_series:
      - {series: 'tilebout_tournament_write_failures_total{job="tilebout", instance="a"}', values: '0 0 60 120x20'}
      - {series: 'tilebout_tournament_write_failures_total{job="tilebout", instance="b"}', values: '5x20'}
    alert_rule_test:
      - {alertname: TileboutTournamentNotStored, eval_time: 1m, exp_alerts: []}
      - alertname: TileboutTournamentNotStored
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, severity: critical}
            exp_annotations: {summary: "A tournament could not be stored. The log of a names it."}
      - {alertname: TileboutTournamentNotStored, eval_time: 12m, exp_alerts: []}

  - name: Open and running tournaments count together
    interval: 1m
    input_series:
      - {series: 'tilebout_tournaments_open{job="tilebout", instance="a"}', values: '400x40'}
      - {series: 'tilebout_tournaments_running{job="tilebout", instance="a"}', values: '49x15 50x25'}
    alert_rule_test:
      - {alertname: TileboutTournamentsFull, eval_time: 15m, exp_alerts: []}
      - {alertname: TileboutTournamentsFull, eval_time: 20m, exp_alerts: []}
      - alertname: TileboutTournamentsFull
        eval_time: 30m
        exp_alerts:
          - exp_labels: {job: tilebout, severity: warning}
            exp_annotations: {summary: "The server is near its limit of 500 tournaments that are not over."}

  - name: Only a damaged run is a fault
    interval: 1m
    input_series:
      - {series: 'tilebout_runs_ended_total{job="tilebout", instance="a", reason="damaged"}', values: '0 0 1x80'}
      - {series: 'tilebout_runs_ended_total{job="tilebout", instance="b", reason="locked"}', values: '0+5x80'}
    alert_rule_test:
      - {alertname: TileboutRunDamaged, eval_time: 1m, exp_alerts: []}
      - alertname: TileboutRunDamaged
        eval_time: 30m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, reason: damaged, severity: warning}
            exp_annotations: {summary: "A solo run was set aside. The log of a names it."}
      - {alertname: TileboutRunDamaged, eval_time: 70m, exp_alerts: []}

  - name: A busy queue and an empty one are not stuck
    interval: 1m
    input_series:
      - {series: 'tilebout_reviews_queued{job="tilebout", instance="a"}', values: '2x30'}
      - {series: 'tilebout_reviews_total{job="tilebout", instance="a"}', values: '9x30'}
      - {series: 'tilebout_reviews_queued{job="tilebout", instance="b"}', values: '20x30'}
      - {series: 'tilebout_reviews_total{job="tilebout", instance="b"}', values: '0+1x30'}
      - {series: 'tilebout_reviews_queued{job="tilebout", instance="c"}', values: '0x30'}
      - {series: 'tilebout_reviews_total{job="tilebout", instance="c"}', values: '9x30'}
    alert_rule_test:
      - {alertname: TileboutReviewsStuck, eval_time: 10m, exp_alerts: []}
      - alertname: TileboutReviewsStuck
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, severity: warning}
            exp_annotations: {summary: "Reviews wait on a, and none gets done. It may lack CPU."}

  - name: One burst of reviews and one greedy address are no overload
    interval: 1m
    input_series:
      - {series: 'tilebout_limit_hits_total{job="tilebout", instance="a", limit="reviews"}', values: '0+2x30'}
      - {series: 'tilebout_limit_hits_total{job="tilebout", instance="b", limit="reviews"}', values: '0 50x30'}
      - {series: 'tilebout_limit_hits_total{job="tilebout", instance="b", limit="reviews_per_address"}', values: '0+2x30'}
    alert_rule_test:
      - {alertname: TileboutReviewsRefused, eval_time: 4m, exp_alerts: []}
      - alertname: TileboutReviewsRefused
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, limit: reviews, severity: warning}
            exp_annotations: {summary: "The queue of reviews on a keeps filling up."}

  - name: A node that knows only itself, beside a server that runs alone
    interval: 1m
    input_series:
      - {series: 'tilebout_nodes{job="tilebout", instance="a"}', values: '2x5 1x10'}
      - {series: 'tilebout_nodes{job="tilebout", instance="b"}', values: '2x15'}
      - {series: 'tilebout_nodes{job="tilebout", instance="c"}', values: '0x15'}
    alert_rule_test:
      - {alertname: TileboutClusterSplit, eval_time: 5m, exp_alerts: []}
      - {alertname: TileboutClusterSplit, eval_time: 7m, exp_alerts: []}
      - alertname: TileboutClusterSplit
        eval_time: 9m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, severity: critical}
            exp_annotations: {summary: "a knows fewer nodes than are running."}

  - name: A lost packet now and then is usual
    interval: 1m
    input_series:
      - {series: 'tilebout_bus_losses_total{job="tilebout", instance="a"}', values: '0+30x30'}
      - {series: 'tilebout_bus_losses_total{job="tilebout", instance="b"}', values: '0+2x30'}
    alert_rule_test:
      - {alertname: TileboutBusLosing, eval_time: 8m, exp_alerts: []}
      - alertname: TileboutBusLosing
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: tilebout, instance: a, severity: warning}
            exp_annotations: {summary: "a keeps sending packets again. Look at NATS."}
