tw_subject(export USES rules)
