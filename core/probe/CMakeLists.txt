tw_subject(probe USES rules)
