tw_subject(paths USES resolve LINKS Qt6::Core)
