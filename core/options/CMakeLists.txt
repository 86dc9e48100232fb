tw_subject(options USES catalog)
