tw_subject(estate USES workspace LINKS Qt6::Core)
