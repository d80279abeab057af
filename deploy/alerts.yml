# Alerting rules for Prometheus.
groups:
  - name: marsad
    rules:
      - alert: MarsadIsDown
        expr: absent(marsad_sites_due)
        for: 10m
      - alert: MarsadHasHadNoGoodPass # for a day longer than the default schedule
        expr: marsad_last_good_pass_age_seconds > 8 * 86400
      - alert: MarsadIsBehind
        expr: marsad_longest_overdue_seconds > 12 * 3600
      - alert: MarsadCannotSendMail
        expr: marsad_outbox_oldest_seconds > 3600
      - alert: MarsadMailWasRefused
        expr: delta(marsad_outbox_refused[1d]) > 0
      - alert: MarsadHasMadeNoBackup # for two turns of the default schedule
        expr: marsad_last_backup_age_seconds > 2 * 86400
