# The whole repository is scanned, since a change to a settings module reaches jobs in files that did not change.
- id: tablewright-scan
  name: tablewright scan
  description: Check the storage options that Lance and Delta Lake jobs are given. Needs tablewright on the PATH.
  entry: tablewright scan .
  language: system
  pass_filenames: false
  files: \.(py|ipynb|[cm]?[jt]sx?|scala|sc|java|sh|bash|ya?ml|xml|conf|properties|toml|lock|txt)$
