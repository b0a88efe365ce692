# A relation, defined by example.
relation: headquarters
subject: ORG       # ORG, LOC, PER, or a type from harvest.yaml
object: LOC
cardinality: one   # one object for each subject, or many

# About five true rows that your sources state. Put quotes around a name that has a comma.
tuples:
  - [Microsoft, Redmond]
  - [Boeing, "Arlington, Virginia"]
  - [Intel, Santa Clara]
  - [Siemens, Munich]
  - [IBM, Armonk]

# Rows that are known to be false.
# negatives:
#   - [Microsoft, New York]

# Wordings to start from. They help most when few of the seeds occur in your sources.
# These are for headquarters: rewrite or delete them for another relation.
phrases:
  - "{subject}, based in {object}"
  - "{subject} is headquartered in {object}"
  - "{subject} has its headquarters in {object}"
  # Structures, named as 'harvest patterns' shows them. A company's own site holds no seed to learn these from.
  - "[schema.org: organization address]"
  - "[site owner: address]"
  - "[site owner: headquarters]"
  - "[site owner: corporate headquarters]"
  - "[site owner: head office]"
  - "[infobox: headquarters]"
  - "[table: name | headquarters]"
