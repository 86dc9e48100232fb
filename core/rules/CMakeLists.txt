tw_subject(rules USES resolve)
