tw_subject(resolve USES engines)
