tw_subject(tables USES storage catalog)
