tw_subject(workspace USES export probe paths)
