tw_subject(clients USES resolve)
