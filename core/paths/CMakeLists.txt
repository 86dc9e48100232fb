tw_subject(paths USES clients LINKS Qt6::Core)
