# Prometheus alerts for Multitap. docs/operating.md says what each means and how to mend it.
# They take one scrape job to be one pipeline, and expect that job's name to start with multitap.
groups:
  - name: multitap
    rules:
      - alert: MultitapDown
        expr: max by (job) (up{job=~"multitap.*"}) == 0 or absent(up{job=~"multitap.*"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No instance of Multitap is running.

      - alert: MultitapNotReady
        expr: multitap_ready == 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is not decoding. Its /health/ready says why."

      - alert: MultitapFallingBehind
        expr: |
          sum by (job) (max by (job, partition) (multitap_lag)) > 10000
          and sum by (job) (max by (job, partition) (deriv(multitap_lag[10m]))) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Input arrives faster than it is decoded.

      # The counter usually rises just after a start, before Prometheus has seen it at zero.
      - alert: MultitapInputExpired
        expr: |
          increase(multitap_input_expired_total[1h]) > 0
          or (multitap_input_expired_total > 0 and on (job, instance) process_uptime_seconds < 3600)
        labels: { severity: critical }
        annotations:
          summary: Retention deleted input before it was decoded.

      - alert: MultitapRejectingMuch
        expr: |
          sum by (job) (rate(multitap_records_total{outcome="rejected"}[5m]))
          / sum by (job) (rate(multitap_records_total[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: More than one record in twenty becomes a dead letter.

      - alert: MultitapDeadLettersPending
        expr: sum by (job) (max by (job, code) (multitap_dead_letters_pending)) > 0
        for: 1d
        labels: { severity: warning }
        annotations:
          summary: Dead letters have waited for a day, and will expire with their topic's retention.

      - alert: MultitapDialectFileRefused
        expr: multitap_dialects_faulty == 1
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} refuses its dialect file, and would not start again with it."

      - alert: MultitapDialectsDiffer
        expr: count by (job) (count by (job, digest) (multitap_dialects_file)) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The instances use different dialect files.
