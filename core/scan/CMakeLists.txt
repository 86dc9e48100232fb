tw_subject(scan USES jobs rules)
