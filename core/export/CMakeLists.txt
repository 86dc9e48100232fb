tw_subject(export USES rules LINKS Qt6::Core)
