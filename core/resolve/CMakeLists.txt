tw_subject(resolve USES options tables)
