# Settings for 'harvest run' and 'harvest daemon'. Flags override them.
# Paths are relative to this file.

# What to read: http(s) URLs, and files or folders of .html, .txt or .jsonl (gzipped or not).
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

# These are the defaults.
# store: .harvest    # the folder that keeps pages and tables
# depth: 3           # links followed from a start URL
# max_pages: 1000    # pages fetched in one harvest
# delay: 1s          # pause between requests to one host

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
