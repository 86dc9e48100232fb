tw_subject(rules USES clients)
