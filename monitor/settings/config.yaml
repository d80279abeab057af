# Marsad's settings. docs/settings.md lists them all.
# The environment overrides any of them, as in MARSAD_ALERTS__SMTP__HOST=mail.example.org.

database_url: sqlite:///data/marsad.db

schedule:
  default: 7d # an interval, or a cron line in Riyadh time
  sectors: {} # like {finance: 1d, government: "0 3 * * sun"}

crawl:
  allow_networks: [public] # or CIDRs; ["127.0.0.0/8"] allows loopback and nothing else
  delay_seconds: 1 # between requests to one host
  confirm_seconds: 30 # before the fetch that confirms a regression
  browser: auto # auto | never

alerts:
  sender: marsad@example.org
  smtp:
    host: null # without one, mail waits in the outbox
    port: 587
    security: starttls # starttls | tls | none
    username: null # the password goes in MARSAD_ALERTS__SMTP__PASSWORD
  recipients: [] # like [{email: finance@example.org, sectors: [finance], language: ar}]
  operators: [] # who hears of failing sites, in the same form
