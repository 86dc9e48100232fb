tw_subject(paths USES resolve)
