# Scrape HOOKWRIGHT_METRICS_PORT of every web and worker under the job name "hookwright". Under `hookwright start`,
# that port has every web process and the next has every worker, told apart by the label "process".
groups:
  - name: hookwright
    rules:
      - alert: HookwrightProcessDown
        expr: up{job="hookwright"} == 0
        for: 2m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} doesn't answer." }

      - alert: HookwrightDatabaseUnreachable
        expr: hookwright_database_up == 0
        for: 1m
        labels: { severity: page }
        annotations: { summary: "{{ $labels.instance }} can't reach PostgreSQL. Publishes get 503." }

      - alert: HookwrightNoWorker
        expr: max(hookwright_worker_silence_seconds) > 60
        labels: { severity: page }
        annotations: { summary: "No worker has been seen for a minute. Events are stored, but none is sent." }

      - alert: HookwrightDeliveriesOverdue
        expr: max(hookwright_oldest_overdue_seconds) > 300
        labels: { severity: page }
        annotations: { summary: "A webhook has had due work for 5 minutes, and no attempt." }

      - alert: HookwrightMailFailing
        expr: max(hookwright_mail_failing) == 1
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "E-mail isn't going out. The log and the operator's console have the server's reply." }

      # A worker that sends as fast as it can still waits for up to a quarter of its time.
      - alert: HookwrightWorkerSaturated
        expr: rate(hookwright_busy_seconds_total[10m]) > 0.75 and on (instance) hookwright_attempts_total
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} has no time to spare. Add a worker, or cores." }

      - alert: HookwrightTurningPublishesAway
        expr: sum(rate(hookwright_requests_turned_away_total[1m])) > 0
        for: 2m
        labels: { severity: warning }
        annotations: { summary: "Publishers get 503, because PostgreSQL is down or doesn't keep up." }

      - alert: HookwrightMostAttemptsFail
        expr: sum(rate(hookwright_attempts_total{outcome=~"retry|dead_letter"}[10m])) / sum(rate(hookwright_attempts_total{outcome!="skipped"}[10m])) > 0.9
        for: 15m
        labels: { severity: warning }
        annotations:
          {
            summary: "Nine in ten attempts fail. The log says whether it is one receiver, or the workers' network or DNS.",
          }
