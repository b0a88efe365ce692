# Settings for 'harvest run' and 'harvest daemon'. Flags override them.
# Paths are relative to this file.

# What to read: URLs of pages, sitemaps or feeds, and files or folders of .html, .txt, .jsonl, .warc or .wet (gzipped or not).
sources:
  - pages
  # - https://example.org/news/

# One seed file for each relation.
seeds:
  - seeds.yaml

# Each harvest writes the table here.
csv: table.csv

# When 'harvest daemon' harvests: crontab syntax, "@daily" or "@every 6h".
schedule: "@daily"
# timezone: Europe/Paris    # by default, the machine's
# listen: localhost:9464    # serve /metrics and /healthz

# These are the defaults.
# store: .harvest    # the folder that keeps pages and tables
# depth: 3           # links followed from a start URL
# max_pages: 1000    # pages fetched in one harvest; the next one goes on from there
# delay: 1s          # pause between requests to one host
# scope: site        # where links may lead: the start URL's path, site or domain

# Have 'harvest worker' processes fetch and tag: the URL of a NATS server, or where to host one.
# nats: embedded:4222

# Further bounds on a crawl. Patterns are as in robots.txt.
# max_time: 30m
# hosts: [news.example.org]
# include: [/news/, /companies/]
# exclude: ["*?print=", /archive/]

# Types of your own, for use in a seed file.
# types:
#   PRODUCT:
#     names: [iPhone, Kindle, PlayStation]
#   YEAR:
#     pattern: '(19|20)\d\d'

# Names that are one entity, the name to show first; and names that are not.
# same:
#   - [Meta Platforms, Facebook]
# different:
#   - [Merck & Co., Merck KGaA]
